"""The steps that bring an older save up to date. They work on raw data, since today's structs move on."""

import sqlite3
from collections.abc import Callable
from typing import NamedTuple

from tenfoot.saves.migrations import layout_1, rooms_1


class Migration(NamedTuple):
    """The tables that a save of some format must have, and the step from that format to the next."""

    schema: tuple[str, ...]
    step: Callable[[sqlite3.Connection], None]


def _from_1(db: sqlite3.Connection) -> None:
    rooms_1.key_rooms(db)
    layout_1.list_revisions(db)
    layout_1.part_levels(db)
    layout_1.part_sites(db)


MIGRATIONS = {1: Migration(layout_1.SCHEMA, _from_1)}
