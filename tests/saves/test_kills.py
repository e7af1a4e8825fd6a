"""Kill the real programs in mid-play. TENFOOT_KILLS sets how often, for each of the two."""

import os
import random
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import httpx
import pytest

from tenfoot import Expedition, load_location, load_party
from tenfoot.model.commands import Turn
from tenfoot.saves import folder

KILLS = int(os.environ.get("TENFOOT_KILLS", "5"))


@contextmanager
def started(save, *arguments):
    command = [sys.executable, "-m", "tenfoot", "--save", save, *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def minutes_confirmed_by_the_command_line(save, seconds):
    with started(save, "--json", "play") as process:
        process.stdin.write("turn --move\n" * 300)
        process.stdin.flush()
        assert process.stdout.readline().startswith("{")
        threading.Timer(seconds, process.kill).start()
        return 1 + sum(line.endswith("}\n") for line in process.stdout)


def minutes_confirmed_by_the_server(save, seconds):
    with started(save, "serve", "--port", "0", "--no-open") as process, httpx.Client(timeout=60) as client:
        link, confirmed = httpx.URL(process.stdout.readline().strip()), 0
        client.get(link, follow_redirects=True).raise_for_status()
        with suppress(httpx.TransportError):
            for confirmed in range(1000):
                if confirmed == 1:
                    threading.Timer(seconds, process.kill).start()
                client.post(
                    link.join("/api/commands"), json={"type": "turn", "gait": "free"}
                ).raise_for_status()
        return confirmed


@pytest.mark.parametrize("play", [minutes_confirmed_by_the_command_line, minutes_confirmed_by_the_server])
def test_a_kill_loses_no_confirmed_minute_and_none_of_its_dice(save, home, play):
    twin = Expedition.new(load_location("orc-shrine"), load_party("sample"), seed=1)
    for _ in range(12):
        twin.do(Turn(moves=1))
    moments = random.Random(7)
    for _ in range(KILLS):
        before = twin.status().seconds // 60
        confirmed = play(save, moments.uniform(0, 0.1))
        with Expedition.open(save) as game:
            game.save.check()
            stored = game.status().seconds // 60 - before
            # The command in flight may have reached the disk without its answer reaching us.
            assert stored in (confirmed, confirmed + 1)
            for _ in range(stored):
                twin.do(Turn(gait="free"))
            assert game.game == twin.game
        with Expedition.open(folder.good_backup(save)) as backup:
            assert game.revision - backup.revision <= 10
    with Expedition.open(save) as game:
        assert game.events() == twin.events()
