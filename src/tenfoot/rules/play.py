"""What every rule works on: a private copy of the state, a table to ask, and the events so far."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from tenfoot.chance.notation import die_with
from tenfoot.chance.questions import DM, Answerer, CheckRoll, DiceRoll
from tenfoot.chance.table import PlayTable
from tenfoot.errors import Refused, unknown
from tenfoot.ground.choice import ground_of
from tenfoot.ground.world import World
from tenfoot.model.base import faces_in, slug
from tenfoot.model.events import DiceRolled, Event, Logged
from tenfoot.model.location import Location
from tenfoot.model.party import Character
from tenfoot.model.state import Alert, Setting, Site, State, site_of

pack = msgspec.msgpack.Encoder().encode
unpack = msgspec.msgpack.Decoder(State).decode


class Play(World):
    """Rules change `state` in place, so hand over a copy unless you only mean to look."""

    in_real_time = True
    """With nobody at a table, a light that burns in real time follows the game's clock instead."""

    def __init__(self, setting: Setting, state: State, table: Answerer | None = None) -> None:
        super().__init__(setting, state)
        self.table: Answerer = table or PlayTable(state.cup, {})
        self.events: list[Logged] = []
        self.reason = ""

    def use(self, setting: Setting) -> None:
        super().use(setting)
        self.ground = ground_of(self)
        self.marks = _marks(self.location)
        # A step asks for the same check round after round, and it is slow to make up.
        self.step_checks: dict[object, CheckRoll] = {}

    def scratch(self) -> "Play":
        """A copy to try something on."""
        return Play(self.setting, unpack(pack(self.state)))

    def own_sites(self) -> dict[str, Site]:
        """Every visited level's site, free to be changed. Those that were left are shared until now."""
        sites = {level: copy_of_site(site) for level, site in self.setting.sites.items()}
        self.use(replace(self.setting, sites=sites))
        return sites | {self.state.here: self.site}

    def note(self, event: Event, level: str = "", rounds_ago: int = 0) -> None:
        """It happens here unless another `level` is named."""
        state, site = self.state, site_of(self.setting, self.state, level) if level else self.site
        number, word = self.site.rounds + 1 - rounds_ago, self.location.words.round
        self.events.append(
            Logged(state.seconds, level or state.here, event, site.show, number, word, state.day, self.reason)
        )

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

    def happens(self, chance: str, about: str, steers: bool = True) -> bool:
        """Roll a chance such as `2 in 6` behind the screen."""
        faces, sides = faces_in(chance)
        return self.roll(DiceRoll(die_with(sides), about, steers=steers, cuts=(faces + 1,))) <= faces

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

    def room(self, name: str = "") -> str:
        """A room's key, by its number or name; with none, the room that the first group is in."""
        rooms = self.layout.rooms
        if not rooms:
            raise Refused("This location has no rooms. Give it a key, or a map that has some.")
        if not name.strip():
            if (place := self.state.groups[self.group()].place) not in rooms:
                raise Refused("The party is between rooms. Say which room, by its number or name.")
            return place
        if not (found := self.layout.rooms_named(name)):
            raise Refused(unknown("room", name, (room.label for room in rooms.values())))
        here = [group.place for group in self.state.groups.values() if group.place in found]
        return (here or found)[0]

    def refuse_in_a_fight(self) -> None:
        if self.state.fight:
            raise Refused("A fight is on. Play a combat round, or end the fight first.")


def copy_of_site(site: Site) -> Site:
    return msgspec.msgpack.decode(pack(site), type=Site)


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
