"""Tenfoot runs a dungeon at the table.

The names here load on first use, so that a command on the command line pays only for what it needs.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tenfoot.errors import DamagedSave as DamagedSave
    from tenfoot.errors import Refused as Refused
    from tenfoot.errors import SaveError as SaveError
    from tenfoot.errors import Stale as Stale
    from tenfoot.expedition import Expedition as Expedition
    from tenfoot.files import load_house_rules as load_house_rules
    from tenfoot.files import load_location as load_location
    from tenfoot.files import load_party as load_party
    from tenfoot.model import commands as commands
    from tenfoot.model import events as events
    from tenfoot.model.contents import Exit as Exit
    from tenfoot.model.contents import Hazard as Hazard
    from tenfoot.model.contents import Room as Room
    from tenfoot.model.contents import Treasure as Treasure
    from tenfoot.model.location import Goal as Goal
    from tenfoot.model.location import Location as Location
    from tenfoot.model.orders import Do as Do
    from tenfoot.model.orders import March as March
    from tenfoot.model.orders import Meeting as Meeting
    from tenfoot.model.party import Character as Character
    from tenfoot.model.party import Party as Party
    from tenfoot.odds import Forecast as Forecast
    from tenfoot.odds import Stage as Stage
    from tenfoot.odds import distribution as distribution
    from tenfoot.odds import explore as explore
    from tenfoot.odds import forecast as forecast
    from tenfoot.odds import pace as pace
    from tenfoot.odds import simulate as simulate
    from tenfoot.odds import tune as tune

_HOMES = {
    "errors": ("DamagedSave", "Refused", "SaveError", "Stale"),
    "expedition": ("Expedition",),
    "files": ("load_house_rules", "load_location", "load_party"),
    "model": ("commands", "events"),
    "model.contents": ("Exit", "Hazard", "Room", "Treasure"),
    "model.location": ("Goal", "Location"),
    "model.orders": ("Do", "March", "Meeting"),
    "model.party": ("Character", "Party"),
    "odds": ("Forecast", "Stage", "distribution", "explore", "forecast", "pace", "simulate", "tune"),
}
__all__ = [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(__import__(f"tenfoot.{home}", fromlist=[name]), name)
    raise AttributeError(f"module 'tenfoot' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
