"""B/X and Shadowdark on every screen."""

import re

import pytest
from playwright.sync_api import expect

from tenfoot import Expedition, commands
from tests.web.browsing import (
    PHONE,
    TV,
    button,
    card,
    choose,
    fill_in,
    main_button,
    scrolls,
    serious_faults,
    starting,
    taps,
    way_out,
)

COUNTDOWN = re.compile(r"(60|59):\d\d")


def test_bx_has_no_pool_dcs_roles_or_move_strip(table, visit):
    table.new(game="bx")
    table.do("light", who="Brann")
    table.do("set-safe", safe=True)
    for _ in range(4):
        table.do("turn")
    table.do("turn", to="2")
    page, tv = visit(table.dm_link), visit(table.players_link, TV)
    expect(page.locator(".pace")).to_contain_text("120 ft a turn")
    for screen in (page, tv):
        expect(screen.locator("main")).to_contain_text("Rest is due this turn")
        assert (
            re.findall(r"\bDC\b|[Tt]hreat|Scout|role|Hurry|Minute", screen.locator("main").inner_text()) == []
        )
    assert (scrolls(page), serious_faults(page)) == (False, [])
    page.keyboard.press("?")
    expect(page.locator("dialog")).to_contain_text("Fight the nearest encounter")
    assert re.findall("threat|moves|real time", page.locator("dialog").inner_text()) == []
    page.keyboard.press("Escape")
    button(page, "Rest now").click()
    expect(main_button(page)).to_contain_text("RestWren, Brann, Odo and Isa")
    main_button(page).click()
    expect(page.locator(".top .clock .serif")).to_have_text("Turn 7")
    expect(page.locator(".pace")).not_to_contain_text("Rest is")
    expect(tv.locator(".lately")).to_contain_text("They finish resting.")


@pytest.mark.parametrize(("game", "moment"), [("bx", "Turn 1"), ("shadowdark", "Round 1, danger: unsafe")])
def test_a_save_is_listed_in_its_games_words(table, game, moment):
    table.new(game=game)
    (listed,) = (each for each in table.dm.get("/api/saves").json()["saves"] if each["open"])
    assert f"{moment} · Wren, Brann, Odo, Isa" in listed.values()


def test_a_bx_journey_keeps_its_own_procedure_and_reaches_the_shrine_rested(table, visit):
    page = visit(table.dm_link)
    page.goto(f"http://127.0.0.1:{table.port}/home")
    starting(page, "Other dungeons").click()
    choose(page, "Overland Trek")
    page.get_by_role("button", name="B/X Ten-minute").click()
    expect(starting(page, "Start exploring")).to_contain_text("Overland Trek · as written · B/X")
    starting(page, "Start exploring").click()
    expect(main_button(page)).to_contain_text("Travel")
    table.do("set-safe", safe=True)
    for step in ("travel", "camp") * 15:
        if table.state()["location"] == "Overland Trek":
            table.do(step)
    table.do("set-safe", safe=True)
    expect(page.locator(".top .place")).to_have_text("60 miles walkedThe Orc Shrine")
    told = [table.state()["rest"], *(table.do("turn")["rest"] for _ in range(4))]
    assert told == ["", "", "", "", "Rest is due next turn."]


def test_prep_draws_no_threat_chart_for_a_game_that_has_none(prep):
    page = prep("bundled/bell-foundry")
    expect(page.locator(".odds .plot")).to_have_count(2)
    page.get_by_role("combobox", name="The game").first.select_option(label="B/X")
    expect(page.locator(".odds .plot")).to_have_count(1)
    expect(page.locator(".odds .plot")).to_contain_text("Chance that an encounter has come")
    expect(page.locator(".form")).not_to_contain_text(re.compile("threat(?! pool)|patrol", re.I))
    button(page, "Encounters").click()
    expect(button(page, "Add a kind of encounter")).to_be_visible()


def test_the_tension_pool_says_when_it_is_rolled(table, visit):
    table.new("tension-pool")
    page = visit(table.dm_link)
    expect(page.locator(".tray .why")).to_have_text(
        "One die per tension, when they are reckless, or from 6. A one: a complication."
    )
    expect(page.locator(".room")).to_contain_text("unnoticed.” A complication.")


def test_a_bx_encounter_is_talked_to_by_the_dms_call(table, visit):
    table.new(game="bx")
    table.do("add-patrol", feet=0)
    page = visit(table.dm_link)
    expect(card(page, "Morale 6")).to_be_visible()
    button(card(page, "Morale 6"), "Talk").click()
    choose(page, "They are convinced")
    expect(card(page, "Morale 6")).to_have_count(0)


def test_each_door_has_its_own_listen_and_they_wait_outside_for_it(table, visit):
    table.new(game="bx")
    table.do("light", who="Brann")
    table.do("set-safe", safe=True)
    for room in "23":
        table.do("turn", to=room)
    page = visit(table.dm_link)
    way_out(page, "Barracks").click()
    for door in ("Barracks door", "Cistern door"):
        starting(page.locator(".party"), "Wren").click()
        choose(page, f"Listen: {door}")
        expect(main_button(page)).to_contain_text("Wren · the turn goes on")
        main_button(page).click()
        expect(main_button(page)).not_to_contain_text("Wren")
    expect(page.locator(".top .clock .serif")).to_have_text("Turn 3")
    log = [it["text"] for it in table.state()["log"]]
    heard = "Wren makes the roll. What Wren hears is your call. 5 Barracks has orc."
    assert (
        heard if next(it for it in log if "(2 in 6)" in it).count("passed") else "Wren hears nothing."
    ) in log
    assert "Barracks" not in table.players.get("/api/player").text
    button(page, "Rules").click()
    for words in ("An encounter can be", "2 or less: They attack", "12 or more: Friendly"):
        expect(page.locator("dialog")).to_contain_text(words)


def test_a_phone_rolls_a_d6_under_its_chance(table, visit):
    table.new(game="bx", dice="table")
    table.do("check", skill="force_door", who=["Brann"])
    phone = visit(table.players_link, PHONE)
    button(phone, "Join").click()
    choose(phone, "Brann")
    expect(phone.locator(".owed")).to_contain_text("Roll a d6. You need 2 or less.")
    phone.locator(".owed input").fill("2")
    button(phone, "Send").click()
    expect(phone.locator(".seat")).to_contain_text("Your roll arrived")
    assert "Force Door, passed: Brann 2 (2 in 6)." in [line["text"] for line in table.state()["log"]]
    tasks = table.players.get("/api/player/tasks").json()
    assert "light-lantern" in tasks and "lower-hood" not in tasks


def test_a_phone_is_told_how_to_roll_two_dice_with_advantage(table, visit):
    table.new(dice="table")
    table.do("set-rules", patch={"checks": {"dice": 2, "die": 6}})
    table.do("check", skill="strength", who=["Brann"], dc=8, advantage=True)
    phone = visit(table.players_link, PHONE)
    button(phone, "Join").click()
    choose(phone, "Brann")
    expect(phone.locator(".owed")).to_contain_text("Roll 3d6 and keep the higher 2, then add +3.")


def test_a_screen_that_wakes_after_a_gap_starts_real_time_at_once(table, visit, wall):
    table.new(game="shadowdark")
    table.do("light", who="Brann")
    page = visit(table.dm_link)
    page.clock.install()
    page.reload()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    expect(page.locator(".lamp")).to_contain_text("torch")
    # The DM was last about long ago, by the server's clock.
    wall.now = 1000
    with page.expect_response("**/api/awake"), Expedition.open(table.save()) as game:
        game.do(commands.Note("Back from supper."))
    assert table.state()["real_time"]["running"]


def test_a_bx_sheet_takes_chances_and_keeps_its_5e_skills(table, visit):
    table.new(game="bx")
    page = visit(table.dm_link)
    button(page, "More").click()
    choose(page, "Characters and order", "Change Brann", "Edit")
    fill_in(page, {"move": 60, "chances": "force door 3-in-6, open locks 5%"})
    sheet = table.state()["characters"][1]["sheet"]
    assert (sheet["move"], sheet["skills"]["strength"]) == (60, 3)
    assert sheet["chances"] == {"force_door": "3 in 6", "open_locks": "5%"}


def test_a_shadowdark_torch_counts_down_on_every_screen_and_pauses_in_one_tap(table, visit):
    table.new(game="shadowdark")
    table.do("light", who="Brann")
    page, tv, phone = visit(table.dm_link), visit(table.players_link, TV), visit(table.players_link, PHONE)
    lamps = [page.locator(".lamp"), tv.locator(".flames"), phone.locator(".flames")]
    for lamp in lamps:
        expect(lamp).to_contain_text(COUNTDOWN)
    assert (scrolls(page), serious_faults(page)) == (False, [])
    with taps(page, 1):
        button(page, "Pause").click()
        for lamp in lamps:
            expect(lamp).to_contain_text("paused")
    button(page, "Resume").click()
    expect(lamps[1]).not_to_contain_text("paused")
    button(page, "Deadly").click()
    expect(page.locator(".wandering")).to_contain_text("Roll 1d6 every round.")


def test_a_screen_counts_by_itself_and_tells_the_server_that_it_is_awake(table, visit):
    table.new(game="shadowdark")
    table.do("light", who="Brann")
    page = visit(table.dm_link)
    page.clock.install()
    page.reload()
    expect(page.locator(".lamp")).to_contain_text(COUNTDOWN)
    with page.expect_response("**/api/awake") as told:
        page.clock.fast_forward("00:30")
    assert told.value.ok
    page.route("**/api/**", lambda route: route.abort())
    page.clock.fast_forward("20:00")
    expect(page.locator(".lamp")).to_contain_text(re.compile(r"3[89]:\d\d"))
