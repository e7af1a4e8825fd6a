"""Format 1's tables, and how its rows were parted."""

import sqlite3
from contextlib import suppress
from functools import cache, partial

from msgspec import Raw, Struct, msgpack

from tenfoot.saves.format import add_revision
from tenfoot.saves.migrations.raw import UNREADABLE, add_part, put, read_part, rows
from tenfoot.saves.sqlite import Damage

SCHEMA = (
    "CREATE TABLE head (id TEXT NOT NULL, entry INTEGER NOT NULL, revision INTEGER NOT NULL,"
    " backed_up INTEGER NOT NULL)",
    "CREATE TABLE entries (id INTEGER PRIMARY KEY, parent INTEGER, label TEXT NOT NULL,"
    " body BLOB NOT NULL, crc INTEGER NOT NULL)",
    "CREATE INDEX children ON entries (parent)",
    "CREATE TABLE parts (id INTEGER PRIMARY KEY, body BLOB NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE log (id INTEGER PRIMARY KEY, entry INTEGER NOT NULL, undone INTEGER NOT NULL,"
    " body BLOB NOT NULL)",
    "CREATE INDEX standing ON log (undone, entry)",
    "CREATE TABLE pictures (name TEXT NOT NULL UNIQUE, body BLOB NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE extras (name TEXT NOT NULL UNIQUE, body BLOB NOT NULL)",
)


def list_revisions(db: sqlite3.Connection) -> None:
    """Format 1 kept only the newest."""
    row = db.execute("SELECT id, revision, entry FROM head").fetchone()
    if row is None or tuple(map(type, row)) != (str, int, int):
        raise Damage("it does not say where play has got to")
    db.execute("DROP TABLE head")
    db.execute("CREATE TABLE expedition (id TEXT NOT NULL)")
    db.execute("CREATE TABLE revisions (id INTEGER PRIMARY KEY, entry INTEGER NOT NULL, stamp TEXT NOT NULL)")
    db.execute("INSERT INTO expedition VALUES (?)", row[:1])
    add_revision(db, *row[1:])


class _Entry(Struct):
    contents: int


def part_levels(db: sqlite3.Connection) -> None:
    """Format 1 kept all locations in one part, and listed every chart's parts in the contents."""

    add = cache(partial(add_part, db))
    split: dict[int, dict[str, int | None]] = {}
    for number in sorted({msgpack.decode(body, type=_Entry).contents for _, body in rows(db, "entries")}):
        with suppress(*UNREADABLE):
            old = read_part(db, number, dict[str, int])
            if (together := old.pop("locations", 0)) not in split:
                locations = read_part(db, together, dict[str, Raw])
                split[together] = {f"location/{key}": add(bytes(raw)) for key, raw in locations.items()}
            contents = {name: part for name, part in old.items() if "/" not in name} | split[together]
            charts: dict[str, dict[str, int]] = {}
            for name in [name for name in old if "/" in name]:
                *own, key = name.split("/", 2 if name.startswith("tile/") else 1)
                charts.setdefault(key, {})["/".join(own)] = old[name]
            contents |= {f"chart/{key}": add(msgpack.encode(index)) for key, index in charts.items()}
            put(db, "parts", number, contents)
    db.executemany("DELETE FROM parts WHERE id = ?", [(number,) for number in split])


def part_sites(db: sqlite3.Connection) -> None:
    """Format 1 kept every visited level's site in each state."""
    add = cache(partial(add_part, db))
    for number, body in rows(db, "entries"):
        with suppress(*UNREADABLE):
            record = msgpack.decode(body)
            for state in filter(None, (record["state"], record.get("pending", {}).get("before"))):
                sites = state.pop("sites")
                # The present level keeps its place in the order, with a site that is never read.
                state["site"], sites[state["here"]] = sites[state["here"]], {}
            left = {f"site/{key}": add(msgpack.encode(site)) for key, site in sites.items()}
            if len(left) > 1:
                record["contents"] = add(msgpack.encode(read_part(db, record["contents"]) | left))
            put(db, "entries", number, record)
