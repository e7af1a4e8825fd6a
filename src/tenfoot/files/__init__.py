"""The files that people write: locations, parties and house rules.

`load_…` takes a path, or a kept or bundled name. `read_…` takes bytes, with the name to use in messages.
The names here load on first use, so that reading one typed value does not load every reader.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tenfoot.files.finding import CONTENT as CONTENT
    from tenfoot.files.loading import Checked as Checked
    from tenfoot.files.loading import bundled_games as bundled_games
    from tenfoot.files.loading import bundled_locations as bundled_locations
    from tenfoot.files.loading import bundled_parties as bundled_parties
    from tenfoot.files.loading import check_bytes as check_bytes
    from tenfoot.files.loading import check_file as check_file
    from tenfoot.files.loading import json_schema as json_schema
    from tenfoot.files.loading import load_house_rules as load_house_rules
    from tenfoot.files.loading import load_party as load_party
    from tenfoot.files.loading import location_path as location_path
    from tenfoot.files.loading import party_path as party_path
    from tenfoot.files.loading import read_house_rules as read_house_rules
    from tenfoot.files.loading import read_party as read_party
    from tenfoot.files.loading import rule_patch as rule_patch
    from tenfoot.files.locations import load_game as load_game
    from tenfoot.files.locations import load_location as load_location
    from tenfoot.files.locations import read_location as read_location
    from tenfoot.files.mistakes import BadFile as BadFile
    from tenfoot.files.mistakes import Mistake as Mistake
    from tenfoot.files.reader import Kind as Kind

_HOMES = {
    "finding": ("CONTENT",),
    "mistakes": ("BadFile", "Mistake"),
    "reader": ("Kind",),
    "locations": ("load_game", "load_location", "read_location"),
    "loading": (
        "Checked",
        "bundled_games",
        "bundled_locations",
        "bundled_parties",
        "check_bytes",
        "check_file",
        "json_schema",
        "load_house_rules",
        "load_party",
        "location_path",
        "party_path",
        "read_house_rules",
        "read_party",
        "rule_patch",
    ),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
