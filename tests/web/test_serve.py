"""`tenfoot serve`: its links, its port, and stopping."""

import os
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest

from tests.web import serving
from tests.web.serving import following, held_in, tenfoot


def listening_on(server):
    connections = psutil.Process(server.process.pid).net_connections()
    return {each.laddr.ip for each in connections if each.status == psutil.CONN_LISTEN}


def refused(*arguments):
    done = subprocess.run(tenfoot(*arguments), capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Traceback" not in done.stderr
    return done.stderr


def test_links_and_the_game_survive_a_kill(serve):
    server = serve()
    assert "saves" in held_in(server.dm.get("/").text)
    server.new()
    before, links = server.do("turn", moves=3), (server.dm_link, server.players_link)
    server.kill()
    server.start()
    assert (server.dm_link, server.players_link) == links
    assert server.state() == before
    assert held_in(server.dm.get("/").text)["view"]["revision"] == before["revision"]


def test_it_listens_on_loopback_until_sharing_is_turned_on(serve):
    server = serve()
    assert server.dm_link.startswith("http://127.0.0.1:")
    assert listening_on(server) == {"127.0.0.1"}
    by_address = {"host": f"192.168.1.20:{server.port}"}
    assert server.players.get("/player", headers=by_address).status_code == 403

    assert server.dm.post("/api/sharing", json={"shared": True}).json()["shared"]
    assert listening_on(server) == {"0.0.0.0"}
    assert server.players.get("/player", headers=by_address).status_code == 200
    assert server.players.get("/player", headers={"host": "evil.example"}).status_code == 403

    server.dm.post("/api/sharing", json={"shared": False})
    assert listening_on(server) == {"127.0.0.1"}


@pytest.mark.parametrize(
    ("since", "host"),
    [("nothing", "0.0.0.0"), ("turned off", "127.0.0.1"), ("a day", "127.0.0.1"), ("a move", "127.0.0.1")],
)
def test_sharing_outlasts_a_restart_only_on_the_same_evening_at_the_same_address(serve, home, since, host):
    server = serve()
    server.dm.post("/api/sharing", json={"shared": True})
    if since == "turned off":
        server.dm.post("/api/sharing", json={"shared": False})
    elif since == "a day":
        os.utime(home / "sharing", (time.time() - 24 * 3600,) * 2)
    elif since == "a move":
        (home / "sharing").write_text("192.0.2.7")
    server.kill()
    server.start()
    assert listening_on(server) == {host}


def test_lan_shares_from_the_start(serve):
    assert listening_on(serve("--lan")) == {"0.0.0.0"}


def test_a_port_in_use_gets_a_plain_message(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refused("serve", "--no-open", "--port", port)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a second loopback address to stand in")
def test_a_port_is_not_shared_with_a_program_on_another_address(home):
    with socket.create_server(("127.0.0.2", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refused("serve", "--no-open", "--port", port)


@pytest.mark.parametrize(("first", "second"), [((), ("--lan",)), (("--lan",), ())])
def test_a_shared_and_a_private_table_never_have_the_same_port(serve, first, second):
    port = serve(*first).port
    assert f"Port {port} is in use" in refused("serve", "--no-open", "--port", port, *second)


def test_a_stuck_start_fails_its_test(serve, monkeypatch):
    monkeypatch.setattr(serving, "START_SECONDS", 0.2)
    monkeypatch.setattr(serving, "tenfoot", lambda *_: [sys.executable, "-c", "import time; time.sleep(600)"])
    with pytest.raises(RuntimeError, match="no links"):
        serve()


def test_a_named_save_that_is_missing_is_refused(home, tmp_path):
    assert "There is no save" in refused(
        "--save", tmp_path / "gone.tenfoot", "serve", "--no-open", "--port", 0
    )


@pytest.mark.skipif(
    sys.platform == "win32", reason="Windows has neither file modes nor SIGINT for one process"
)
def test_ctrl_c_stops_it_with_streams_open_and_its_keys_are_private(serve, home):
    server = serve()
    server.new()
    with following(server.players, "/api/player/stream") as views:
        next(views)
        for shared in (True, False):
            server.dm.post("/api/sharing", json={"shared": shared}).raise_for_status()
        server.do("turn")
        assert next(views)
        server.process.send_signal(signal.SIGINT)
        assert list(views) == []
    assert server.process.wait(20) == 0
    assert {path.stat().st_mode & 0o777 for path in home.glob("*.key")} == {0o600}
