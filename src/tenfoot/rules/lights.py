"""Torches, lanterns and other lights: lighting, tending and burning down."""

from collections.abc import Callable

from msgspec.structs import replace

from tenfoot.errors import Refused, unknown
from tenfoot.model import commands
from tenfoot.model.base import slug
from tenfoot.model.events import LightChange, LightChanged, Overruled
from tenfoot.model.house_rules import LightSource
from tenfoot.model.state import Light, State
from tenfoot.rules.play import Play, is_all

MAX_LIGHTS = 500

FITS: dict[str, tuple[str, Callable[[Light], bool]]] = {
    "douse": ("lit light", lambda light: light.lit),
    "relight": ("doused light with time left", lambda light: not light.lit and not light.spent),
    "refill": ("lantern", lambda light: light.source.refills),
    "lower-hood": ("hood to lower", lambda light: light.source.hood_dim is not None and not light.hood_down),
    "raise-hood": ("lowered hood", lambda light: light.hood_down),
    "give": ("light", lambda light: not light.spent),
    "drop": ("light in hand", lambda light: not light.spent and light.holder is not None),
    "pick-up": ("dropped light", lambda light: not light.spent and light.holder is None),
    "remove": ("light", lambda light: True),
}


def report(play: Play, what: LightChange, light: Light, who: str | None = None) -> None:
    play.note(LightChanged(what, replace(light), who or light.holder))


def is_low(play: Play, light: Light) -> bool:
    return light.seconds_left is not None and light.seconds_left <= play.rules.warn_at


def share_left(light: Light) -> float:
    if light.seconds_left is None or light.source.lasts is None:
        return float(not light.spent)
    return min(1.0, light.seconds_left / light.source.lasts)


def is_past_half(light: Light) -> bool:
    return share_left(light) <= 0.5


def source_named(play: Play, kind: str) -> tuple[str, LightSource]:
    for key, source in play.rules.lights.items():
        if slug(kind) in (key, slug(source.label)):
            return key, source
    if slug(kind) in play.rules.lacks:
        raise Refused(
            f"{play.location.game_name} has no “{kind}”. Choose from: {', '.join(play.rules.lights)}."
        )
    raise Refused(unknown("light", kind, play.rules.lights))


def light(play: Play, command: commands.Light) -> None:
    who, state = play.character(command.who).name, play.state
    kind, source = (
        (slug(command.kind), command.source) if command.source else source_named(play, command.kind)
    )
    if source.dim < source.bright:
        raise Refused("A light’s dim reach includes its bright reach, so it cannot be the shorter.")
    if command.from_stock:
        _use_stock(play, source)
    if command.endless:
        source = replace(source, lasts=None)
    # A spent light is kept only so that the screen can offer another. A lantern is refilled, not doubled.
    state.lights = [
        old
        for old in state.lights
        if old.holder != who or not (old.spent or (source.refills and old.kind == kind))
    ]
    if len(state.lights) >= MAX_LIGHTS:
        raise Refused(f"There are {MAX_LIGHTS} lights already. Remove some first.")
    state.lights_made += 1
    fresh = Light(state.lights_made, kind, source, who, None)
    _set_time(play, fresh, None if command.endless else command.seconds_left or source.lasts)
    running = on_the_timer(state)
    anew = command.seconds_left is not None or any(it.holder == who or is_low(play, it) for it in running)
    _share_the_timer(play, fresh, anew if command.fresh is None else command.fresh)
    state.lights.append(fresh)
    report(play, "lit", fresh)


def on_the_timer(state: State) -> list[Light]:
    """The lights that are burning in real time. All have the same time left."""
    return [it for it in state.lights if it.source.real_time and it.lit and it.seconds_left is not None]


def _share_the_timer(play: Play, light: Light, anew: bool = False) -> None:
    """It takes the time that the others have left. Or it starts the timer `anew`, and they go out."""
    if not light.source.real_time or light.seconds_left is None:
        return
    for other in [other for other in on_the_timer(play.state) if other is not light]:
        if anew:
            play.state.lights.remove(other)
            report(play, "remove", other)
        else:
            _set_time(play, light, other.seconds_left)


def _use_stock(play: Play, source: LightSource) -> None:
    if not source.uses:
        return
    if not play.state.supplies.get(source.uses):
        raise Refused(f"The party has no {source.uses} left. Add some to its supplies first.")
    play.state.supplies[source.uses] -= 1


def _set_time(play: Play, light: Light, seconds: int | None) -> None:
    light.seconds_left = seconds
    light.warned = is_low(play, light)


def matching(play: Play, who: str, which: str, what: str, fits: Callable[[Light], bool]) -> list[Light]:
    """The lights meant, oldest first. `which` is a number or a kind."""
    holder = play.character(who).name if who and not is_all(who) else None
    wanted = slug(which)
    found = [
        light
        for light in play.state.lights
        if fits(light)
        and holder in (None, light.holder)
        and wanted in ("", str(light.id), light.kind, slug(light.label))
    ]
    if not found:
        such = f" that is “{which}”" if which else ""
        raise Refused(f"{holder} has no {what}{such}." if holder else f"There is no {what}{such}.")
    return found


def can_tend(play: Play, who: str, action: str) -> bool:
    return any(light.holder == who and FITS[action][1](light) for light in play.state.lights)


def tend(play: Play, command: commands.TendLight) -> None:
    action = command.action
    found = matching(play, "" if action == "pick-up" else command.who, command.which, *FITS[action])
    if action == "douse":
        for each in found:
            each.lit = False
            report(play, action, each)
        return
    light = max(found, key=lambda each: (each.lit, not each.spent, each.id))
    who = light.holder
    match action:
        case "relight":
            light.lit = True
            _share_the_timer(play, light)
        case "refill":
            _use_stock(play, light.source)
            _set_time(play, light, light.source.lasts)
            if light.lit:
                _share_the_timer(play, light, anew=True)
        case "lower-hood" | "raise-hood":
            light.hood_down = action == "lower-hood"
        case "give" | "pick-up":
            if not (taker := command.to if action == "give" else command.who):
                raise Refused("Say who takes the light.")
            light.holder, light.near, light.facing = play.character(taker).name, None, None
        case "drop":
            put_down(play, light)
        case "remove":
            play.state.lights.remove(light)
    report(play, action, light, who)


def put_down(play: Play, light: Light) -> None:
    play.ground.put_down(light)
    if light.holder:
        light.near, light.holder = play.state.members[light.holder].group, None


def leave_behind(play: Play, group: str) -> None:
    for light in play.state.lights:
        if light.near == group:
            light.near = None


def correct(play: Play, command: commands.SetLightTime) -> None:
    found = matching(play, command.who, command.which, "light", lambda light: True)
    found, timer = [light for light in found if not light.spent] or found[-1:], on_the_timer(play.state)
    if all(light in timer for light in found) and command.seconds_left is not None:
        found = timer
    elif len(found) > 1:
        choices = ", ".join(f"{light.id} ({light.label})" for light in found)
        raise Refused(f"More than one light fits. Say which by its number: {choices}.")
    for light in found:
        _set_time(play, light, command.seconds_left)
        report(play, "corrected", light)
        if light.spent and light.lit:
            go_out(play, light)


def burn_down(play: Play, kind: str, seconds: int) -> None:
    """A result that leaves each lit light of a kind so many seconds at most, even an endless one."""
    for light in play.state.lights[:]:
        if light.lit and light.kind == kind and (light.seconds_left is None or light.seconds_left > seconds):
            light.seconds_left = seconds
            (warn if seconds else go_out)(play, light)


def warn(play: Play, light: Light) -> None:
    light.warned = True
    report(play, "low", light)
    play.alert("light-low")


def go_out(play: Play, light: Light) -> None:
    light.lit, light.seconds_left = False, 0
    if light.holder is None:
        play.state.lights.remove(light)
    report(play, "out", light)
    play.alert("light-out")


def set_sight(play: Play, command: commands.SetSight) -> None:
    for character in play.characters([command.who]):
        play.state.members[character.name].sight = command.level
        play.note(
            Overruled(f"{character.name}’s light", command.level or "as the rules give it", public=True)
        )


def set_place_light(play: Play, command: commands.SetPlaceLight) -> None:
    """In a room with light of its own, it is that room's."""
    room = play.layout.rooms.get(play.state.groups[play.group()].place)
    if room and room.light:
        play.site.room_light[room.key] = command.level
    else:
        play.site.light = command.level
    play.note(Overruled("the light here", command.level, public=True))


def set_torch_time(play: Play, command: commands.SetTorchTime) -> None:
    play.state.torch_time = command.show
    play.note(Overruled("torch time for players", command.show))


def put_all_out(play: Play) -> None:
    """Those in hand keep their time. Those on the ground are left to burn away."""
    lights = play.state.lights
    lights[:] = [light for light in lights if light.holder and not light.spent]
    for light in lights:
        if light.lit:
            light.lit = False
            report(play, "douse", light)


def supply_named(play: Play, name: str) -> str:
    wanted = slug(name)
    return next((key for key in play.state.supplies if key in (wanted, f"{wanted}s", f"{wanted}es")), wanted)


def change_stock(play: Play, supply: str, by: int) -> str:
    """Returns the supply's name in the stock."""
    stock, name = play.state.supplies, supply_named(play, supply)
    stock[name] = min(max(stock.get(name, 0) + by, 0), 9999)
    return name


def set_supply(play: Play, command: commands.SetSupply) -> None:
    state, name = play.state, supply_named(play, command.supply)
    state.supplies[name] = command.count
    state.packed[name] = max(command.count, state.packed.get(name, 0))
    play.note(Overruled(f"spare {name}", str(command.count), public=True))
