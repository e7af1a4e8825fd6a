"""Under another game, nothing that is bundled or that Tenfoot writes speaks 5e."""

import re

import pytest

from tenfoot import Expedition, load_location, load_party
from tenfoot import commands as c
from tenfoot.views.sheets import location_page, reference_page
from tests.games.keep import keep
from tests.playing import faces, log_text, place, play, players_data, refusal

PLACES = ["orc-shrine", "bell-foundry", "overland-trek"]
SKILLS = r"Perception|Stealth|exhaustion|piercing|d\d+\+\d+[,.] (?:or|Sees|Twice|Bold|Stands|Mounted|and)"
FOREIGN = {"bx": rf"{SKILLS}|\bDC\b|dvantage|Constitution|Wisdom|\+\d for", "shadowdark": SKILLS}


def begin(name, game):
    return Expedition.new(load_location(name, game=game), load_party("sample"), seed=1)


@pytest.mark.parametrize("name", PLACES)
@pytest.mark.parametrize("game", FOREIGN)
def test_the_printed_dungeon_and_reference(name, game):
    location = load_location(name, game=game)
    rules = begin(name, game).game.setting.rules
    pages = [*map(location_page, (location, *location.linked.values())), reference_page(rules, location)]
    assert re.findall(FOREIGN[game], "".join(pages)) == []


def test_the_shrine_keeps_its_5e_lines_under_5e():
    assert re.findall(FOREIGN["bx"], location_page(load_location("orc-shrine"))).count("+5 for") == 6


def test_a_creature_has_its_games_line_wherever_it_is_met():
    location = place("""
game: bx
stats_in: {B/X: {Giant Rat: ML 9}, shadowdark: {giant rat: level 1, bat: level 0}}
patrols: {rats: {creature: giant rat, stats: 7 hp}}
hazards: {Nest: {kind: ambush, where: 1, creature: giant rat}}
rooms:
  - occupants: [{creature: giant rat}, {creature: bat, stats: DC 12}]
    name: Cellar
    exits: [{to: 2, door: shut, trap: {name: Flap, creature: giant rat}}]
    treasure: [{name: Cheese, container: Box, trap: {name: Lid, creature: giant rat}}]
  - name: Stair
""")
    room = location.rooms[0]
    rats = location.patrols["rats"], location.hazards["nest"], room.exits[0].trap, room.treasure[0].trap
    assert [each.stats for each in (*rats, *room.occupants)] == [*["ML 9"] * 5, "DC 12"]


def test_the_shrines_orcs_have_bx_morale_and_players_never_see_it():
    game = begin("orc-shrine", "bx")
    assert play(game, c.AddPatrol(feet=0)).patrols[0].morale == 6
    assert "HD" not in players_data(game)


@pytest.mark.parametrize(
    ("game", "offer", "told"),
    [
        ("5e", "Constitution DC 11", "must save with Constitution, DC 11, or gain a level of exhaustion."),
        ("shadowdark", "Constitution DC 12", "must save with Constitution, DC 12, or stop for the day."),
        ("bx", "rest for a day afterwards", "Odo and Isa must rest for a day afterwards."),
    ],
)
def test_a_forced_march_and_no_lever_that_nobody_pulled(game, offer, told):
    trek = begin("overland-trek", game)
    assert not any(trek.status().levers.values())
    view = play(trek, c.SetSafe(True), c.Travel(), c.Travel())
    assert view.journey.forced == f"a forced march: {offer}"
    play(trek, c.Travel())
    assert told in log_text(trek)


def test_real_dice_are_asked_for_in_the_games_words():
    game = keep("bx", safe=False)
    assert play(game, c.Turn(), c.Threat()).pending.title == "Roll 1d6 for the wandering monster check"
    assert play(game, faces(1)).pending.title == "Roll 2d6 x 10 for the encounter’s distance"


def test_the_story_has_one_way_to_walk_and_a_side_that_rolls_initiative():
    game = keep("bx", dice="auto")
    story = repr(play(game, c.Turn(to="5"), c.FightStart(no_patrol=True)).story)
    assert "They go to" in story and "Initiative: the party " in story


@pytest.mark.parametrize("game", FOREIGN)
def test_refusals_use_the_games_words(game):
    played = keep(game, dice="auto")
    said = [refusal(played, c.FightStart(patrol=3)), refusal(played, c.AddPatrol("ogre"))]
    play(played, c.Threat(), c.AddPatrol())
    said += [refusal(played, c.FightStart(patrol=3)), refusal(played, c.Threat())]
    assert re.findall("threat|patrol", " ".join(said), re.I) == []
