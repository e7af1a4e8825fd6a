"""A small traced dungeon on disk, as Prep keeps it."""

from io import BytesIO

import msgspec
from PIL import Image

from tenfoot import tracing
from tenfoot.files.maps.tracings import TracingFile

KEY = """\
name: The Abbey
map: maps/abbey.tracing
light: bright
rooms:
  - {number: 1, name: Gatehouse, exits: [%s]}
  - {number: 2, name: Cloister, exits: [%s]}
  - {number: 3, name: Crypt}
"""
RED = (255, 0, 0)


def two_rooms(door=None):
    """Rooms 1 and 2, 15 ft square, with 25 ft of passage between them. Room 3 is not traced."""
    page = tracing.blank(20, 10)
    page = tracing.rectangle(page, (32, 32), (128, 128), "1")
    page = tracing.rectangle(page, (288, 32), (384, 128), "2")
    page = tracing.rectangle(page, (128, 64), (288, 96))
    return tracing.mark(page, (128, 80), door) if door else page


def pins():
    page = tracing.blank(20, 10)
    return tracing.pin(tracing.pin(page, (80, 80), "1"), (336, 80), "2")


def red_picture():
    file = BytesIO()
    Image.new("RGB", (640, 320), RED).save(file, "PNG")
    return file.getvalue()


def keep(folder, page, from_1="", from_2="", **more):
    (folder / "maps").mkdir(parents=True, exist_ok=True)
    (folder / "maps" / "red.png").write_bytes(red_picture())
    (folder / "maps" / "abbey.tracing").write_bytes(
        msgspec.json.encode(TracingFile(1, "red.png", page, **more))
    )
    (folder / "abbey.yaml").write_text(KEY % (from_1, from_2), "utf-8")
    return folder / "abbey.yaml"
