"""Each line builds the typed command that it reads as."""

from typing import get_args

import click
import pytest

from tenfoot import Character, Do, Goal, Hazard, March, Meeting, load_location, load_party
from tenfoot import commands as c
from tenfoot.cli import main
from tenfoot.cli.session import Session
from tenfoot.files.maps import load_map
from tenfoot.model.house_rules import LightSource
from tests.cli.running import do, run, said

SPELLINGS = {
    "threat": c.Threat(),
    "turn": c.Turn(),
    "turn --move --difficult": c.Turn(gait="free", difficult=True),
    "turn --cautious --then-threat": c.Turn(gait="cautious", then_threat=True),
    "turn --moves 0 --actions 3 --reckless": c.Turn(moves=0, actions=3, reckless=True),
    "turn --feet '120 ft' --run": c.Turn(feet=120, run=True),
    "turn --scout Wren --scout Isa --watch Odo,Brann": c.Turn(scout=("Wren", "Isa"), watch=("Odo", "Brann")),
    "turn --move --to hall --meet pit@20 --meet a@b": c.Turn(
        gait="free", to="hall", meet=(Meeting("pit", 20), Meeting("a@b"))
    ),
    "turn --do Wren:search-room@vestry=30x40": c.Turn(do=(Do("Wren", "search-room", "vestry", area=1200),)),
    'turn --do Isa:"copy runes"=30s': c.Turn(do=(Do("Isa", "copy runes", seconds=30),)),
    "turn --do Wren,Odo:listen --do all:douse": c.Turn(
        do=(Do("Wren", "listen"), Do("Odo", "listen"), Do("all", "douse"))
    ),
    "turn --move --group A --moves 2 --watch Odo --to hall --group=B --run": c.Turn(
        gait="free", watch=("Odo",), groups={"A": March(moves=2, to="hall"), "B": March(run=True)}
    ),
    "continue --minutes 5": c.Continue(5),
    "travel": c.Travel(),
    "travel the ford --pace fast --scout Wren --difficult": c.Travel("the ford", "fast", True, ("Wren",)),
    "camp": c.Camp(),
    "camp Odo Wren": c.Camp(("Odo", "Wren")),
    "camp --no-watch": c.Camp(()),
    "turn --pace slow": c.Turn(pace="slow"),
    "skip 1 hour 10 minutes": c.Skip(4200),
    "stop Wren --forget --reason bored": c.StopTask("Wren", forget=True, reason="bored"),
    "away 3 days": c.Away(3 * 86400),
    "restock --no": c.Restock(decline=True),
    "table odd smells": c.RollTable("odd smells"),
    "take silver ring --group A": c.Take("silver ring", "A"),
    "haul add A horn": c.ChangeHaul("A horn"),
    "haul remove A horn": c.ChangeHaul("A horn", remove=True),
    "haul find ring --room 2": c.SetTreasure("ring", True, "2"),
    "room 2 --show": c.ShowRoom("2"),
    "room --rename Den --say Dust.": c.WriteRoom(name="Den", say="Dust."),
    "place guardroom --group A": c.PlaceGroup("guardroom", "A"),
    "door vestry door --locked --dc 12": c.SetDoor("vestry door", locked=True, dc=12),
    "map load orc-shrine": c.UseMap(*load_map("orc-shrine")),
    "map place 5,-10 --patrol 2": c.PlacePatrol((5, -10), 2),
    "map trap Wire 5,5 --dc 9": c.MarkHazard(Hazard("Wire", dc=9), (5, 5)),
    "map room 4 5,5": c.MarkRoom((5, 5), "4"),
    "map add-door 5,5 --secret": c.AddDoor((5, 5), secret=True),
    "map note 5,5 A loose stone": c.MarkNote("A loose stone", (5, 5)),
    "map difficult vestry": c.MarkDifficult("vestry"),
    "map wall 0,0 5,0": c.MendWall((0, 0, 5, 0)),
    "map erase wire": c.EraseMark("wire"),
    "map hide vestry": c.ShowArea("vestry", hide=True),
    "map aim Odo": c.AimLight("Odo"),
    "map adopt": c.AdoptPatrols(),
    "undo": c.Undo(),
    "redo": c.Redo(),
    "reroll": c.Reroll(),
    "answer 2, 6 3": c.Answer((2, 6, 3)),
    "answer --hits 0": c.Answer(hits=0),
    "answer Wren=19 'Sir a=b=-1'": c.Answer(totals={"Wren": 19, "Sir a=b": -1}),
    "answer --for Isa 4 17": c.Answer((4, 17), who="Isa"),
    "answer yes": c.Answer(word="yes"),
    "answer --auto": c.Answer(auto=True),
    "ask Stealth --group --dc 12": c.Check("stealth", dc=12, group=True),
    "ask dex Odo Isa --by touch --advantage --bonus -2 --secret": c.Check(
        "dexterity", ("Odo", "Isa"), by="touch", advantage=True, bonus=-2, secret=True
    ),
    "roll 3d6 -3 --about coins --public": c.Roll("3d6 -3", about="coins", public=True),
    "light Brann hooded --left 2h --found": c.Light("Brann", "hooded", 7200, from_stock=False),
    "light Isa glow --bright 20 --lasts 1h": c.Light(
        "Isa", "glow", source=LightSource(20, 40, 3600, label="glow")
    ),
    "light Odo --endless": c.Light("Odo", endless=True),
    "douse Odo": c.TendLight("douse", "Odo"),
    "relight Odo torch": c.TendLight("relight", "Odo", "torch"),
    "refill Odo": c.TendLight("refill", "Odo"),
    "hood Odo down": c.TendLight("lower-hood", "Odo"),
    "hood Odo UP": c.TendLight("raise-hood", "Odo"),
    "give Odo Isa": c.TendLight("give", "Odo", to="Isa"),
    "drop Odo": c.TendLight("drop", "Odo"),
    "pick-up Odo": c.TendLight("pick-up", "Odo"),
    "discard 2": c.TendLight("remove", which="2"),
    "timer Bless 3 rounds --secret": c.Timer("Bless", 18, secret=True),
    "alarm Guard --in 25m": c.Alarm("Guard", after=1500),
    "alarm Guard --minute 25": c.Alarm("Guard", at=1500),
    "alarm Guard --at midnight": c.Alarm("Guard", time_of_day=0),
    "stop --forget --which 2": c.StopTask(forget=True, which="2"),
    "cancel Curse --kind secret": c.EndTimer("Curse", "secret"),
    "fight end --not-fought": c.FightEnd(fought=False),
    "fight end --quiet": c.FightEnd(quiet=True),
    "cancel Mage armour": c.EndTimer("Mage armour"),
    "patrol add ghoul --number 1d4 --feet 0": c.AddPatrol("ghoul", "1d4", 0),
    "patrol hold all": c.ChangePatrol("all", held=True),
    "patrol release": c.ChangePatrol(held=False),
    "patrol reveal 2": c.ChangePatrol(2, seen=True),
    "patrol conceal 2": c.ChangePatrol(2, seen=False),
    "patrol edit --count 0": c.ChangePatrol(count=0),
    "patrol edit --not-fleeing": c.ChangePatrol(fleeing=False),
    "patrol dismiss": c.DismissPatrol(),
    "patrol no-help": c.DismissPatrol(help=True),
    "talk Odo --skill persuasion --dc 9": c.Talk(None, "Odo", "persuasion", 9),
    "talk --not-convinced": c.Talk(convinced=False),
    "hide --patrol 2": c.Hide(2),
    "fight start --no-patrol": c.FightStart(no_patrol=True),
    "fight round --quiet --down 2 --do Odo:search-spot": c.FightRound(True, 2, (Do("Odo", "search-spot"),)),
    "fight down": c.FightDown(1),
    "fight initiative DM -1": c.SetInitiative("DM", -1),
    "fight end --keep": c.FightEnd(keep=True),
    "hazard add Iron door --kind lock --dc 0 --ahead 40": c.AddHazard(Hazard("Iron door", "lock", dc=0), 40),
    "hazard meet covered pit --pace running": c.MeetHazard("covered pit", pace="running"),
    "hazard set pit --status jammed --found": c.SetHazard("pit", "jammed", known=True),
    "party join Pip --speed 25 --skill Stealth=+5 --expertise stealth": c.Join(
        Character("Pip", speed=25, skills={"stealth": 5}, expertise=("stealth",))
    ),
    "party edit ash --name Ashe --darkvision 60": c.EditCharacter("ash", Character("Ashe", darkvision=60)),
    "party revise sample": c.ReviseParty(load_party("sample")),
    "party leave Odo": c.Leave("Odo"),
    "party order Odo, Isa": c.MarchingOrder(("Odo", "Isa")),
    "party leave-out Odo": c.LeaveOut("Odo"),
    "party count-in Odo": c.LeaveOut("Odo", out=False),
    "split Wren Isa --as Scouts": c.Split(("Wren", "Isa"), "Scouts"),
    "rejoin": c.Rejoin(),
    "goal add Free them --step Find --step Flee": c.AddGoal(Goal("Free them", ("Find", "Flee"))),
    "goal complete the gem": c.ChangeGoal("complete", "the gem"),
    "enter underclock": c.Enter(load_location("underclock")),
    "revise underclock": c.Revise(load_location("underclock")),
    "set threat 0": c.SetThreat(0),
    "set threat +2 --reason gong": c.SetThreat(by=2, reason="gong"),
    "set threat --by -2": c.SetThreat(by=-2),
    "set safe ON": c.SetSafe(True),
    "set show hidden": c.SetShow("hidden"),
    "set paths 1": c.SetPaths(1),
    "set time 9:30 pm": c.SetTime(77400),
    "set dice table Odo": c.SetDice("table", "Odo"),
    "set light dim": c.SetPlaceLight("dim"),
    "set sight Odo auto": c.SetSight("Odo", None),
    "set time-left Odo 55 minutes": c.SetLightTime(3300, "Odo"),
    "set time-left 3 endless": c.SetLightTime(None, which="3"),
    "set torch-time vague": c.SetTorchTime("vague"),
    "set supply oil 0": c.SetSupply("oil", 0),
    "set lever cooling off": c.SetLever("cooling", on=False),
    "set rule lights.torch.lasts 2 hours": c.SetRules({"lights": {"torch": {"lasts": 7200}}}),
    "set rule dim.attack -2 to hit": c.SetRules({"dim": {"attack": "-2 to hit"}}),
    "pause": c.Pause(),
    "resume": c.Resume(),
    "note Brann's idea --public": c.Note("Brann's idea", public=True),
}


def every_command(group=main, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield (*path, name), command
        if isinstance(command, click.Group):
            yield from every_command(command, (*path, name))


def test_each_line_builds_its_command(cellar, monkeypatch):
    built = []
    monkeypatch.setattr(Session, "do", lambda session, command: built.append(command))
    for line in SPELLINGS:
        said(line)
    assert dict(zip(SPELLINGS, built, strict=True)) == SPELLINGS


def test_every_typed_command_has_a_spelling():
    wanted = set(get_args(c.Command))
    assert wanted - set(map(type, SPELLINGS.values())) == set()


def test_every_command_has_help_and_is_listed_once():
    commands = dict(every_command())
    twice = {("map", "place"), ("map", "door")}
    assert len(set(commands.values())) == len(commands) - len(twice)
    for path, command in commands.items():
        ran = run(*path, "--help")
        assert command.help and (ran.code, ran.err) == (0, ""), path
    assert [path[0] for path in commands if f"  {path[0]} " not in said("help")] == ["help"]


def test_the_help_leads_with_a_dozen_commands():
    assert len(said("--help").split("For a first evening:")[1].split("\n\n")[0].strip().splitlines()) == 12
    assert said("help fight round") == said("fight round --help")


@pytest.mark.parametrize("name", ["Sir Odo", "Isa: the Red", "a=b", "Wren, Jr", "No", "Zoë", "O'Neil", "x@y"])
def test_any_name_can_give_orders_and_answers(cellar, name):
    assert run("party", "join", name).code == run("party", "join", "Isa").code == 0
    assert run("--json", "turn", "--do", f"{name.upper()}:listen").json["last_turn"]["actions"] == 1
    assert run("--json", "turn", "--watch", name).json["orders"]["watch"] == [name]
    do("set dice table")
    assert run("--json", "ask", "stealth", name).json["pending"]["rollers"][0]["name"] == name
    assert f"{name} 14" in run("answer", f"{name}=14").out


def test_a_house_rule_is_set_listed_and_dropped(cellar):
    assert do("set rule tasks.short-rest 1 hour")["house_rules"] == {
        "tasks": {"short-rest": {"seconds": 3600}}
    }
    assert ["tasks.short-rest.seconds", "3600", "house", "rule"] in map(str.split, said("rules").splitlines())
    assert (
        "Did you mean “tasks.short-rest.seconds”" in run("set", "rule", "tasks.short-rst", "--as-written").err
    )
    assert do("set rule Tasks.Short_Rest --as-written")["house_rules"] == {}


def test_editing_a_sheet_keeps_what_was_not_typed(shrine):
    wren = do("party edit wren --skill arcana=2 --expertise none")["characters"][0]["sheet"]
    assert (wren["speed"], wren["skills"]["stealth"], wren["skills"]["arcana"]) == (25, 7, 2)
    assert not wren.get("expertise")


def test_each_group_of_a_split_party_goes_its_own_way(cellar):
    status = do("light Ash torch", "split Bo --as Scouts", "turn --move --group scouts --moves 3")
    assert [(group["name"], group["feet"]) for group in status["groups"]] == [("Party", 30), ("Scouts", 90)]
    assert status["threat"] == 2


def test_a_location_keeps_its_threat_for_the_partys_return(cellar):
    assert do("set threat 4", "enter orc-shrine")["threat"] == 0
    assert do("enter cellar")["threat"] == 4


def test_a_preview_prices_the_turn_and_changes_nothing(cellar):
    assert "4 moves and 1 action: threat +3, to 3." in said("turn --feet 100 --do Ash:listen --preview")
    assert do("turn --moves 3 --preview")["preview"]["threat"] == 2
    assert do("status") == cellar


def test_a_preview_gives_the_odds_before_a_long_task(shrine):
    """An idle party in the shrine meets a patrol within ten minutes 9.6% of the time."""
    assert "undisturbed: 90%" in said("turn --do all:short-rest --preview")
