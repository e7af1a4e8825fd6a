"""`status` in words: the DM's view, and the players'."""

from typing import TYPE_CHECKING

from tenfoot.cli import situation
from tenfoot.cli.room_text import show_room
from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say, say_labelled, say_table
from tenfoot.model.base import with_article
from tenfoot.views.dm import DmCharacter, DmLight, DmPatrol, Status, threat_in_brief
from tenfoot.views.shared import PileView, goal_text, initiative_text, job_text
from tenfoot.views.wording import counted, distance, faces_text, joined, plural, sentence

if TYPE_CHECKING:
    from tenfoot.views.player import PlayerStatus


def show_dm(session: Session, status: Status) -> None:
    words, clock = status.words, status.clock
    say(f"{status.location} · {clock.round_name} · {clock.day_and_time}", "title")
    marks = "".join(f"; from {mark.threat}, {mark.text}" for mark in status.marks)
    threat = f"{status.threat}: {status.threat_name} ({status.show} for players){marks}"
    cue = status.cue and f"“{status.cue}”"
    if status.game.threat:
        say_labelled(sentence(words.threat), [threat, _last_roll(status.pile), cue])
    else:
        say_labelled("Game", [status.game.name, sentence(threat_in_brief(status)), cue])
    say_labelled("Rest", [status.rest], "danger")
    say_labelled("Goals", map(goal_text, status.goals))
    say_labelled("Lights", list(map(_light, status.lights)) or ["None."])
    if timer := status.real_time:
        say_labelled(
            "Real time", ["Paused. `resume` starts it." if timer.paused else "Running. `pause` stops it."]
        )
    lasts = {each.name: f" ({each.text})" for each in status.daily}
    stock = (f"{name} {count}{lasts.get(name, '')}" for name, count in status.supplies.items())
    say_labelled("Stock", [", ".join(stock)])
    if road := status.journey:
        say_labelled("Road", [*road.lines, road.leg and f"Next: {road.leg}"])
    say_labelled("Haul", [", ".join(loot.name for loot in status.haul)])
    say_labelled(
        "Timers", (f"{each.name}: {each.time_text}{' (DM only)' * each.secret}" for each in status.timers)
    )
    say_labelled("Tasks", map(job_text, status.jobs))
    say_labelled(sentence(plural(words.patrol)), map(_patrol, status.patrols), "danger")
    if fight := status.fight:
        so_far = f"{counted(fight.rounds, 'combat round')}, {fight.fallen} down"
        say_labelled("Fight", [so_far, initiative_text(fight.initiative)], "danger")
    here = [hazard for hazard in status.hazards if hazard.here and not status.rooms]
    say_labelled(
        "Here", (f"{each.name}: {each.status}{', not found' * (not each.known)}" for each in here), "secret"
    )
    say_labelled("Secret", [status.secret], "secret")
    say_labelled(
        "House",
        [
            ", ".join(
                ["safe place"] * status.safe
                + [name for name, on in status.levers.items() if on and status.game.threat]
            )
        ],
    )
    for group in status.groups:
        where = (
            f", {group.whereabouts}"
            if status.rooms
            else f", at {group.place.replace('-', ' ')}" * bool(group.place)
        )
        cautious = distance(group.cautious_feet, words)
        strides = f"{cautious} {with_article(words.round)}"
        if status.game.paces:
            strides = f"a move is {distance(group.move_feet, words)}, cautious {cautious}"
        say(f"\n{group.name}: {distance(group.feet, words)} in{where}; {strides}", "title")
        members = [_character(each) for each in status.characters if each.group == group.name]
        say_table(members, headed=False, indent="  ")
    say()
    hindered: dict[tuple[str, str], list[str]] = {}
    for character in status.characters:
        if character.penalties:
            hindered.setdefault((character.light, "; ".join(character.penalties)), []).append(character.name)
    for (level, penalties), names in hindered.items():
        say_labelled(sentence(level), [f"{joined(names)}: {penalties}"])
    for card in status.rooms:
        if card.groups:
            show_room(card)
    situation.show_next(session, status)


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
    text = ", ".join([f"{patrol.id}. {patrol.text}", *(note for note, on in notes if on)])
    morale = "" if patrol.morale is None else f"morale {patrol.morale}"
    return "; ".join(filter(None, (text, patrol.surprise, patrol.reaction, morale, patrol.stats)))


def _character(character: DmCharacter) -> tuple[str, ...]:
    role = ", ".join(filter(None, (character.role, "left out" * character.left_out)))
    return character.name, role, character.light_text


def show_players(status: "PlayerStatus") -> None:
    from tenfoot.views import post

    say(f"{status.location} · {status.clock.round_name} · {status.clock.day_and_time}", "title")
    owed = [f"Rolls owed: {status.pending.title}.", *post.owed(status.pending)] if status.pending else []
    for text in filter(None, (*post.standing(status), _last_roll(status.pile), *owed)):
        say(text, wrap=True)
    for room in status.rooms:
        say(": ".join(filter(None, (room.known_as, room.say))), "aloud", wrap=True)
    if status.cue:
        say(f"“{status.cue}”", "aloud", wrap=True)
