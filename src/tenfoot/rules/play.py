"""What every rule works on: a private copy of the state, a table to ask, and the events so far."""

from collections.abc import Iterable

import msgspec

from tenfoot.chance.questions import DM, DiceRoll, Table
from tenfoot.chance.table import PlayTable
from tenfoot.errors import Refused, unknown
from tenfoot.model.base import slug
from tenfoot.model.events import DiceRolled, Event, Logged
from tenfoot.model.location import Location
from tenfoot.model.party import Character
from tenfoot.model.state import Alert, Role, Setting, State

pack = msgspec.msgpack.Encoder().encode
unpack = msgspec.msgpack.Decoder(State).decode


class Play:
    """Rules change `state` in place, so hand over a copy unless you only mean to look."""

    def __init__(self, setting: Setting, state: State, table: Table | None = None) -> None:
        self.state = state
        self.table: Table = table or PlayTable(state.cup, {})
        self.events: list[Logged] = []
        self.due = False
        self.reason = ""
        self.use(setting)

    def use(self, setting: Setting) -> None:
        """Take up a new setting, or a new location."""
        self.setting = setting
        self.party = setting.party
        self.rules = setting.rules
        self.location = setting.locations[self.state.here]
        self.site = self.state.sites[self.state.here]
        self.chart = setting.charts.get(self.state.here)
        self.marks = _marks(self.location)

    def scratch(self) -> "Play":
        """A copy to try something on."""
        return Play(self.setting, unpack(pack(self.state)))

    def note(self, event: Event) -> None:
        state = self.state
        self.events.append(Logged(state.seconds, state.here, event, self.site.show, self.due, self.reason))

    def alert(self, alert: Alert) -> None:
        if alert not in self.state.alerts:
            self.state.alerts.append(alert)

    def roll(self, question: DiceRoll) -> int:
        """The total of a roll behind the screen. A plain number is not asked for."""
        if question.dice.isdecimal():
            return max(int(question.dice), question.at_least or 0)
        rolled = self.table.roll(question)
        self.note(DiceRolled(DM, question.about, question.dice, rolled))
        return rolled.value

    def character(self, name: str) -> Character:
        wanted = name.strip().casefold()
        for character in self.party:
            if character.name.casefold() == wanted:
                return character
        raise Refused(unknown("character", name, self.state.members))

    def characters(self, names: Iterable[str]) -> list[Character]:
        """Those named, once each. `all` stands for everyone."""
        named = {}
        for name in names:
            for character in self.party if is_all(name) else (self.character(name),):
                named[character.name] = character
        return list(named.values())

    def roller_name(self, name: str) -> str:
        return DM if name.strip().casefold() == DM.casefold() else self.character(name).name

    def group(self, name: str = "") -> str:
        """A group by its own name or a member's; with no name, the first."""
        wanted = name.strip().casefold()
        for group in self.state.groups:
            if not wanted or group.casefold() == wanted:
                return group
        for member_name, member in self.state.members.items():
            if member_name.casefold() == wanted:
                return member.group
        raise Refused(unknown("group", name, self.state.groups))

    def in_group(self, group: str, role: Role | None = None) -> list[Character]:
        """Its members in marching order, or only those in a role."""
        members = self.state.members
        return [
            character
            for character in self.party
            if (member := members[character.name]).group == group and role in (None, member.role)
        ]

    def refuse_in_a_fight(self) -> None:
        if self.state.fight:
            raise Refused("A fight is on. Play a combat round, or end the fight first.")


def refuse_blank(name: str, what: str) -> None:
    if not slug(name):
        raise Refused(f"The {what} needs a name.")


def is_all(name: str) -> bool:
    return name.strip().casefold() == "all"


def _marks(location: Location) -> set[int]:
    """The threat levels at which the location starts to behave differently."""
    marks = {step.from_threat for step in location.steps}
    marks.update(kind.extra.from_threat for kind in location.patrols.values() if kind.extra)
    return marks - {0}
