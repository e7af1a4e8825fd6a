"""A game's setting and state, with the present level looked up."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tenfoot.errors import Refused, unknown
from tenfoot.model.contents import Hazard
from tenfoot.model.layout import Layout, layout_of, names_for
from tenfoot.model.levels import with_level
from tenfoot.model.party import Character
from tenfoot.model.state import Chart, Group, HazardState, Role, Setting, State

_UNTOUCHED = HazardState()


class World:
    def __init__(self, setting: Setting, state: State) -> None:
        self.state = state
        self.use(setting)

    def use(self, setting: Setting) -> None:
        """Take up a new setting, or a new location."""
        self.setting = setting
        self.party = setting.party
        self.rules = setting.rules
        self.location = setting.locations[self.state.here]
        self.site = self.state.site
        self.layout = self.layout_of(self.state.here)

    def layout_of(self, level: str) -> Layout:
        location, chart = self.setting.locations[level], self.setting.charts.get(level)
        return layout_of(location, chart.map, chart.edits) if chart else layout_of(location)

    def use_chart(self, chart: Chart) -> None:
        self.use(replace(self.setting, charts=with_level(self.setting.charts, self.state.here, chart)))

    def group(self, name: str = "") -> str:
        """A group by its own name, its number or a member's name; with none, the first."""
        if (group := self.group_named(name) or self.group_named(f"Group {name}")) is None:
            raise Refused(unknown("group", name, self.state.groups))
        return group

    def group_named(self, name: str) -> str | None:
        wanted = name.strip().casefold()
        for group in self.state.groups:
            if not wanted or group.casefold() == wanted:
                return group
        return next((it.group for who, it in self.state.members.items() if who.casefold() == wanted), None)

    def group_of(self, who: str) -> Group:
        return self.state.groups[self.state.members[who].group]

    def in_group(self, group: str, role: Role | None = None) -> list[Character]:
        """Its members in marching order, or only those in a role."""
        members = self.state.members
        return [
            character
            for character in self.party
            if (member := members[character.name]).group == group and role in (None, member.role)
        ]

    def names_if_split(self, group: str) -> tuple[str, ...]:
        """Whom to name for what befalls a group. A party that is whole needs no names."""
        return tuple(each.name for each in self.in_group(group)) if len(self.state.groups) > 1 else ()

    @property
    def hazards(self) -> dict[str, Hazard]:
        """Every hazard of this level."""
        made_up = self.site.made_up
        return self.layout.hazards | made_up if made_up else self.layout.hazards

    def hazard(self, key: str) -> Hazard | None:
        return self.site.made_up.get(key) or self.layout.hazards.get(key)

    def hazards_named(self, names: Iterable[str]) -> dict[str, Hazard]:
        """Those with one of these as their key, their name or their place."""
        wanted, layout, made_up = dict.fromkeys(names), self.layout, self.site.made_up
        found = {key: layout.hazards[key] for name in wanted for key in layout.hazards_by_name.get(name, ())}
        return found | {key: it for key, it in made_up.items() if not names_for(key, it).isdisjoint(wanted)}

    def hazard_state(self, key: str) -> HazardState:
        """For reading only: most hazards have no state of their own until something happens to them."""
        return self.site.hazards.get(key, _UNTOUCHED)

    def fittings(self, place: str, *kinds: str) -> Iterator[tuple[str, Hazard, HazardState]]:
        """The hazards of these kinds that are on a door or a container, and still in working order."""
        for key, hazard in self.hazards_named([place]).items():
            state = self.hazard_state(key)
            if hazard.where == place and hazard.kind in kinds and state.status in ("set", "sprung"):
                yield key, hazard, state

    def is_hidden(self, door: str) -> bool:
        """Whether it is a secret door that still passes for wall."""
        unfound = (not state.known for _, _, state in self.fittings(door, "secret-door"))
        return any(unfound) and door not in self.site.doors_open

    def is_known_shut(self, door: str) -> bool:
        """Whether the party has found it locked or stuck."""
        known = (state.known for _, _, state in self.fittings(door, "lock", "stuck-door"))
        return any(known) and door not in self.site.doors_open

    def open_doors(self, keys: Iterable[str]) -> None:
        self.site.doors_open = sorted({*self.site.doors_open, *keys})
