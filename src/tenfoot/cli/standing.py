"""`status` in words: the DM's view, and the players'."""

from collections.abc import Iterable

from tenfoot.cli import outcome
from tenfoot.cli.session import Session
from tenfoot.cli.terminal import Tone, say, say_table
from tenfoot.views import post
from tenfoot.views.dm import DmCharacter, DmLight, DmPatrol, Status
from tenfoot.views.player import PlayerStatus
from tenfoot.views.shared import PileView
from tenfoot.views.wording import counted, distance, faces_text, joined, plural, sentence


def _show(label: str, texts: Iterable[str], tone: Tone = "plain") -> None:
    for number, text in enumerate(filter(None, texts)):
        say(text, tone, margin=f"{'' if number else label:<9} ", wrap=True)


def show_dm(session: Session, status: Status) -> None:
    words, clock = status.words, status.clock
    say(f"{status.location} · {clock.round_name} · {clock.time_of_day}", "title")
    marks = "".join(f"; from {mark.threat}, {mark.text}" for mark in status.marks)
    threat = f"{status.threat}: {status.threat_name} ({status.show} for players){marks}"
    _show(sentence(words.threat), [threat, _last_roll(status.pile), status.cue and f"“{status.cue}”"])
    _show("Goals", map(post.goal_text, status.goals))
    _show("Lights", list(map(_light, status.lights)) or ["None."])
    _show("Stock", [", ".join(f"{name} {count}" for name, count in status.supplies.items())])
    _show("Timers", (f"{each.name}: {each.time_text}{' (DM only)' * each.secret}" for each in status.timers))
    _show("Tasks", map(post.job_text, status.jobs))
    _show(sentence(plural(words.patrol)), map(_patrol, status.patrols), "danger")
    if fight := status.fight:
        so_far = f"{counted(fight.rounds, 'combat round')}, {fight.fallen} down"
        _show("Fight", [so_far, post.initiative_text(fight.initiative)], "danger")
    here = [hazard for hazard in status.hazards if hazard.here]
    _show(
        "Here", (f"{each.name}: {each.status}{', not found' * (not each.known)}" for each in here), "secret"
    )
    _show("Secret", [status.secret], "secret")
    _show(
        "House",
        [", ".join(["safe place"] * status.safe + [name for name, on in status.levers.items() if on])],
    )
    for group in status.groups:
        where = f", at {group.place.replace('-', ' ')}" if group.place else ""
        strides = (
            f"a move is {distance(group.move_feet, words)}, cautious {distance(group.cautious_feet, words)}"
        )
        say(f"\n{group.name}: {distance(group.feet, words)} in{where}; {strides}", "title")
        members = [_character(each) for each in status.characters if each.group == group.name]
        say_table(members, headed=False, indent="  ")
    say()
    hindered: dict[tuple[str, str], list[str]] = {}
    for character in status.characters:
        if character.penalties:
            hindered.setdefault((character.light, "; ".join(character.penalties)), []).append(character.name)
    for (level, penalties), names in hindered.items():
        _show(sentence(level), [f"{joined(names)}: {penalties}"])
    outcome.show_next(session, status)


def _last_roll(pile: PileView | None) -> str:
    if pile is None:
        return ""
    faces = f" ({faces_text(pile.faces)})" if pile.faces and pile.hits_on else ""
    return f"Last roll: {pile.verdict.lower().removeprefix('rolled ')}{faces}"


def _light(light: DmLight) -> str:
    notes = (("doused", not light.lit), ("low", light.low), ("hood down", light.hood == "down"))
    return f"{light.id}. {light.name}: " + ", ".join([light.time_text, *(note for note, on in notes if on)])


def _patrol(patrol: DmPatrol) -> str:
    notes = (("held", patrol.held), ("fleeing", patrol.fleeing), ("not yet seen", not patrol.seen))
    return ", ".join([f"{patrol.id}. {patrol.text}", *(note for note, on in notes if on)])


def _character(character: DmCharacter) -> tuple[str, ...]:
    role = ", ".join(filter(None, (character.role, "left out" * character.left_out)))
    return character.name, role, character.light_text


def show_players(status: PlayerStatus) -> None:
    say(f"{status.location} · {status.clock.round_name} · {status.clock.time_of_day}", "title")
    owed = [f"Rolls owed: {status.pending.title}.", *post.owed(status.pending)] if status.pending else []
    for text in filter(None, (*post.standing(status), _last_roll(status.pile), *owed)):
        say(text, wrap=True)
    if status.cue:
        say(f"“{status.cue}”", "aloud", wrap=True)
