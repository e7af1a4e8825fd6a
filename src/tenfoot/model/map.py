"""A map, whatever file it came from. Distances are in feet; x grows east and y grows south."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tenfoot.hashing import blake2b
from tenfoot.model.base import Frozen, Label, Level, Name, Text
from tenfoot.model.contents import Hazard, PatrolKind, Rooms

MAX_MAP_BYTES = 200_000_000
MAX_SEGMENTS = 200_000
MAX_FEATURES = 10_000
MAX_PICTURE_PIXELS = 16_384
MAX_MAP_FEET = 100_000

Coordinate = Annotated[float, Meta(ge=-MAX_MAP_FEET, le=MAX_MAP_FEET)]
Length = Annotated[float, Meta(ge=0, le=MAX_MAP_FEET)]
if TYPE_CHECKING:
    Point = tuple[Coordinate, Coordinate]
else:
    # A union of a fixed tuple and a bounded string, such as `Point | Name`, crashes Python in msgspec 0.23.
    Point = Annotated[tuple[Coordinate, ...], Meta(min_length=2, max_length=2)]
Segment = tuple[Coordinate, Coordinate, Coordinate, Coordinate]
Box = Segment  # west, north, east, south
Ring = Annotated[tuple[Point, ...], Meta(min_length=3, max_length=2 * MAX_SEGMENTS)]
Shape = Annotated[tuple[Ring, ...], Meta(min_length=1, max_length=MAX_SEGMENTS)]  # outline, then holes
Shapes = Annotated[tuple[Shape, ...], Meta(max_length=MAX_SEGMENTS)]
Leaf = Literal["door", "portcullis", "window"]
_Few = Meta(max_length=MAX_FEATURES)


class Door(Frozen, frozen=True):
    """A door as the map first has it. Play keeps track of which are open, found or unlocked since.

    A secret door through thick rock has a `back` face too, so that it is flush with the wall on both sides.
    """

    name: Name
    segment: Segment
    back: Segment | None = None
    kind: Leaf = "door"
    open: bool = False
    secret: bool = False
    locked: bool = False
    stuck: bool = False
    trapped: bool = False
    note: Text = ""

    @property
    def faces(self) -> tuple[Segment, ...]:
        return (self.segment, self.back) if self.back else (self.segment,)

    @property
    def middle(self) -> Point:
        x0, y0, x1, y1 = self.segment
        return (x0 + x1) / 2, (y0 + y1) / 2


class Area(Frozen, frozen=True):
    """Where a room is. `area` is in square feet. `middle` is a place inside, to walk to and to label."""

    shape: Shape
    area: Annotated[float, Meta(ge=0, le=4 * MAX_MAP_FEET**2)]
    middle: Point


class Note(Frozen, frozen=True):
    at: Point
    text: Text


class Lamp(Frozen, frozen=True):
    """A light at a place. With `facing` (degrees clockwise from north) it is a cone."""

    at: Point
    bright: Length
    dim: Length
    facing: Annotated[float, Meta(ge=-360, le=360)] | None = None
    colour: Annotated[str, Meta(pattern=r"\A(#[0-9a-f]{6})?\Z")] = ""


class Stairs(Frozen, frozen=True):
    box: Box
    leads: Literal["up", "down", "steps"]


class Spot(Frozen, frozen=True):
    """The square of floor, `size` feet across, that sets a hazard off."""

    at: Point
    size: Length = 5.0


class Map(Frozen, frozen=True):
    """Doors, hazards and patrols are keyed by `slug`, and rooms by `room_key`.

    `walls` may touch but never cross; the importer sees to that. `floor` is empty where the format has none.
    A hazard has a place in `spots` under its own key, or its `where` is the key of a door or a room.
    `key` is what it says of its `rooms`, as a written key would. A `stand_in` key, with the hazards, is for
    a location that has no rooms of its own.
    `furniture` stops walking as a wall does, but is itself seen and lit, and hides only what is behind it.
    `ambient` is only what the file says. `remarks` lists what the importer skipped or guessed.
    Players get no part of a `secret_picture`. A `diagram` is for the DM's eyes, and play is by the key.
    """

    name: Name
    format: Literal["uvtt", "watabou", "donjon", "donjon-tsv", "tenfoot", "traced"]
    squares: tuple[Length, Length]
    bounds: Box
    start: Point
    square_feet: Annotated[float, Meta(ge=1, le=100)] = 5.0
    about: Text = ""
    walls: Annotated[tuple[Segment, ...], Meta(max_length=2 * MAX_SEGMENTS)] = ()
    floor: Shapes = ()
    water: Shapes = ()
    difficult: Shapes = ()
    doors: Annotated[dict[Name, Door], _Few] = {}
    rooms: Annotated[dict[Name, Area], _Few] = {}
    notes: Annotated[tuple[Note, ...], _Few] = ()
    lights: Annotated[tuple[Lamp, ...], _Few] = ()
    stairs: Annotated[tuple[Stairs, ...], _Few] = ()
    hazards: Annotated[dict[Name, Hazard], _Few] = {}
    spots: Annotated[dict[Name, Spot], _Few] = {}
    patrols: Annotated[dict[Name, PatrolKind], Meta(max_length=200)] = {}
    ambient: Level = "dark"
    remarks: Annotated[tuple[Text, ...], Meta(max_length=100)] = ()
    start_guessed: bool = False
    key: Rooms = ()
    stand_in: bool = False
    furniture: Shapes = ()
    secret_picture: bool = False
    diagram: bool = False


class Picture(Frozen, frozen=True):
    """The map's background, stretched over `box`. It is stored apart, so that no edit stores it again."""

    data: Annotated[bytes, Meta(max_length=MAX_MAP_BYTES)]
    media_type: Literal["image/png", "image/webp", "image/jpeg"]
    box: Box


def is_picture(data: bytes) -> bool:
    return data.startswith((b"\x89PNG", b"\xff\xd8\xff")) or (data[:4], data[8:12]) == (b"RIFF", b"WEBP")


def fingerprint(picture: Picture) -> str:
    """The name that a save keeps a picture under."""
    return blake2b(picture.data + repr(tuple(map(float, picture.box))).encode(), digest_size=12).hexdigest()


class Edits(Frozen, frozen=True):
    """The DM's changes, small enough to keep beside the state. An entry replaces the map's of that key."""

    doors: Annotated[dict[Name, Door], _Few] = {}
    hazards: Annotated[dict[Name, Hazard], _Few] = {}
    spots: Annotated[dict[Name, Spot], _Few] = {}
    notes: Annotated[tuple[Note, ...], _Few] = ()
    difficult: Shapes = ()
    walls: Annotated[tuple[Segment, ...], _Few] = ()
    rooms: Annotated[dict[Name, Area], _Few] = {}

    def over(self, plan: Map) -> Map:
        """The map with these changes, but for `walls`, which may cross others and are left to the scene."""
        return replace(
            plan,
            doors=plan.doors | self.doors,
            rooms=plan.rooms | self.rooms,
            hazards=plan.hazards | self.hazards,
            spots=plan.spots | self.spots,
            notes=plan.notes + self.notes,
            difficult=plan.difficult + self.difficult,
        )


class Doors(Frozen, frozen=True):
    """The keys of the doors that stand open now, and of the secret ones that the party has found.

    `secret` has any that are so although the map does not say it.
    """

    open: frozenset[Name] = frozenset()
    found: frozenset[Name] = frozenset()
    secret: frozenset[Name] = frozenset()


# What the party remembers: for each tile of the map ("3,-1"), the part seen, as well-known binary.
Explored = dict[Label, bytes]
