"""Everything that the rules can do is reachable from the DM's screen."""

from playwright.sync_api import expect

from tenfoot.files import party_path
from tenfoot.model.commands import MapMove
from tenfoot.web.routes.dm import COMMANDS
from tests.web.browsing import button, choose, fill_in, starting
from tests.web.dungeons import BARROW, start

# Each step: a button on the screen, then buttons in its dialogs or a form's fields, then what the log says.
LIGHTS, SHEET, ROOM = ("More", "Lights and timers"), "Sheet, dice", "More about 1"
STEPS = [
    ("Roll this minute’s threat step", "on 1d6"),
    (*LIGHTS, "A lantern", {"who": "Odo"}, "Odo’s hooded lantern is lit"),
    (*LIGHTS, "Change Odo’s hooded lantern", "Lower the hood", "hood down"),
    (*LIGHTS, "Change Brann’s torch", "Isa", "handed to Isa"),
    ("Isa’s torch", "Change Isa’s torch", "Correct the time", {"seconds_left": "55m"}, "corrected: 55 min"),
    (*LIGHTS, "A light of your own", {"kind": "glowstone"}, "glowstone is lit: no end"),
    (*LIGHTS, "A spell", {"name": "Bless", "seconds": "10 rounds"}, "Bless begins: 1 min"),
    (*LIGHTS, "Change Bless", "End it now", "Bless ends"),
    (*LIGHTS, "An alarm", {"name": "Relief", "after": "30 min"}, "Alarm set for 30 min"),
    ("More", "Supplies", {"supply": "rations", "count": 4}, "rations: 4"),
    ("Raise threat", "The DM’s call"),
    ("More", "Goals", "Add a goal", {"name": "Free him", "steps": "Find him\nLeave"}, "New goal: Free him"),
    ("Goal", "Advance", "Free him: 1 of 2"),
    ("Day 1", "Skip ahead", {"value": "2 min"}, "Time passes: 2 min"),
    ("Day 1", "Set the time", {"value": "noon"}, "12:00 pm"),
    ("More", "Roll dice", {"dice": "2d6", "about": "falling"}, "2d6 for falling"),
    ("More", "Roll that again", "rolls that again"),
    ("More", "Roll on drips", "A drip"),
    ("More", "Call for a check", {"skill": "Arcana", "dc": 11}, "Arcana, DC 11"),
    ("More", "Write a note", {"text": "Damp"}, "Damp"),
    ("More", "Settings", "Unexplained", "unexplained"),
    ("More", "Settings", "Vague", "vague"),
    ("More", "Settings", "Dim", "light here: dim"),
    ("More", "Settings", "2", ": 2"),
    ("More", "Settings", "When lights warn", {"text": "0"}, "warn_at is 0"),
    ("More", "Levers", "Take back warn_at", "as written: warn_at"),
    ("More", "Levers", "On", "afe place"),
    ("More", "Characters", "Move Isa forward", "Wren, Brann, Isa and Odo"),
    ("More", "Characters", "Someone joins", {"name": "Pip", "skills": "stealth +4, arcana -1"}, "Pip joins"),
    ("Pip", SHEET, "Edit the sheet", {"speed": 20}, "Pip’s sheet"),
    ("Pip", SHEET, "Dark", "Pip’s light: dark"),
    ("Pip", SHEET, "Left out", "Left out of group checks: Pip"),
    ("Pip", SHEET, "Leaves the party", "Pip leaves"),
    ("Odo", "A new group", "Group 2 now has Odo"),
    ("More", "Groups", "Rejoin", "Odo"),
    (ROOM, "Show it to players", ""),
    (ROOM, "Write in it", {"note": "A decoy"}, ""),
    (ROOM, "They find it", "ring"),
    ("Take it", "ring"),
    ("More", "The haul", "Add something", {"name": "A boot"}, "boot"),
    (ROOM, "Change Slab", "Not stuck", "lab"),
    (ROOM, "Add a hazard", {"name": "Wire", "dc": 0}, "wire"),
    ("More", "Hazards", "They reach Wire", "wire"),
    ("More about Wire", "Change it", {"status": "wrecked"}, "wire is now wrecked"),
    ("Every room", "Read 4", "Put the party here", "Crawlway"),
    ("More", "Add or hold a patrol", {"number": 3, "far": 90}, "3 orcs, 90 ft"),
    ("More about 3 orcs", {"held": True}, "held"),
    ("Talk", "They attack", "the story fails"),
    ("Fight", "A fight begins"),
    ("The foes: initiative", {"total": 30}, "the foes: 30"),
    ("Odo, no role", "Listen", ""),
    ("A quiet round", "Odo: listen"),
    ("Orc down", "1 foe down"),
    ("Other endings", "End, but they stay", "The fight ends after 2 combat rounds"),
    ("Dismiss", "dismissed"),
    ("More", "Add or hold a patrol", {"number": 5}, "5 orcs"),
    ("Hide", "Group Stealth"),
    ("Day 1", "Time away", {"value": "3 days"}, ""),
    ("Restock", ""),
    ("Rest", "Short rest", ""),
    ("Just one minute", "short rest, begun"),
    ("Day 4", "Keep going for", {"value": 2}, "Stopped after"),
    ("Call the long task off", "given up"),
    ("Undo", "Stopped after"),
    ("Redo", "given up"),
    ("Wren", SHEET, "The player rolls", "real"),
    ("More", "Roll dice", {"dice": "1d8", "who": "Wren"}, "real"),
    ("Roll for me", "Wren rolls 1d8"),
]


def test_every_command_can_be_given_from_the_screen(table, visit):
    start(table, BARROW + "tables: {drips: {roll: 1d2, 1-2: A drip.}}\n")
    dm, done = visit(table.dm_link), set()
    dm.on("response", lambda answer: answer.ok and done.update(_commands_in(answer.request)))
    for opener, *inside, said in STEPS:
        with dm.expect_response(lambda answer: "?view=play" in answer.url) as answer:
            (button(dm, opener) if opener in ("More", "Rest") else starting(dm, opener)).first.click()
            for step in inside:
                fill_in(dm, step) if isinstance(step, dict) else choose(dm, step)
        assert answer.value.ok, (opener, inside, answer.value.text())
        assert any(said in line["text"] for line in table.state()["log"][:12]), (opener, inside)
        if dm.locator("dialog").count():
            dm.keyboard.press("Escape")

    dm.keyboard.press("m")
    choose(dm, "Levers")
    button(dm.get_by_role("group", name="Two free moves"), "On").click()
    expect(starting(dm, "Hurry")).to_contain_text("+3 threat")
    dm.keyboard.press("Escape")
    dm.keyboard.press("m")
    choose(dm, "Characters", "Update from a party file")
    dm.get_by_label("A party file").set_input_files(party_path("sample"))
    fill_in(dm, {})
    for fields in ({"index": "1"}, {"index": "1", "revise": True}):
        dm.keyboard.press("m")
        choose(dm, "Another location")
        fill_in(dm, fields)
    expect(dm.locator("h1")).not_to_have_text("The Barrow")

    on_a_map = {each.__struct_config__.tag for each in MapMove.__args__}
    not_in_this_game = {"pause", "resume", "travel", "camp"}  # Real-time torches, and journeys.
    assert set(COMMANDS) - on_a_map - not_in_this_game - done == set()


def _commands_in(request):
    if request.url.endswith("/api/run?view=play"):
        return ["turn", "continue"]
    if request.url.endswith(("/api/commands?view=play", "/api/from-file")):
        return [request.post_data_json.get("type") or request.post_data_json["action"]]
    return []
