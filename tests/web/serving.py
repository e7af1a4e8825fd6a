"""A real Tenfoot server, in a process of its own."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from threading import Timer
from urllib.parse import urlsplit

import httpx

START_SECONDS = 60


def tenfoot(*arguments):
    return [sys.executable, "-m", "tenfoot", *map(str, arguments)]


def client(link):
    """A plain HTTP client that has opened a link."""
    opened = httpx.Client(base_url=f"http://127.0.0.1:{urlsplit(link).port}", trust_env=False, timeout=60)
    opened.get(urlsplit(link)._replace(scheme="", netloc="").geturl()).raise_for_status()
    return opened


class Server:
    def __init__(self, home, *options, port=0):
        self.home, self.options, self.port = home, options, port
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            tenfoot("serve", "--no-open", "--port", self.port, *self.options),
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "TENFOOT_HOME": str(self.home)},
        )
        deadline = Timer(START_SECONDS, self.process.kill)
        deadline.start()
        self.dm_link, self.players_link = (self.process.stdout.readline().strip() for _ in range(2))
        deadline.cancel()
        if not self.players_link:
            self.process.kill()
            self.process.communicate()
            raise RuntimeError(f"The server ended, or printed no links in {START_SECONDS} s.")
        self.port = urlsplit(self.dm_link).port
        self.dm, self.players = client(self.dm_link), client(self.players_link)

    def kill(self):
        self.process.kill()
        self.process.communicate()
        self.dm.close()
        self.players.close()

    def new(self, location="orc-shrine", **fields):
        """A bundled location by name, or any source."""
        source = {"origin": "bundled", "name": location} if isinstance(location, str) else location
        party = {} if "names" in fields else {"party": {"origin": "bundled", "name": "sample"}}
        response = self.dm.post("/api/saves", json={"location": source, "seed": 1, **party, **fields})
        assert response.status_code == 201, response.text
        return response.json()

    def do(self, type, **fields):
        response = self.dm.post("/api/commands", json={"type": type, **fields})
        assert response.status_code == 200, response.text
        return response.json()

    def stage(self, type, **fields):
        response = self.dm.post("/api/play/orders", json={"change": {"type": type, **fields}})
        assert response.status_code == 200, response.text

    def state(self):
        return self.dm.get("/api/state").json()

    def save(self):
        return next(each["path"] for each in self.dm.get("/api/saves").json()["saves"] if each["open"])


@contextmanager
def following(opened, path):
    """The views that a stream sends, as text. It ends when the server ends the stream."""
    with opened.stream("GET", path) as response:
        assert response.status_code == 200
        yield (line.removeprefix("data: ") for line in response.iter_lines() if line.startswith("data: "))


def held_in(page):
    """The data that a page was served with."""
    return json.loads(page.partition('id="data">')[2].partition("</script>")[0])
