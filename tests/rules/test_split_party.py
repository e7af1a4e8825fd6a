"""A split party: what its groups share, and who is named for what they do."""

from msgspec.structs import replace

from tenfoot import Do, posting, staging
from tenfoot import commands as c
from tenfoot.model.drafts import TakeInHand
from tenfoot.model.events import TreasureChanged
from tenfoot.model.orders import March
from tenfoot.views.play.screen import play_view
from tests.playing import happened, play
from tests.rules.dungeons import barrow


def searching(*names):
    return c.Turn(do=tuple(Do(name, "search-room") for name in names))


def two_groups_in_the_hall():
    """It is 800 sq ft, so one searcher takes 20 minutes."""
    game = barrow(dice="auto")
    play(game, c.PlaceGroup("2"), c.Split(("Odo", "Isa")))
    return game


def test_groups_in_one_room_share_its_search():
    game = two_groups_in_the_hall()
    (job,) = play(game, searching("Wren"), searching("Odo")).jobs
    assert (list(job.who), job.seconds_left) == (["Wren", "Odo"], 9 * 60)
    assert not play(game, *[c.Turn()] * 9).jobs
    assert [it.names for it in happened(game, TreasureChanged)].count(("A bundle",)) == 1


def test_a_shared_search_goes_on_when_one_group_is_called_away():
    game = two_groups_in_the_hall()
    (job,) = play(game, searching("Wren", "Odo"), c.PlaceGroup("1", "Wren")).jobs
    assert (list(job.who), job.active, job.seconds_left) == (["Odo"], True, 18 * 60)


def test_groups_in_two_rooms_search_apart():
    game = two_groups_in_the_hall()
    assert len(play(game, c.PlaceGroup("1", "Odo"), searching("Wren", "Odo")).jobs) == 2


CAVES = """
rooms:
  - {number: 1, exits: [{to: 2, feet: 20}, {to: 3, feet: 40, door: locked}, {to: 4, feet: 50}]}
  - number: 2
    known_as: A den
    treasure: [{name: Idol, plain_sight: true, note: It is cursed.}]
    occupants: [{creature: chief}, {creature: kobold, number: 2, name: Nip and Tuck, flees_at: 1/2}]
  - {number: 3}
  - {number: 4, known_as: A shaft}
"""


def caves(*commands):
    """Wren and Brann have the torch, and have met those in the den. Odo and Isa are in the dark."""
    game = barrow(CAVES, dice="auto")
    play(game, c.Split(("Odo",)), c.Split(("Isa",), "Group 2"), c.Turn(to="2", moves=1), *commands)
    return game


def story(game):
    return " ".join(part.text for each in game.player_status().story for part in each.paragraphs)


def screen(game):
    return play_view(game.game, game.status(), *staging.draft(game), [])


def test_the_story_names_who_did_what():
    game = caves(
        c.Take(), c.FightStart(), c.FightEnd(), c.Turn(groups={"Group 2": March(to="3")}), c.Rejoin()
    )
    told = story(game)
    for sentence in (
        "Odo splits off. Isa joins Odo. Wren and Brann creep to a den. Wren finds the idol.",
        "Wren takes the idol. A fight begins for Wren and Brann.",
        "Odo finds the way barred by the lock.",
        "Odo and Isa rejoin Wren and Brann.",
    ):
        assert sentence in told
    assert "Group 2" not in told
    assert "party" not in told.lower()


def test_a_patrol_reaches_those_whom_it_meets():
    game = caves(c.Light("Odo"), c.AddPatrol("rat", number="3", feet=0, group="Group 2"))
    assert "Three rats reach Odo and Isa." in story(game)


def test_when_every_group_waits_none_is_singled_out():
    assert story(caves(c.DismissPatrol("all"), c.Turn(), c.Turn())).endswith("They wait.")


def test_a_long_recap_keeps_a_group_that_goes_off_in_the_dark():
    away = c.Turn(groups={"Group 2": March(to="4", moves=5)})
    game = caves(c.DismissPatrol("all"), away, *[c.Turn()] * 12)
    assert "Odo and Isa go 50 ft." in "".join(posting.post(game, "text").messages)


def test_a_fight_shows_the_room_of_the_group_that_is_in_it():
    game = caves()
    staging.stage(game, TakeInHand("Group 2"))
    play(game, c.FightStart())
    assert (screen(game).group, screen(game).room.number) == ("Party", "2")
    staging.stage(game, TakeInHand("Group 2"))
    assert screen(game).room.number == "1"


def test_a_group_with_no_light_is_told_so_while_another_has_the_torch():
    game = caves()
    assert "in the dark" not in screen(game).advice
    staging.stage(game, TakeInHand("Group 2"))
    assert "in the dark" in screen(game).advice


def test_a_card_hides_from_everyone_in_its_room_and_from_nobody_else():
    game = caves(c.AddPatrol("rat", number="3", feet=0, group="Group 2"))
    (hide,) = (act for card in screen(game).cards if "chief" in card.title for act in card.acts[2:3])
    play(game, replace(hide.command, dc=0))
    assert [it.creature for it in game.status().patrols if not it.calm] == ["rat"]


def test_a_name_for_two_is_not_given_to_the_one_who_is_left():
    game = caves(c.FightStart())
    kobolds = next(it.id for it in game.status().patrols if it.creature == "kobold")
    told = play(game, c.FightDown(patrol=kobolds)).story[-1].paragraphs[-1].text
    assert told.endswith("A kobold breaks off and flees for help.")


def test_undo_names_a_take_without_its_note_and_the_end_of_a_fight():
    game = caves()
    assert play(game, c.Take()).undo == "“Wren takes the idol”"
    assert play(game, c.FightStart(), c.FightEnd(fought=True)).undo == "the end of the fight"


def test_a_numbered_group_goes_by_its_number_alone():
    game = two_groups_in_the_hall()
    play(game, c.PlaceGroup("3", "2"))
    assert [group.place for group in game.game.state.groups.values()] == ["room-2", "room-3"]


def test_those_who_come_into_a_room_are_named():
    game = two_groups_in_the_hall()
    play(game, c.PlaceGroup("3", "Odo"))
    assert any(line.text.startswith("Odo and Isa come into 3") for line in game.log())
