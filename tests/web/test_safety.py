"""Keys, foreign sites, limits and nonsense."""

import json
import random
import re
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import httpx
import pytest

from tenfoot.web.routes import ROUTES
from tenfoot.web.routes.dm import COMMANDS
from tests.web.serving import client, following

EVERY_ROUTE = [
    ("POST" if "POST" in route.methods else min(route.methods), re.sub(r"{.*?}", "x", route.path))
    for route in ROUTES
]


def key_of(link):
    return urlsplit(link).query.removeprefix("key=")


@pytest.fixture
def stranger(table):
    with httpx.Client(base_url=table.dm.base_url, trust_env=False, timeout=60) as keyless:
        yield keyless


def test_nothing_answers_without_a_key(table, stranger):
    assert {stranger.request(method, path).status_code for method, path in EVERY_ROUTE} == {403}
    assert stranger.get("/", params={"key": "é" * 32}).status_code == 403
    assert not stranger.cookies


def test_the_players_key_opens_only_the_players_paths(table):
    the_dms = [each for each in EVERY_ROUTE if not each[1].startswith(("/player", "/api/player"))]
    assert ("GET", "/api/state") in the_dms
    assert {table.players.request(method, path).status_code for method, path in the_dms} == {403}
    assert table.players.get("/api/player/%2e%2e/state").status_code == 404


def test_a_bot_can_give_its_key_as_a_bearer_token(table, stranger):
    headers = {"authorization": f"Bearer {key_of(table.players_link)}"}
    assert stranger.get("/api/player", headers=headers).status_code == 200
    assert stranger.get("/api/state", headers=headers).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://evil.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"host": "evil.example"},
        {"host": "127.0.0.1.evil.example:80"},
    ],
)
def test_a_foreign_origin_or_host_gets_403_even_with_the_key(table, headers):
    assert table.dm.post("/api/commands", json={"type": "turn"}, headers=headers).status_code == 403
    assert table.state()["seconds"] == 0


def test_every_page_has_a_strict_policy(table):
    for path in ("/", "/home", "/player", "/nowhere"):
        policy = table.dm.get(path).headers["content-security-policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy


def test_two_links_and_two_servers_share_a_browser(table, serve):
    other = serve()
    with closing(client(table.dm_link)) as browser:
        for link in (table.players_link, other.dm_link, other.players_link):
            browser.get(link).raise_for_status()
        assert browser.get("/api/state").status_code == 200
        assert browser.get(f"http://127.0.0.1:{other.port}/api/saves").status_code == 200


def test_renewing_a_link_shuts_out_the_old_one_and_its_streams(serve):
    server = serve()
    server.new()
    with following(server.players, "/api/player/stream") as views:
        next(views)
        links = server.dm.post("/api/sharing", json={"renew": "players"}).json()
        assert list(views) == []
    assert server.players.get(server.players_link).status_code == 403
    with closing(client(server.dm_link)) as old_dm:
        server.dm.post("/api/sharing", json={"renew": "dm"})
        assert old_dm.get("/api/state").status_code == 403
    assert server.dm.get("/api/state").status_code == 200
    server.kill()
    server.start()
    assert server.players_link == links["players"]


def test_a_body_past_its_limit_is_refused_whether_or_not_it_says_its_length(table):
    megabyte = b" " * 1_000_000
    for content in (megabyte * 3, (megabyte for _ in range(3))):
        response = table.dm.post("/api/commands", content=content)
        assert (response.status_code, "2 MB" in response.json()["error"]) == (413, True)
    assert table.players.post("/api/player/proposals", content=megabyte).status_code == 413


def test_a_huge_save_is_refused_before_any_of_it_is_read(table):
    with closing(HTTPConnection("127.0.0.1", table.port, timeout=60)) as connection:
        path = f"/api/saves/import?key={key_of(table.dm_link)}"
        connection.request("POST", path, headers={"content-length": str(5 * 10**9)})
        assert connection.getresponse().status == 413


def test_200_open_streams_all_get_the_next_minute(table):
    limits = httpx.Limits(max_connections=None)
    options = {"base_url": table.dm.base_url, "cookies": table.players.cookies, "trust_env": False}
    with httpx.Client(limits=limits, timeout=60, **options) as many, ExitStack() as stack:
        streams = [stack.enter_context(following(many, "/api/player/stream")) for _ in range(200)]
        assert {json.loads(next(views))["seconds"] for views in streams} == {0}
        table.do("turn")
        assert {json.loads(next(views))["seconds"] for views in streams} == {60}


ODD = [None, True, -1, 0, 1, 7, 2**64, 1e308, 0.5, "", " ", "all", "Wren", "torch", "1d6", "\x00", "💀" * 300]
ODD += [[], ["Wren"], [6], [[]], {}, {"name": "x"}, {"Wren": 12}, [{"who": "all", "task": "listen"}], "../.."]
BROKEN = [b"", b"{", b"[]", b"null", b"\xff\xfe", b'{"type": "\\ud800"}', b'{"type": 1e999}', b"[" * 100_000]
BROKEN += [
    b'{"type": "set-rules", "patch": ' + b'{"a":' * 900 + b"1" + b"}" * 901,
    b'{"type":"note","text":"\xff"}',
]


def test_any_command_gets_a_result_or_our_own_refusal_which_changes_nothing(table):
    chance, done = random.Random(4), 0
    revision = table.state()["revision"]
    for _ in range(700):
        name, shape = chance.choice(sorted(COMMANDS.items()))
        fields = [field for field in shape.__struct_fields__ if chance.random() < 0.4]
        body = {"type": name, **{field: chance.choice(ODD) for field in fields}}
        response = table.dm.post("/api/commands", json={**body, "revision": revision})
        assert response.status_code in (200, 400), (body, response.text)
        if response.status_code == 200:
            revision, done = response.json()["revision"], done + 1
        else:
            assert response.json()["error"]
    assert done > 20


def test_broken_bodies_and_queries_get_our_own_refusal_on_every_route(table):
    for method, path in EVERY_ROUTE:
        if method == "POST":
            answers = [table.dm.post(path, content=body) for body in BROKEN]
        elif not path.endswith("stream"):
            queries = ("path=%00", "lines=-1", "format=%ff", "path=../../dm.key")
            answers = [table.dm.request(method, f"{path}?{query}") for query in queries]
        assert all(answer.status_code < 500 for answer in answers), path


def test_only_listed_files_can_be_reached(table):
    secret = str(table.home / "dm.key")
    assert table.dm.get("/api/saves/export", params={"path": secret}).status_code == 404
    for origin in ("bundled", "kept"):
        start = {"location": {"origin": origin, "name": secret}, "names": "Ash"}
        assert "There is no" in table.dm.post("/api/saves", json=start).json()["error"]
    assert table.dm.get("/static/%2e%2e/keys.py").status_code == 404
