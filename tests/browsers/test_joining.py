"""Players join from elsewhere on the network, where a browser withholds what needs a secure context."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import pytest

from tests.web.players.games import crowd
from tests.web.players.looking import buttons_out_of_reach, text_cut_off

pytestmark = pytest.mark.browsers

FILM = (
    "() => { const film = document.querySelector('video'); return film && !film.paused && film.videoWidth; }"
)


def test_a_tv_on_plain_http_shows_a_crowded_game_whole_and_plays_its_waking_film(server, open_screen):
    assert not ip_address(urlsplit(server.players_link).hostname).is_loopback
    server.new(map=True)
    tv = open_screen(server.players_link, (1920, 1160))
    assert tv.evaluate("() => [isSecureContext, 'wakeLock' in navigator]") == [False, False]
    crowd(server)
    tv.shows("Threat 1[23]")
    tv.until(lambda: tv.evaluate("() => document.querySelectorAll('.token.character').length") == 8, "party")
    assert text_cut_off(tv) == buttons_out_of_reach(tv) == []
    tv.until(lambda: tv.evaluate(FILM), "film")
