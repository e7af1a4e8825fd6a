"""Two games that differ only in secrets look the same to the players."""

import pytest
from msgspec.structs import replace

from tenfoot import Hazard, Refused
from tenfoot import commands as c
from tenfoot.files import bundled_locations
from tests.playing import RandomPlayer, hits, place, play, players_data, start, task, totals
from tests.rules.unkeyed import SHRINE

EVENING = (
    c.Light("Odo"),
    c.Turn(moves=1, scout=("Wren",), to="Crypt"),
    c.Check("perception", dc=10),
    c.Roll("1d20", public=True),
    task("Odo", "listen"),
    task("Wren", "search-spot"),
    task("all", "check-for-traps"),
    *[c.Turn()] * 9,
    c.Turn(moves=3),
)
POOL = "steps: [{pool: d6, min_dice: 3, by_count: {1+: {threat: +1}}}]"

SECRETS = {
    "a note": [c.Note("The idol is a fake.")],
    "a reason": [c.SetPaths(2, reason="the roof fell in")],
    "an alarm": [c.Alarm("Gong", after=90)],
    "a secret timer": [c.Timer("Curse", 90, secret=True)],
    "a secret roll": [c.Roll("1d20")],
    "a secret roll made again": [c.Roll("1d20"), c.Reroll(), c.Undo()],
    "a secret check": [c.Check("perception", dc=10, by="ear", secret=True)],
    "a door that is missed": [c.AddHazard(Hazard("Panel", "secret-door", dc=99), 25)],
    "a trap that is missed": [c.AddHazard(Hazard("Glyph", dc=99, avoid_dc=0, where="Crypt"))],
    "an ambush not heard": [c.AddHazard(Hazard("Den", "ambush", dc=99, where="Cave", creature="ghoul"))],
    "a landmark that is missed": [c.AddHazard(Hazard("Fork", "landmark", dc=99), 60)],
    "a drop that is avoided": [c.AddHazard(Hazard("Drop", "unseen"), 10)],
    "a patrol far off": [c.AddPatrol("ghoul", "1d6", 900)],
    "a patrol dismissed": [c.AddPatrol("ghoul", "1d6", 30), c.ChangePatrol(held=True), c.DismissPatrol()],
    "a garrison": [c.SetLever("garrison")],
}


def assert_alike(one, other, commands):
    assert players_data(one) == players_data(other)
    for command in commands:
        one.do(command)
        other.do(command)
        assert players_data(one) == players_data(other), command


@pytest.mark.parametrize("secret", SECRETS)
def test_secrets_change_nothing_for_players(secret):
    plain, other = start(place(POOL), dice="auto"), start(place(POOL), dice="auto")
    play(other, *SECRETS[secret])
    assert other.log() != plain.log()
    assert_alike(plain, other, EVENING)


def test_the_locations_secret_and_its_notes_change_nothing_for_players():
    def game(words):
        return start(place(f"secret: {words}\nsteps: [{{note: {words}, threat: +1}}]"), dice="auto")

    assert_alike(game("Orcs"), game("Flooding"), EVENING)


def test_a_dc_that_changes_no_outcome_is_not_told():
    def game(dc):
        steps = f"steps: [{{group_check: stealth, dc: {dc}}}]\nlight: bright"
        return start(place(f"{steps}\nhazards: {{Pit: {{dc: {dc}, at_feet: 10}}}}"))

    answers = totals(Wren=15), totals(Brann=15, Odo=2, Isa=2), totals(Wren=15)
    assert_alike(game(10), game(13), [c.Turn(moves=1), *answers, task("Wren", "disable-trap")])


def test_hidden_threat_gives_away_nothing_not_even_the_number_of_dice():
    hidden = replace(SHRINE, threat=replace(SHRINE.threat, show="hidden"))
    low, high = start(hidden, dice="auto"), start(hidden, dice="auto", threat=30)
    assert_alike(low, high, [command for command in EVENING if not isinstance(command, c.Light)])
    assert high.status().patrols


def test_an_unexplained_pile_gives_no_word_of_what_it_means():
    def game(meaning):
        steps = f"steps: [{{pool: d6, min_dice: 3, by_count: {{1+: {{say: {meaning}, threat: +1}}}}}}]"
        setup = f"threat: {{name: {meaning}, show: unexplained}}\nwords: {{threat: {meaning}}}"
        return start(place(f"{steps}\n{setup}\ncues: {{1: {meaning}}}"), dice="auto")

    assert_alike(game("fire"), game("flood"), EVENING)


def test_what_was_hidden_stays_out_of_the_log_once_threat_is_shown():
    one, other = start(), start()
    play(one, c.SetShow("hidden"), c.SetThreat(9), c.SetThreat(2), c.SetShow("named"))
    play(other, c.SetShow("hidden"), c.SetThreat(2), c.SetShow("named"))
    assert players_data(one) == players_data(other)


def test_hidden_torch_time_is_nowhere_in_the_players_data():
    one, other = start(), start()
    play(one, c.SetTorchTime("hidden"), c.Light("Odo", seconds_left=37 * 60))
    play(other, c.SetTorchTime("hidden"), c.Light("Odo"), c.SetLightTime(6 * 60))
    assert_alike(one, other, [c.TendLight("douse"), c.TendLight("relight"), c.Turn(), c.Turn()])
    assert "37" not in players_data(one)


def test_players_are_not_shown_a_roll_that_only_the_dm_owes():
    game = start("orc-shrine", threat=2)
    play(game, c.Threat(), hits(2))
    assert (game.status().pending.kind, game.player_status().pending) == ("roll", None)


def test_a_secret_search_never_waits_on_a_players_dice():
    empty, stocked = start(), start()
    stocked.do(c.AddHazard(Hazard("Panel", "secret-door", dc=99)))
    assert_alike(empty, stocked, [c.SetDice("auto", "DM"), task("Wren", "search-spot")])


@pytest.mark.parametrize("location", bundled_locations())
def test_secrets_slipped_into_random_play_change_nothing_for_players(location):
    plain, other = start(location, dice="auto"), start(location, dice="auto")
    player, far_away = RandomPlayer(location), Hazard("Oubliette", where="Nowhere")
    play(other, c.AddHazard(far_away), c.Alarm("Doom", after=300 * 86400))
    for _ in range(80):
        command = player.command(plain)
        # In the light, a patrol that is here is seen again at the next command, even at a note.
        if isinstance(command, c.Undo | c.Redo | c.Reroll) or getattr(command, "seen", None) is False:
            continue
        try:
            plain.do(command)
        except Refused:
            continue
        play(other, command, c.Note("A secret.", reason="another"))
        assert players_data(plain) == players_data(other), command


MISSED = [
    Hazard("Panel", "secret-door", dc=99),
    Hazard("Glyph", dc=99, avoid_dc=0),
    Hazard("Den", "ambush", dc=99, creature="ghoul"),
]


@pytest.mark.parametrize("hidden", [MISSED[:1], MISSED[1:2], MISSED[2:], MISSED])
@pytest.mark.parametrize("name", ["listen", "search-spot", "search-room", "check-for-traps"])
def test_a_search_asks_for_the_same_real_dice_whatever_is_hidden(name, hidden):
    def asked(hazards):
        game, questions = start(), []
        play(game, *map(c.AddHazard, hazards), task("all", name, seconds=60))
        while pending := game.game.pending:
            questions.append((pending.asked.question.skill, list(pending.asked.owed), players_data(game)))
            game.do(totals(**dict.fromkeys(pending.asked.owed, 10)))
        return questions, players_data(game)

    questions, seen = asked([])
    assert len(questions) == (0 if name == "listen" else 4)
    assert asked(hidden) == (questions, seen)


def test_hurrying_past_a_landmark_never_pauses_for_real_dice():
    empty, stocked = start(), start()
    stocked.do(c.AddHazard(Hazard("Fork", "landmark", dc=99), 60))
    assert_alike(empty, stocked, [c.Turn(moves=4)])
