"""The story on the screens, and the recap and journal that are made from it."""

import msgspec
import pytest
from msgspec.structs import replace

from tenfoot import Character, Do, Expedition, posting
from tenfoot import commands as c
from tenfoot.model.events import HazardChanged
from tenfoot.model.levels import Levels
from tenfoot.model.location import Words
from tenfoot.model.passages import fitting
from tenfoot.views import post
from tenfoot.views.narration import narrate
from tenfoot.views.prose import tell
from tenfoot.views.story import RECENT_LINES, RECENT_PASSAGES, recent_story
from tenfoot.views.wording import plural
from tests.playing import BRANN, FOUR, faces, place, play, start
from tests.post import barrow

POOL = "procedure: orc-shrine"


def told(story):
    return [(each.name, [(part.kind, part.text) for part in each.paragraphs]) for each in story]


def text_of(story):
    return " ".join(part.text for each in story for part in each.paragraphs)


@pytest.mark.parametrize(("moves", "words"), [(5, "They hurry 150 ft"), (10, "They run 300 ft")])
def test_they_are_said_to_run_only_at_the_running_pace(moves, words):
    assert words in text_of(play(start(place(POOL), [BRANN]), c.Turn(moves=moves), faces(2)).story)


def test_haste_and_its_threat_are_one_sentence_and_the_dice_are_in_the_rolls():
    game = start(place(POOL), [BRANN])
    story = play(game, c.Turn(moves=3), faces(2), c.Threat(), faces(1, 2)).story
    assert story[0].paragraphs[0].text.endswith("They hurry 90 ft, and threat climbs to 2.")
    assert told(story[1:]) == [("Minute 2", [("told", "The dice show no sixes.")])]
    assert [each.now for each in story] == [False, True]
    assert [line.text for line in story[1].rolls] == ["No sixes on 2d6: 1 2."]


def test_quiet_rounds_are_one_line():
    game = start(characters=[BRANN])
    story = play(game, *[c.Turn(moves=1)] * 5).story
    assert told(story[1:]) == [("Minutes 2 to 5", [("told", "They go 120 ft. All is quiet.")])]


def test_an_unseen_patrol_is_the_dms_secret():
    game = start(place(POOL), dice="auto")
    status = play(game, c.AddPatrol(number="4", feet=600, direction="behind"))
    assert told(status.story)[0][1][-1] == ("secret", "Four orcs are coming, 600 ft off, behind.")
    assert "orc" not in text_of(game.player_status().story)


def test_a_found_trap_does_not_read_as_sprung(tmp_path):
    journal = posting.journal(barrow.evening(barrow.load(tmp_path)), "text", for_dm=True)
    assert "Wren spots the blade.\n\nDM only: Not sprung. If it is: Z2d6 slashing." in journal


@pytest.mark.parametrize(
    "change",
    [
        c.SetShow("hidden"),
        c.SetTorchTime("hidden"),
        c.Revise(place(f"{POOL}\nwords: {{threat: dread}}")),
        c.Revise(place(POOL, name="Other Halls")),
        c.Join(Character("Fen")),
    ],
    ids=["threat hidden", "torches hidden", "new words", "new name", "newcomer"],
)
def test_what_was_told_already_is_told_afresh_after_a_change(change, tmp_path):
    game = start(place(POOL), path=tmp_path / "game.tenfoot", dice="auto")
    search = tuple(Do(each.name, "search-room", area=1600) for each in FOUR)
    play(game, c.Light("Brann", seconds_left=330), c.Turn(moves=3), c.Turn(do=search), c.Turn())

    def retold(it):
        return it.status().story[0], it.player_status().story, it.player_status().log

    before = retold(game)
    game.do(change)
    with Expedition.open(game.save.path) as afresh:
        assert before != retold(game) == retold(afresh)


def test_the_story_reads_only_the_end_of_a_long_log():
    game = start()
    play(game, *[c.Note(f"Note {number}.") if number % 2 else c.Turn() for number in range(200)])
    events = game.newest_events()
    assert len(recent_story(game.game, tell(game.game, events, player=False))) == RECENT_PASSAGES
    assert len(game.events()) - len(list(events)) == RECENT_LINES + 1


def test_secrets_do_not_push_the_players_story_out():
    plain, secretive = start(), start()
    for game in (plain, secretive):
        play(game, c.Turn(moves=1), c.Turn(), c.Turn())
    play(secretive, *[c.Note("A mimic")] * 2 * RECENT_LINES)
    assert plain.player_status().story == secretive.player_status().story != []


def test_the_journal_tells_rooms_finds_encounters_levels_and_days(tmp_path):
    recap = posting.journal(barrow.evening(barrow.load(tmp_path)))
    start = 0
    for words in (
        "**The Barrow**",
        "> Roots hang through the roof.",
        "**Minute 3.** They creep to a long hall.\n> Something small is snoring.",
        "Wren spots the blade. A goblin is here, asleep.",
        "**Minutes 5 to 7.** They keep at it. All is quiet.",
        "Odo finds a bundle.",
        "**The Crypt**\n\n**Turn 1.** They enter The Crypt.\n> Water drips.",
        "They are away for 2 days.\n\n**Day 3**",
    ):
        start = recap.index(words, start)
    assert "Perception" not in recap


def test_a_long_recap_has_a_passage_for_each_room(tmp_path):
    (recap,) = posting.post(barrow.evening(barrow.load(tmp_path)), "text").messages
    assert "Minutes 3 to 9. They creep to a long hall.\n“Something small is snoring.”" in recap
    assert "Odo finds a bundle. The party takes a bundle." in recap
    assert "Turn 1. They enter The Crypt.\n“Water drips.”" in recap


def test_an_encounter_is_one_sentence_and_those_that_end_alike_are_told_together():
    game = start(place(POOL), dice="auto")
    play(game, c.SetSafe(True), c.Light("Brann"))
    for numbers in ("22", "3", "5"):
        play(game, *[c.AddPatrol(number=number, feet=30) for number in numbers], c.Turn())
        play(game, c.Talk(convinced=True), *[c.Turn()] * 4)
    (recap,) = posting.post(game).messages
    assert (
        "Four orcs reach the party, then accept the story and move on. So do three orcs and five orcs."
        in recap
    )
    assert "Two orcs" not in recap


def test_dungeons_that_differ_in_what_was_not_seen_give_players_the_same_bytes(tmp_path):
    other = barrow.UPPER.replace("Z", "Y").replace("      - {name: Yring, dc: 30}\n", "")
    seen = []
    for upper, lower in ((barrow.UPPER, barrow.LOWER), (other, barrow.LOWER.replace("wight", "rat"))):
        game = barrow.evening(barrow.load(tmp_path, upper, lower))
        story = recent_story(
            game.game, tell(game.game, game.newest_events(), player=True), passages=99, lines=999
        )
        seen.append([msgspec.json.encode(story).decode(), *posting.post(game, rolls=True).messages])
        seen[-1].append(posting.journal(game, rolls=True))
    assert seen[0] == seen[1]
    assert "Z" not in "".join(seen[0])


def test_a_post_or_a_journal_decodes_no_level_that_was_not_visited(tmp_path):
    played = start(barrow.load(tmp_path), dice="auto")
    game, status = played.game, played.player_status()
    unvisited = dict.fromkeys(game.setting.locations, lambda: pytest.fail("A level was decoded."))
    levels = Levels(unvisited | {game.state.here: lambda: played.game.location})
    game = replace(game, setting=replace(game.setting, locations=levels))
    assert len(levels) == 2
    assert post.recap(post.Mark(), 1, game, played.save.log(), status)[0].news
    assert post.journal(game, played.events(), status, for_dm=True)[0].text == "The Barrow: the DM’s journal"


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("swarm of rats", "swarms of rats"),
        ("Wolf", "Wolves"),
        ("lizardfolk", "lizardfolk"),
        ("human", "humans"),
    ],
)
def test_plurals(one, many):
    assert plural(one) == many


@pytest.mark.parametrize(
    ("door", "state", "name"),
    [
        ("Door 13", "stuck", "stuck door 13"),
        ("Door 13", "locked", "the lock on door 13"),
        ("The iron door", "stuck", "the stuck iron door"),
        ("Secret panel", "secret", "the secret panel"),
    ],
)
def test_a_door_is_named_as_one_would_say_it(door, state, name):
    hazard = fitting("key", door, state)[1]
    event = HazardChanged("opened", hazard.name, hazard.known_as, hazard.kind, "Odo")
    assert narrate(event, Words()) == f"Odo opens {name}."


def test_two_cautious_moves_are_not_told_as_a_hurry():
    game = start(place(), [BRANN])
    story = play(game, c.Light("Brann"), c.Turn(gait="cautious")).story
    assert "They go 60 ft" in text_of(story)


def test_a_short_walk_is_told_in_feet_where_distances_are_in_miles():
    game = start(place("procedure: overland-trek\nrooms: {1: {exits: [2]}, 2: Hut}"), [BRANN], dice="auto")
    play(game, c.Turn(to="2", moves=1))
    assert any("goes 30 ft to 2 Hut" in line.text for line in game.log())


def test_a_long_recap_tells_how_far_they_went_where_they_came_to_no_room():
    game = start()
    play(game, c.Light("Brann"), *[c.Turn(feet=25)] * 12)
    (recap,) = posting.post(game, "text").messages
    assert "Minutes 1 to 10. " in recap
    assert "They go 250 ft." in recap
