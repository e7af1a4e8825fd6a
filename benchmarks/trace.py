"""Making a 4,000-pixel picture ready, beside Pillow's decoding of it.

Then, over HTTP: a tap beside a minute's click, and how long another screen waits on a picture or an export.
"""

import statistics
import subprocess
import sys
import time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from benchmarks.waits import beside, waited
from tenfoot import tracing
from tests.tracing.drawing import SIZE, TAPS, draw, saved
from tests.web.serving import Server
from tests.web.test_tracing_api import Tab

# A thread watches, because a new process inherits its parent's own count of peak memory.
PEAK = """
import sys, threading, time, psutil
from tenfoot.tracing import Sheet
work = threading.Thread(target=Sheet, args=[sys.stdin.buffer.read()])
work.start()
peak = 0
while work.is_alive():
    peak = max(peak, psutil.Process().memory_info().rss)
    time.sleep(0.001)
print(peak // 10**6)
"""


def timed(work, *given):
    """Processor time over all threads, in milliseconds."""
    began = time.process_time()
    result = work(*given)
    return 1000 * (time.process_time() - began), result


def main():
    few = Image.open(BytesIO(draw(square=4000 / SIZE[0]).data))
    small = draw(square=4000 / SIZE[0] / 4)
    tile, many = Image.open(BytesIO(small.data)), Image.new("RGB", few.size)
    for n in range(16):
        many.paste(tile, (n % 4 * tile.width, round(n // 4 * SIZE[1] * small.square)))
    for name, image in (("34 squares across", few), ("136 squares across", many)):
        for kind in ("PNG", "JPEG", "WEBP"):
            data = saved(image, kind)
            pairs = [
                (timed(Image.open(BytesIO(data)).load)[0], timed(tracing.Sheet, data)[0]) for _ in range(3)
            ]
            decode, ready = map(min, zip(*pairs, strict=True))
            peak = subprocess.run([sys.executable, "-c", PEAK], input=data, capture_output=True, check=True)
            print(
                f"{name}, {kind}: ready in {ready:.0f} ms, {ready / decode:.1f}x decoding (goal: 10x), "
                f"{int(peak.stdout)} MB (goal: 500)"
            )
    with TemporaryDirectory() as home:
        server = Server(Path(home))
        try:
            over_http(server, saved(many, "JPEG"), small)
        finally:
            server.kill()


def over_http(server, data, small):
    tab = Tab(server)

    def minute():
        took = waited(server.do, "turn", moves=1, then_threat=True)
        if server.state()["patrols"]:
            server.do("dismiss-patrol", patrol="all")
        server.do("set-threat", to=3)
        return took

    server.new()
    beside(server, "the first picture, with its libraries", lambda: tab.drop(data, "map.jpg"))
    pairs = []
    for n in range(16):
        for x, y in TAPS.values():
            at = small.at(x + n % 4 * SIZE[0], y + n // 4 * SIZE[1])
            stroke = {"tool": "fill", "points": [at], "number": str(len(pairs) + 1)}
            pairs.append((waited(lambda it: tab.ask("POST", json=it).raise_for_status(), stroke), minute()))
    for rooms in (12, len(pairs)):
        tap, click = map(statistics.median, zip(*pairs[:rooms], strict=True))
        print(f"a tap, up to {rooms} rooms: {tap:.0f} ms, {tap / click:.1f}x a minute (goal: 3x)")
    beside(server, "export as Universal VTT", lambda: tab.ask("GET", "/uvtt").raise_for_status())
    which = {"origin": "kept", "name": "abbey"}
    beside(
        server, "export as one file", lambda: server.dm.get("/api/packed", params=which).raise_for_status()
    )


if __name__ == "__main__":
    main()
