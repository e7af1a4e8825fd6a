"""Two games that differ only in secrets give players the same bytes: page, data, stream, log and errors."""

import base64
import json

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.web.serving import Server, following

words = st.text("abcdefgh <>&", min_size=1, max_size=12).map(lambda text: f"x{text}x")

OPEN_COMMANDS = [
    {"type": "turn", "moves": 1, "scout": ["Wren"]},
    {"type": "turn", "do": [{"who": "Odo", "task": "listen"}], "then_threat": True},
    {"type": "light", "who": "Isa", "kind": "hooded"},
    {"type": "tend-light", "who": "Brann", "action": "douse"},
    {"type": "tend-light", "who": "Brann", "action": "relight"},
    {"type": "timer", "name": "Bless", "seconds": 60},
    {"type": "note", "text": "A draught", "public": True},
    {"type": "change-goal"},
]

PROBES = [
    ("GET", "/player", None),
    ("GET", "/api/player", None),
    ("GET", "/api/player/ways?who=Odo", None),
    ("GET", "/api/state", None),
    ("GET", "/api/player/nowhere", None),
    ("POST", "/api/commands", {"type": "undo"}),
    ("POST", "/api/player/rolls", {"who": "Odo", "total": 500}),
    ("POST", "/api/player/rolls", {"who": "Isa", "faces": [21]}),
    ("POST", "/api/player/rolls", {"who": "DM", "faces": [6]}),
    ("POST", "/api/player/proposals", {"who": "Nobody"}),
]


def commands(type, **fields):
    return st.fixed_dictionaries({"type": st.just(type), **fields})


secret_commands = st.one_of(
    commands("set-threat", to=st.integers(0, 40), reason=words),
    commands("note", text=words),
    commands("timer", name=words, seconds=st.integers(1, 200), secret=st.just(True)),
    commands("alarm", name=words, after=st.integers(1, 200)),
    commands("add-patrol", kind=words, number=st.just("2d6"), feet=st.integers(2000, 3000)),
    commands("set-light-time", who=st.just("Brann"), seconds_left=st.integers(1200, 3600)),
    commands("check", skill=st.just("perception"), dc=st.integers(1, 30), secret=st.just(True)),
    commands("roll", dice=st.just("3d6"), about=words),
    commands("set-paths", paths=st.integers(1, 4)),
    commands("set-lever", lever=st.just("garrison")),
)


@st.composite
def secrets(draw, rounds):
    location = {
        "name": "The Crypt",
        "secret": draw(words),
        "goals": [{"name": "Get out", "steps": [f"Step {number}" for number in range(12)]}],
        "threat": {"name": draw(words), "start": draw(st.integers(0, 30)), "show": "hidden"},
        "steps": [{"pool": "d6", "by_count": {"1+": {"say": draw(words), "threat": 1}}}],
        "hazards": {draw(words): {"kind": "trap", "where": draw(words), "dc": draw(st.integers(1, 30))}},
    }
    return {
        "location": location,
        "seed": draw(st.integers(0, 10**6)),
        "between": [draw(st.lists(secret_commands, max_size=2)) for _ in range(rounds)],
        "dc": draw(st.integers(1, 30)),
    }


@st.composite
def two_games(draw):
    in_the_open = draw(st.lists(st.sampled_from(OPEN_COMMANDS), min_size=2, max_size=5))
    return in_the_open, draw(secrets(len(in_the_open))), draw(secrets(len(in_the_open)))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    started = Server(tmp_path_factory.mktemp("secrets"))
    yield started
    started.kill()


def what_players_get(server, in_the_open, secret):
    data = base64.b64encode(json.dumps(secret["location"]).encode()).decode()
    game = server.new({"origin": "upload", "name": "crypt.yaml", "data": data}, seed=secret["seed"])["id"]
    server.do("set-torch-time", show="hidden")
    server.do("light", who="Brann")
    got = []
    with following(server.players, "/api/player/stream") as views:
        got.append(next(views))

        def in_public(command):
            server.dm.post("/api/commands", json=command)
            # Any event that a secret set off would be read here, in place of the open command's.
            if server.players.get("/api/player").text != got[-1]:
                got.append(next(views))

        for command, hidden in zip(in_the_open, secret["between"], strict=True):
            for each in hidden:
                server.do(**each)
            in_public(command)
        in_public({"type": "set-dice", "dice": "table"})
        in_public({"type": "check", "skill": "stealth", "who": ["Odo"], "dc": secret["dc"]})
    for method, path, body in PROBES:
        response = server.players.request(method, path, json=body)
        got.append(f"{response.status_code} {response.headers.multi_items()} {response.text}")
    return [each.replace(game, "") for each in got]


@settings(max_examples=15, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(two_games())
def test_games_that_differ_only_in_secrets_give_players_the_same_bytes(server, games):
    in_the_open, one, other = games
    assert what_players_get(server, in_the_open, one) == what_players_get(server, in_the_open, other)


def test_hidden_torch_time_is_nowhere_in_what_players_get(table):
    table.do("set-torch-time", show="hidden")
    table.do("light", who="Brann", seconds_left=37 * 60)
    table.do("tend-light", who="Brann", action="douse")
    state = table.do("tend-light", who="Brann", action="relight")
    assert "37 min" in state["log"][0]["text"]
    recap = table.dm.post("/api/post", json={}).json()["messages"]
    told = "".join([table.players.get("/api/player").text.replace(state["id"], ""), *recap])
    assert "is lit again" in told
    assert "37" not in told
    assert "2220" not in told
