"""The server draws the map while a command is flushed, and takes backups after the screens have had it."""

import time
from pathlib import Path

import psutil
import pytest

from tenfoot import Expedition
from tenfoot.saves import backups
from tests.web.test_map_secrets import pushes


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="It limits another process's files.")
def test_a_move_that_the_disk_refuses_reaches_no_screen(serve):
    table = serve()
    table.new()
    table.dm.post("/api/map?bundled=orc-shrine")
    table.do("light", who="Brann")
    save, process = Path(table.save()), psutil.Process(table.process.pid)
    roomy = process.rlimit(psutil.RLIMIT_FSIZE)
    # The journal still fits, so it is the commit that fails.
    process.rlimit(psutil.RLIMIT_FSIZE, (save.stat().st_size, roomy[1]))
    with pushes(table.players) as events:
        for room in "12345678" * 5:
            saved = table.players.get("/api/player/map").json()
            answer = table.dm.post("/api/commands", json={"type": "place-group", "where": room})
            if answer.status_code != 200:
                break
        assert "Nothing was saved" in answer.json()["error"]
        assert table.players.get("/api/player/map").json() == saved
        process.rlimit(psutil.RLIMIT_FSIZE, roomy)
        table.do("timer", name="Marker", seconds=60)
        tokens = None
        for name, data in events:
            if name == "map":
                tokens = data["changed"].get("tokens", tokens)
            elif data["timers"]:
                break
    assert tokens == saved["tokens"]
    with Expedition.open(save) as game:
        assert game.status().room == table.state()["room"] != room


def test_the_server_takes_backups(table):
    for number in range(backups.EVERY):
        table.do("note", text=f"Note {number}")
    deadline = time.monotonic() + 60
    while len(kept := backups.listed(Path(table.save()))) < 2 and time.monotonic() < deadline:
        continue
    with Expedition.open(kept[0]) as backup:
        assert f"Note {backups.EVERY - 1}" in backup.log()[-1].text
