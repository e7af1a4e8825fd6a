"""Import time as files grow."""

from benchmarks.light import timed
from tenfoot.files.maps import read_map
from tests.sight.maps import caves, rooms, tsv, watabou


def donjon_grid(count):
    side = int((count / 12) ** 0.5)
    return tsv(*["F F F DL " * side, "F F F . " * side, "F F F . " * side, ". DT . . " * side] * side)


def watabou_rooms(count):
    corners = [
        (4 * x, 4 * y) for x in range(int((count / 12) ** 0.5)) for y in range(int((count / 12) ** 0.5))
    ]
    return watabou([(x, y, 3, 3) for x, y in corners], [(x + 3, y, 1, 0, 1) for x, y in corners])


def main():
    read_map(rooms(100), "warm-up")
    for make, largest in [(rooms, 100_000), (caves, 100_000), (donjon_grid, 50_000), (watabou_rooms, 50_000)]:
        (small, few), (large, many) = (timed(read_map, make(n), "map") for n in (largest // 10, largest))
        few, many = len(few.map.walls), len(many.map.walls)
        print(
            f"{make.__name__}: {few:,} walls in {small:.0f} ms, {many:,} in {large:.0f} ms; "
            f"{large / many / (small / few):.2f}x the time per wall (goal: about 1)"
        )


if __name__ == "__main__":
    main()
