"""Everything that the rules can do is reachable from the DM's screen."""

import re

from playwright.sync_api import expect

from tenfoot.files import party_path
from tenfoot.model.commands import MapMove
from tenfoot.web.routes.dm import COMMANDS
from tests.web.browsing import button, choose, fill_in

# Each step: a button on the screen, then buttons in its dialogs or a form's fields, then what the log says.
STEPS = [
    ("Roll this minute’s threat step", "on 1d6"),
    ("Add", "Brann", "Brann’s torch is lit"),
    ("Add", "A lantern", {"who": "Odo"}, "Odo’s hooded lantern is lit"),
    ("Odo’s hooded lantern", "Lower the hood", "hood down"),
    ("Brann’s torch", "Isa", "handed to Isa"),
    ("Isa’s torch", "Correct the time", {"seconds_left": "55m"}, "corrected: 55 min"),
    ("Add", "A light of your own", {"kind": "glowstone"}, "glowstone is lit: no end"),
    ("Add", "A spell", {"name": "Bless", "seconds": "10 rounds"}, "Bless begins: 1 min"),
    ("Bless", "End it now", "Bless ends"),
    ("Add", "An alarm", {"name": "Relief", "time_of_day": "9:30 pm"}, "Alarm set for 30 min"),
    ("Add", "Supplies", {"supply": "rations", "count": 4}, "rations: 4"),
    ("Raise threat", "The DM’s call"),
    ("Goal", "Advance", "Take the gem: 1 of 3"),
    (
        "Goal",
        "Add a goal",
        {"name": "Free the smith", "steps": "Find him\nLeave"},
        "New goal: Free the smith",
    ),
    ("Clock", "Skip ahead", {"value": "2 min"}, "Time passes: 2 min"),
    ("Clock", "Set the time", {"value": "noon"}, "12:00 pm"),
    ("More", "Roll dice", {"dice": "2d6", "about": "falling"}, "2d6 for falling"),
    ("More", "Roll that again", "rolls that again"),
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
    ("Pip", "Edit the sheet", {"speed": 20}, "Pip’s sheet"),
    ("Pip", "Dark", "Pip’s light: dark"),
    ("Pip", "Left out", "Left out of group checks: Pip"),
    ("Pip", "Leaves the party", "Pip leaves"),
    ("Split", "Odo", "Group 2 now has Odo"),
    ("Groups", "Rejoin", "Back with the party: Odo"),
    ("More", "Hazards", "Make one up", {"name": "Wire", "dc": 0}, "Made up: the wire"),
    ("More", "Hazards", "They reach it", "covered pit"),
    ("Change Wire", {"status": "wrecked"}, "wire is now wrecked"),
    ("More", "Add or hold a patrol", {"number": 3, "far": 90}, "3 orcs, 90 ft"),
    ("Change patrol", {"held": True}, "held"),
    ("Talk", "They attack", "the story fails"),
    ("Fight", "A fight begins"),
    ("The foes: initiative", {"total": 30}, "the foes: 30"),
    ("Task for Odo", "Listen", "the foes: 30"),
    ("A quiet round", "Odo: listen"),
    ("Orc down", "1 foe down"),
    ("Other endings", "End, but they stay", "The fight ends after 2 combat rounds"),
    ("Dismiss", "dismissed"),
    ("More", "Add or hold a patrol", {"number": 5}, "5 orcs"),
    ("Hide", "Group Stealth"),
    ("Rest", "Short rest", "Group Stealth"),
    ("Next minute", "short rest, begun"),
    ("Clock", "Run for a while", {"value": "1 min"}, "Stopped after"),
    ("Short rest", "Give it up", "given up"),
    ("Undo", "Stopped after"),
    ("Redo", "given up"),
    ("Wren halfling", "The player rolls", "real"),
    ("More", "Roll dice", {"dice": "1d8", "who": "Wren"}, "real"),
    ("Roll for me", "Wren rolls 1d8"),
]


def test_every_command_can_be_given_from_the_screen(table, visit):
    dm, done = visit(table.dm_link), set()
    dm.on("response", lambda answer: answer.ok and done.add(_command_in(answer.request)))
    newest = dm.locator(".side .log")
    for opener, *inside, said in STEPS:
        button(dm, re.compile(f"^{re.escape(opener)}")).first.click()
        for step in inside:
            fill_in(dm, step) if isinstance(step, dict) else choose(dm, step)
        expect(newest).to_contain_text(said)
        dm.keyboard.press("Escape")

    dm.keyboard.press("m")
    choose(dm, "Levers")
    button(dm.get_by_role("group", name="Two free moves"), "On").click()
    expect(dm.locator(".moves")).to_contain_text("2 free")
    dm.keyboard.press("Escape")
    dm.keyboard.press("m")
    choose(dm, "Characters", "Update from a party file")
    dm.get_by_label("A party file").set_input_files(party_path("sample"))
    fill_in(dm, {})
    for fields in ({"revise": True}, {"index": "1"}):
        dm.keyboard.press("m")
        choose(dm, "Another location")
        fill_in(dm, fields)
    expect(dm.locator("h1")).not_to_have_text("The Orc Shrine")

    on_the_map_page = {each.__struct_config__.tag for each in MapMove.__args__}
    assert set(COMMANDS) - on_the_map_page - done == set()


def _command_in(request):
    if request.url.endswith(("/api/commands", "/api/from-file")):
        return request.post_data_json.get("type") or request.post_data_json["action"]
    return None


def test_the_shortcuts_are_listed_and_a_form_says_what_is_wrong(table, visit):
    dm = visit(table.dm_link)
    dm.keyboard.press("?")
    expect(dm.locator("dialog")).to_contain_text("SpaceNext minute")
    dm.keyboard.press("Escape")
    dm.keyboard.press("d")
    dm.keyboard.type("1d1!\n")
    expect(dm.locator("dialog .problem")).to_contain_text("1d1!")
    expect(dm.locator("dialog [name=dice]")).to_have_value("1d1!")


def test_copying_the_recap_marks_it_as_posted(table, visit):
    table.do("turn", moves=1)
    dm = visit(table.dm_link, permissions=["clipboard-read", "clipboard-write"])
    button(dm, "More").click()
    choose(dm, "Post", "Copy message 1")
    expect(dm.locator("dialog")).to_contain_text("Marked as posted")
    assert "25 ft" in dm.evaluate("navigator.clipboard.readText()")
    assert table.dm.post("/api/post", json={"preview": True}).json()["repeat"]
