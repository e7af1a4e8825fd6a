"""Making a 4,000-pixel picture ready, beside Pillow's decoding of it; and a tap, with its openings."""

import statistics
import subprocess
import sys
import time
from io import BytesIO

from PIL import Image

from tenfoot import tracing
from tests.tracing.drawing import SIZE, TAPS, draw, saved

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
    sheet = tracing.Sheet(saved(many, "PNG", compress_level=1))

    def tap(traced, at, number):
        traced = tracing.fill(traced, sheet, at, number)
        tracing.openings(traced)
        return traced

    traced, times = tracing.Tracing(sheet.size, sheet.grid), []
    for n in range(16):
        for x, y in TAPS.values():
            at = small.at(x + n % 4 * SIZE[0], y + n // 4 * SIZE[1])
            took, traced = timed(tap, traced, at, str(len(times)))
            times.append(took)
    print(
        f"a tap, up to {len(times)} rooms: median {statistics.median(times):.0f} ms, "
        f"slowest {max(times):.0f} ms (goal: 30)"
    )


if __name__ == "__main__":
    main()
