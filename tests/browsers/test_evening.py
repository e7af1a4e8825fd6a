"""A short evening in the shrine, with the DM on a laptop and a player who joins over the network."""

import pytest

from tests.web.players.looking import buttons_out_of_reach

pytestmark = pytest.mark.browsers

LAPTOP, NARROW = (1366, 860), (520, 900)
TOKENS = "() => document.querySelectorAll('.token.character').length"


def test_an_evening(server, open_screen):
    server.new(map=True)
    dm, phone = open_screen(server.dm_link, LAPTOP), open_screen(server.players_link, NARROW)
    assert dm.evaluate("() => isSecureContext") is phone.evaluate("() => isSecureContext") is False

    def both_show(pattern):
        dm.shows(pattern, "#page")
        phone.shows(pattern, "#page")

    # Light shows the room's words and the map.
    dm.press("^Light a torch")
    both_show("The clean air gives out")
    for screen in (dm, phone):
        screen.until(lambda screen=screen: screen.evaluate(TOKENS) == 4, "party on the map")

    # The player proposes a role and a way, and the DM takes them up.
    phone.press("^Join")
    phone.press("^Odo")
    phone.press("^Watch")
    phone.shows("Waiting for the DM: watch")
    phone.press("^Go")
    phone.press("^The way north")
    phone.shows("Waiting for the DM: watch, the way north")
    dm.shows("north", ".card.proposal")
    assert buttons_out_of_reach(phone) == []
    dm.press("^Accept", ".card")
    phone.shows("Accepted")
    dm.find(".go").click()
    both_show("Minute 2")
    phone.shows("WatchOdo", ".holders")
    phone.shows("Pillared hall", ".here")

    # Undo takes both screens back, and the minute's orders survive a reload.
    dm.press("^Undo")
    phone.shows("Entry stair", ".here")
    assert dm.errors() == []
    dm.go(server.dm_link)
    dm.shows("Pillared hall", ".exit[aria-pressed=true]")
    dm.find("body").send_keys(" ")
    phone.shows("Pillared hall", ".here")

    # A form on each screen, typed key by key.
    dm.press("^More$")
    dm.press("^Write a note")
    dm.type("dialog form :is(input, textarea)", "A draught from the west")
    dm.shows("A draught from the west")
    phone.press("^Task")
    phone.type("[name=note]", "I follow the draught")
    dm.shows("I follow the draught", ".card.proposal")
    dm.press("^Decline", ".card")
    phone.shows("Declined")

    # A fight, in which the player rolls a real die.
    server.do("set-dice", dice="table", who="Odo")
    server.do("add-patrol", number="1", feet=10)
    dm.press("^Fight", ".card")
    phone.type(".owed input", "23")
    phone.shows(r"Your roll arrived\. Initiative: 23\.")
    dm.press("^Orc down")
    phone.shows("1 foe down23 Odo")
    dm.press("^End the fight")
    phone.shows("WatchOdo", ".holders")
    assert server.state()["seconds"] == 60 + 6

    # Both screens notice that Tenfoot has stopped, and catch up when it is back.
    server.kill()
    phone.shows("Offline", ".lost")
    dm.shows("Offline", "body")
    server.start()
    server.do("timer", name="Bless", seconds=60)
    both_show("Bless")
