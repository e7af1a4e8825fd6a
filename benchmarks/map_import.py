"""Import time as files grow, and peak memory with an 8,000-pixel picture."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from PIL import Image

from benchmarks.light import timed
from tenfoot.files.maps import read_map
from tests.sight.maps import caves, encoded, rooms, tsv, uvtt, watabou

SERVE_A_TILE = """
import sys
from tenfoot.files.maps import load_map
from tenfoot.sight.backdrop import Backdrop
from tenfoot.sight.fog import Tile
backdrop = Backdrop(load_map(sys.argv[1]).picture)
backdrop.tile("0,0", Tile(floor=((((0, 0), (50, 0), (50, 50)),),)), (0, 0))
"""


def donjon_grid(count):
    side = int((count / 12) ** 0.5)
    return tsv(*["F F F DL " * side, "F F F . " * side, "F F F . " * side, ". DT . . " * side] * side)


def watabou_rooms(count):
    corners = [
        (4 * x, 4 * y) for x in range(int((count / 12) ** 0.5)) for y in range(int((count / 12) ** 0.5))
    ]
    return watabou([(x, y, 3, 3) for x, y in corners], [(x + 3, y, 1, 0, 1) for x, y in corners])


def scaling():
    read_map(rooms(100), "warm-up")
    for make, largest in [(rooms, 100_000), (caves, 100_000), (donjon_grid, 50_000), (watabou_rooms, 50_000)]:
        (small, few), (large, many) = (timed(read_map, make(n), "map") for n in (largest // 10, largest))
        few, many = len(few.map.walls), len(many.map.walls)
        print(
            f"{make.__name__}: {few:,} walls in {small:.0f} ms, {many:,} in {large:.0f} ms; "
            f"{large / many / (small / few):.2f}x the time per wall (goal: about 1)"
        )


def peak_megabytes(file):
    process, peak = psutil.Popen([sys.executable, "-c", SERVE_A_TILE, str(file)]), 0
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.005)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, "serving a tile")
    return peak // 10**6


def memory():
    picture = (
        Image.effect_noise((4000, 4000), 40).resize((8000, 8000), Image.Resampling.NEAREST).convert("RGB")
    )
    with tempfile.TemporaryDirectory() as folder:
        for kind, squares in [("PNG", 62.5), ("PNG", 125), ("JPEG", 62.5), ("WEBP", 62.5)]:
            file = Path(folder, "map.dd2vtt")
            size = file.write_bytes(uvtt((squares, squares), image=encoded(picture, kind))) // 10**6
            print(f"8,000-pixel {kind}, {squares} squares, {size} MB: {peak_megabytes(file)} MB (goal 500)")


def main():
    scaling()
    memory()


if __name__ == "__main__":
    main()
