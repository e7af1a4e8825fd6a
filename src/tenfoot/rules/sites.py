"""The DM's hand on a location and its rules."""

from msgspec.structs import replace

from tenfoot.errors import Refused, unknown
from tenfoot.ground.base import COMPASS
from tenfoot.model import commands
from tenfoot.model.base import slug
from tenfoot.model.events import Noted, Overruled, RulesChanged
from tenfoot.model.house_rules import LEVERS, merged, rules_in_force, without
from tenfoot.rules.play import Play


def set_safe(play: Play, command: commands.SetSafe) -> None:
    if play.site.safe != command.safe:
        play.site.safe, play.site.safe_seconds = command.safe, 0
    play.note(Overruled("safe place (house rule)", "on" if command.safe else "off"))


def set_show(play: Play, command: commands.SetShow) -> None:
    play.site.show = command.show
    play.note(Overruled("threat for players", command.show))


def set_paths(play: Play, command: commands.SetPaths) -> None:
    if not 1 <= command.paths <= len(COMPASS):
        raise Refused(f"From 1 to {len(COMPASS)} paths can lead to the party, not {command.paths}.")
    play.site.paths = command.paths
    play.note(Overruled("paths to the party", str(command.paths)))


def set_rules(play: Play, command: commands.SetRules) -> None:
    house = (without if command.remove else merged)(play.setting.house, command.patch)
    play.use(replace(play.setting, house=house, rules=rules_in_force(play.location.rules, house)))
    play.note(RulesChanged(command.patch, command.remove))


def set_lever(play: Play, command: commands.SetLever) -> None:
    if slug(command.lever) not in LEVERS:
        raise Refused(unknown("lever", command.lever, LEVERS))
    set_rules(play, commands.SetRules(LEVERS[slug(command.lever)], remove=not command.on))


def note(play: Play, command: commands.Note) -> None:
    if not command.text.strip():
        raise Refused("The note is empty. Write something in it.")
    play.note(Noted(command.text, command.public))
