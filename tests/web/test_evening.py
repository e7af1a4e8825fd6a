"""Whole games, by the screens alone, with the taps counted."""

import re

from playwright.sync_api import expect

from tests.web.browsing import PHONE, TV, button, choose, fill_in, moves, role, taps

NEXT = re.compile("^Next minute")
RUN = re.compile("^Run until")


def at_minute(page, number):
    expect(page.locator("header")).to_contain_text(re.compile(rf"Minute {number}(?:Clock|\d:)"))


def logged(page, text):
    expect(page.locator(".side .log")).to_contain_text(text)


def test_fifteen_minutes_then_a_kill_and_play_goes_on_from_the_same_dice(serve, visit):
    server = serve()
    dm = visit(server.dm_link)
    button(dm, re.compile("^Your own party")).click()
    dm.keyboard.type("Ash, Bryn, Cole\n")
    button(dm, "Light a torch").click()
    moves(dm, 1).click()
    for minute in range(2, 17):
        dm.keyboard.press("Space")
        at_minute(dm, minute)
    players = visit(server.players_link, TV)
    pile = dm.locator("dice-pile").get_attribute("aria-label")
    expect(players.locator("dice-pile")).to_have_attribute("aria-label", pile)
    before = server.state()
    assert (before["feet_moved"], before["lights"][0]["seconds_left"]) == (15 * 30, 45 * 60)
    dm.keyboard.press("Space")
    at_minute(dm, 17)
    first_try = server.state()["log"]
    dm.keyboard.press("z")
    at_minute(dm, 16)

    server.kill()
    button(dm, NEXT).click()
    expect(dm.locator("#notices")).to_contain_text("was not confirmed")
    expect(players.locator("#notices")).to_contain_text("Offline")
    expect(dm.locator(".saved")).to_have_text("Offline")
    at_minute(dm, 16)

    server.start()
    expect(dm.locator(".saved")).to_have_text("Saved")
    expect(dm.locator("dice-pile")).to_have_attribute("aria-label", pile)
    assert server.state()["seconds"] == 15 * 60
    dm.keyboard.press("Space")
    at_minute(players, 17)
    expect(players.locator("#notices")).to_be_empty()
    assert server.state()["log"] == first_try


def test_a_whole_evening(serve, visit):
    server = serve()
    dm = visit(server.dm_link)
    button(dm, "Start exploring").click()
    at_minute(dm, 1)
    phone = visit(server.players_link, PHONE, has_touch=True)
    pending, preview = dm.locator(".pending"), dm.locator(".preview")

    def sixes(count):
        button(pending, str(count)).click()

    def total(who, value):
        pending.locator(f"[data-who={who}]").fill(str(value))
        button(pending, "Enter").click()

    # Until threat reaches 2 the pile is one die, which cannot bring a patrol.
    button(dm, "Light a torch").click()
    with taps(dm, 2):
        moves(dm, 1).click()
        expect(preview).to_contain_text("25 ft, cautious")
    with taps(dm, 1):
        button(dm, NEXT).click()
        at_minute(phone, 2)

    button(dm, "More").click()
    choose(dm, "Settings", "Everyone")
    expect(button(dm.locator("dialog"), "Everyone")).to_have_attribute("aria-pressed", "true")
    choose(dm, "Close")
    button(dm, "Set threat").click()
    fill_in(dm, {"to": 3})

    # A scout, and a watcher who proposes it from a phone.
    with taps(dm, 2):
        role(dm, "Wren", "Scout").click()
        expect(dm.locator(".party")).to_contain_text("Dim, Brann’s torch")
    button(phone, "Join").tap()
    choose(phone, "Odo")
    button(phone, "Watch").tap()
    button(dm, "Accept Odo’s proposal").click()
    expect(role(dm, "Odo", "Watch")).to_have_attribute("aria-pressed", "true")

    # The scout finds the pit, and the party stops short of it.
    button(dm, "Route").click()
    fill_in(dm, {"hazard": "Covered pit"})
    button(dm, NEXT).click()
    total("Wren", 19)
    logged(dm, "Wren finds the covered pit")
    expect(dm.locator(".turn h2")).to_have_text("The rest of the minute")
    expect(preview).to_contain_text("Staying put")
    button(dm, NEXT).click()
    sixes(0)
    at_minute(dm, 3)
    expect(phone.locator(".holders")).to_have_text("ScoutWrenWatchOdo")

    # The trap is jammed, and a lock picked.
    button(dm.locator(".hazard"), "Jam").click()
    choose(dm, "Wren")
    button(dm, NEXT).click()
    total("Wren", 15)
    sixes(0)
    logged(dm, "Wren jams the covered pit")
    button(dm, re.compile("^Wren’s tasks")).click()
    choose(dm, "Pick a lock", "Shrine gate")
    button(dm, re.compile("^Wren’s tasks")).click()
    choose(dm, "Listen")
    expect(preview).to_contain_text("Wren needs 66 seconds")
    button(dm, re.compile("^Wren’s tasks")).click()
    choose(dm, "Drop listen", "Close")
    button(dm, NEXT).click()
    total("Wren", 15)
    sixes(0)
    logged(dm, "Wren opens the shrine gate")

    # A search, which a patrol interrupts. They talk their way out.
    button(dm, "Search").click()
    expect(preview).to_contain_text("to finish undisturbed")
    button(dm, NEXT).click()
    pending.locator("input").fill("6 6 2")
    dm.keyboard.press("Enter")
    expect(pending).to_contain_text("1d6")
    pending.locator("input").fill("4")
    dm.keyboard.press("Enter")
    expect(dm.locator(".patrol h2")).to_contain_text("4 orcs, 60 ft")
    expect(dm.locator(".burn")).to_contain_text("Search the room9 min")
    expect(phone.locator("main")).to_contain_text("Two sixes")
    expect(phone.locator("main")).not_to_contain_text("orcs")
    button(dm, "Talk").click()
    fill_in(dm, {"who": "Odo"})
    phone.get_by_label("Your total").fill("5")
    button(phone, "Send").tap()
    logged(dm, "the story fails")

    # So they fight.
    button(dm, "Fight").click()
    button(phone, "Roll for me").tap()
    expect(pending.locator("[data-who=Odo]")).to_have_count(0)
    button(dm, "Roll the rest").click()
    expect(dm.locator(".initiative li")).to_have_count(5)
    with taps(dm, 1):
        button(dm, re.compile("^Next combat round")).click()
        expect(dm.locator(".threat h2")).to_have_text("Threat 4")
    with taps(dm, 1):
        button(dm, re.compile("^Orc down")).click()
        expect(phone.locator(".news")).to_contain_text("3 orcs")
    dm.keyboard.press("x")
    expect(dm.locator(".foes")).to_contain_text("flee for help")
    button(dm, "End the fight").click()
    expect(dm.locator(".threat h2")).to_have_text("Threat 5")
    button(dm, "None comes").click()

    # The torch dies.
    button(dm, re.compile("^Brann’s torch")).click()
    choose(dm, "Correct the time")
    fill_in(dm, {"seconds_left": "1 minute"})
    button(dm, NEXT).click()
    sixes(0)
    expect(phone.locator("main")).to_have_class("in-the-dark")
    with taps(dm, 1):
        button(dm, "Light another").click()
        expect(phone.locator(".now")).to_contain_text("1 h left")

    # Two go off on their own, and the DM thinks better of one.
    with taps(dm, 3):
        button(dm, "Split").click()
        choose(dm, "Wren")
        button(dm, re.compile("^Isa is with")).click()
        logged(dm, "Group 2 now has Isa")
    with taps(dm, 1):
        button(dm, "Undo “Group 2 now has Isa”").click()
        expect(dm.locator("#notices")).to_contain_text("Undid “Group 2 now has Isa”")
    button(dm, "Group 2").click()
    moves(dm, 3).click()
    expect(preview).to_contain_text(re.compile("Group 2: 75 ft, hurried.*threat goes to 7"))

    # That takes threat past 6, so the next minute opens with group Stealth.
    button(dm, NEXT).click()
    expect(phone.locator(".seat")).to_contain_text("keep the higher")
    pending.locator("[data-who=Wren]").fill("1")
    phone.get_by_label("Your total").fill("14")
    button(phone, "Send").tap()
    expect(pending).to_contain_text("Pass")
    dm.keyboard.type("2\n")
    expect(pending).to_contain_text("Enough have passed")
    button(dm, "Roll the rest").click()
    sixes(1)
    expect(phone.locator(".threat h2")).to_have_text("Threat 8")
    assert [group["feet"] for group in server.state()["groups"]] == [50, 125]


def test_a_room_search_runs_to_its_end_in_three_taps_with_a_lever(table, visit):
    table.do("light", who="Brann")
    dm = visit(table.dm_link)
    with taps(dm, 3):
        button(dm, "Search").click()
        expect(dm.locator(".preview")).to_contain_text("90% to finish undisturbed")
        button(dm, "Safe place").click()
        expect(dm.locator(".preview")).to_contain_text("100% to finish undisturbed")
        button(dm, RUN).click()
        logged(dm, "search the room, finished")
    at_minute(dm, 11)
    expect(dm.locator(".burn")).to_contain_text("50 min")
    with taps(dm, 1):
        button(dm, "Undo minutes 1 to 10").click()
        at_minute(dm, 1)


def test_a_room_search_runs_to_its_interruption_in_two_taps_and_keeps_its_progress(table, visit):
    table.do("threat")
    table.do("set-threat", to=200)
    dm = visit(table.dm_link)
    with taps(dm, 2):
        button(dm, "Search").click()
        button(dm, RUN).click()
        expect(dm.locator(".patrol")).to_have_count(2)
    at_minute(dm, 2)
    moves(dm, 1).click()
    button(dm, NEXT).click()
    expect(dm.locator(".burn")).to_contain_text("paused9 min")
    button(dm, "Search").click()
    button(dm, NEXT).click()
    expect(dm.locator(".burn")).to_contain_text("Search the room8 min")
