"""Play by post: a recap since the last one, the DM's notes on it, and the journal.

A recap is made only from the players' log and the players' view, so it can hold no secret.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from sys import maxsize

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model.events import Logged
from tenfoot.model.game import Game
from tenfoot.model.levels import name_of
from tenfoot.model.state import visited
from tenfoot.rules.answers import wanted
from tenfoot.views import shared
from tenfoot.views.log import Line, told_to_players
from tenfoot.views.player import PlayerLight, PlayerPending, PlayerStatus
from tenfoot.views.post_markup import Block
from tenfoot.views.prose import Told, tell
from tenfoot.views.rounds import Stretch
from tenfoot.views.story import Passage, recap_story, whole_story
from tenfoot.views.wording import counted, joined, round_name, sentence, within

UNSETTLED = maxsize
"""In place of an entry, for what a step has told so far while it waits for dice."""

History = Iterable[tuple[int, Logged]]
"""The standing events, newest first, each with its entry in the save."""


class Mark(Struct, frozen=True):
    """What players have been told, by entry, as far as one `entry`."""

    entry: int = 0
    told: tuple[tuple[int, Told], ...] = ()


class Recap(Struct, frozen=True):
    """`withdrawn` was posted and then undone. `closing` says where things stand, and who owes a roll."""

    title: str
    withdrawn: list[Block]
    news: list[Block]
    closing: list[Block]

    def blocks(self, rolls: bool) -> list[Block]:
        return shown([Block("title", self.title), *self.withdrawn, *self.news, *self.closing], rolls)


def shown(blocks: list[Block], rolls: bool) -> list[Block]:
    return [block for block in blocks if rolls or not block.roll]


def _since(entry: int, game: Game, history: History) -> tuple[list[tuple[int, Logged]], int]:
    """The events after an entry, oldest first, and the last entry before them that still stands."""
    later, standing = [], 0
    for number, logged in history:
        if number <= entry:
            standing = number
            break
        later.append((number, logged))
    waiting = game.pending.events if game.pending else ()
    return [*reversed(later), *((UNSETTLED, logged) for logged in waiting)], standing


def recap(mark: Mark, entry: int, game: Game, history: History, status: PlayerStatus) -> tuple[Recap, Mark]:
    """The post that brings players from `mark` up to `entry`, and the mark that it leaves.

    What was undone and then came out the same is neither withdrawn nor told again.
    """
    events, standing = _since(mark.entry, game, history)
    fresh = [(number, told) for number, logged in events for told in tell(game, [logged], player=True)]
    kept = [pair for pair in mark.told if pair[0] <= standing]
    doubted, now = [told for _, told in mark.told[len(kept) :]], [told for _, told in fresh]
    withdrawn = [_taken_back(told, game) for told in _less(doubted, now)]
    if withdrawn:
        only_rolls = all(block.roll for block in withdrawn)
        withdrawn.insert(0, Block("heading", "Correction: this is taken back", roll=only_rolls))
    news = list(story_blocks(recap_story(_less(now, doubted)), status.location))
    posted = [(number, Told(told.line, told.weight, told.prose)) for number, told in fresh]
    return Recap(status.location, withdrawn, news, closing(status)), Mark(entry, (*kept, *posted))


def _less(lines: list[Told], others: list[Told]) -> Iterator[Told]:
    matches = Counter((told.line.seconds, told.line.text) for told in others)
    for told in lines:
        matches[key := (told.line.seconds, told.line.text)] -= 1
        if matches[key] < 0:
            yield told


def _taken_back(told: Told, game: Game) -> Block:
    line, roll = told.line, told.weight in ("routine", "detail")
    name = line.round_name or round_name(line.round, game.location.words.round)
    return Block("item", f"{name}: {line.text if roll else sentence(told.prose or line.text)}", roll=roll)


def story_blocks(story: Iterable[Passage], place: str) -> Iterator[Block]:
    """A heading marks each new day, and each location other than the `place` that the title names."""
    day = 1
    for passage in story:
        changes = [f"Day {passage.day}"] * (passage.day != day) + [passage.place] * (passage.place != place)
        if changes:
            yield Block("heading", ": ".join(changes))
        day, place, lead = passage.day, passage.place, passage.name
        if not passage.paragraphs or passage.paragraphs[0].kind == "aloud":
            yield Block("prose", "", lead, roll=not passage.paragraphs)
            lead = ""
        for each in passage.paragraphs:
            text = f"DM only: {each.text}" if each.kind == "secret" else each.text
            yield Block("quote" if each.kind == "aloud" else "prose", text, lead)
            lead = ""
        yield from (replace(_block(line), roll=True) for line in _not_in(passage))


def _not_in(passage: Passage) -> Iterator[Line]:
    """Its lines, without those that its paragraphs have word for word."""
    told = " ".join(each.text for each in passage.paragraphs)
    return (line for line in passage.rolls if line.text not in told)


def log_blocks(log: Iterable[Stretch]) -> list[Block]:
    return [block for each in log for block in (Block("heading", each.title), *map(_block, each.lines))]


def _block(line: Line) -> Block:
    return Block("aloud" if line.aloud else "item", f"DM only: {line.text}" if line.secret else line.text)


def closing(status: PlayerStatus) -> list[Block]:
    day = f"day {status.day}, " if status.day > 1 else ""
    blocks = [Block("heading", f"Now: {status.clock.round_name}, {day}{status.clock.time_of_day}")]
    blocks += [Block("item", text) for text in standing(status)]
    if status.pending:
        blocks.append(Block("heading", f"Rolls owed: {status.pending.title}"))
        blocks += [Block("item", text) for text in owed(status.pending)]
    return blocks


def standing(status: PlayerStatus) -> Iterator[str]:
    """Where things stand, as players know it."""
    if places := [within(room.known_as) for room in status.rooms if room.groups and room.known_as]:
        yield f"Where: {joined(places)}."
    if status.journey:
        yield f"The road: {status.journey.lines[0]}."
    yield from (f"{sentence(each.name)}: {each.count}, {each.text}." for each in status.daily)
    if status.threat is not None:
        name, word = status.threat_name, status.threat_word or "the pile stands at"
        own_name = name and name.casefold() != word.casefold()
        yield f"{f'{name}: {word}' if own_name else sentence(word)} {status.threat}."
    if status.rest:
        yield status.rest
    if lit := [light_text(light) for light in status.lights if light.lit]:
        yield f"Light: {', '.join(lit)}."
    for level, words in (("dim", "In dim light"), ("dark", "In the dark")):
        if names := [character.name for character in status.characters if character.light == level]:
            yield f"{words}: {joined(names)}."
    yield from (f"{timer.name}: {timer.time_text} left." for timer in status.timers)
    yield from (f"{shared.job_text(job)}." for job in status.jobs)
    yield from (f"{sentence(patrol.text)}{', fleeing' * patrol.fleeing}." for patrol in status.patrols)
    if status.fight:
        yield f"A fight is on, after {counted(status.fight.rounds, 'combat round')}."
        if status.fight.initiative:
            yield f"Initiative: {shared.initiative_text(status.fight.initiative)}."
    yield from (f"Goal: {shared.goal_text(goal)}." for goal in status.goals if not goal.complete)


def owed(pending: PlayerPending) -> Iterator[str]:
    for roller in pending.rollers:
        yield f"{roller.name} rolls {pending.dice or die_owed(roller)}."
    if pending.rolled:
        yield already_in(pending.rolled)


def already_in(rolled: list[shared.RolledView]) -> str:
    totals = [f"{roll.name} {'fails' if roll.total is None else roll.total}" for roll in rolled]
    return f"Already in: {', '.join(totals)}."


def die_owed(roller: shared.RollerView) -> str:
    """`d20+2 (advantage: Wren’s Expertise)`."""
    return roller.dice + (f" ({roller.why})" if roller.why else "")


def light_text(light: PlayerLight) -> str:
    return f"{light.name} ({light.time_text})" if light.time_text else light.name


def dm_notes(mark: Mark, game: Game, history: History) -> list[Block]:
    """What the recap since `mark` leaves out, or tells only in part."""
    events = [logged for _, logged in _since(mark.entry, game, history)[0]]
    untold = [
        told
        for logged in events
        for told in tell(game, [logged], player=False)
        if told.weight != "routine" and told.line.text != told_to_players(game, logged)
    ]
    notes = [Block("item", f"{told.line.round_name}: {told.line.text}") for told in untold]
    if game.pending:
        notes.append(Block("item", f"Awaited: {wanted(game.pending.asked)}"))
    return notes


def journal(game: Game, events: Iterable[Logged], status: PlayerStatus, for_dm: bool) -> list[Block]:
    """The whole expedition, from `events` oldest first. Only the levels that were visited are named."""
    party = [f"{each.name} ({each.calling})" if each.calling else each.name for each in status.characters]
    places = joined([name_of(game.setting.locations, key) for key in visited(game.setting, game.state)])
    return [
        Block("title", f"{places}: {'the DM’s journal' if for_dm else 'a journal'}"),
        Block("item", f"The party: {joined(party)}."),
        *(Block("item", f"Goal: {shared.goal_text(goal)}.") for goal in status.goals),
        *(Block("item", f"The haul: {joined(haul)}.") for haul in [status.haul] if haul),
        *story_blocks(whole_story(tell(game, events, player=not for_dm)), places),
        *closing(status),
    ]
