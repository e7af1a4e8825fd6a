"""How long a players' screen waits while the DM asks for something slow.

The player keeps fetching their view and sending a proposal, and the longest answer is given. `trace` does the
same for pictures.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.screens import shrine_at
from tests.importing.adventures import large
from tests.sight.maps import plain_rooms
from tests.web.serving import Server


def waited(work, *given, **more):
    began = time.perf_counter()
    work(*given, **more)
    return 1000 * (time.perf_counter() - began)


def beside(server, what, work):
    propose, waits = partial(server.players.post, "/api/player/proposals", json={"who": "Wren"}), []
    with ThreadPoolExecutor() as pool:
        working = pool.submit(waited, work)
        while not working.done():
            waits += [waited(server.players.get, "/api/player"), waited(lambda: propose().raise_for_status())]
            time.sleep(0.005)
    print(f"{what}: {working.result():.0f} ms, and another screen waited {max(waits):.0f} ms at most")


def ask_of(server, path, **sent):
    return server.dm.request("POST" if sent else "GET", path, **sent).raise_for_status()


def in_prep(server):
    ask, shrine = partial(ask_of, server), {"origin": "bundled", "name": "orc-shrine"}
    paste = {"text": large(2000)}
    beside(server, "importing 2,000 rooms", lambda: ask("/api/prep/paste", json=paste))
    texts = {
        kind: ask("/api/prep/open", json={"kind": kind, "source": source}).json()["file"]["text"]
        for kind, source in (("location", shrine), ("party", {"origin": "bundled", "name": "sample"}))
    }
    beside(server, "the odds in prep", lambda: ask("/api/prep/odds", json=texts))
    beside(server, "the best pace", lambda: ask("/api/prep/pace", json=texts | {"way": "3000"}))
    beside(
        server, "the cost of exploring", lambda: ask("/api/explore", json={"location": shrine, "names": "A"})
    )


def on_a_map(server, side):
    ask = partial(ask_of, server)
    server.new()
    rooms, plan, far = f"{side * side:,} rooms", plain_rooms(side), [30 * side - 15] * 2
    beside(server, f"loading {rooms}", lambda: ask("/api/map", content=plan))
    server.do("place-group", where=[15, 15])
    beside(server, f"a path across {rooms}", lambda: server.stage("go", point=far))
    beside(server, "  its odds", lambda: ask("/api/play/prospects"))
    beside(server, "  a minute of it", lambda: server.do("turn", point=far))
    beside(server, "  the map as a picture", lambda: ask("/api/map/picture?seen_by=dm"))


def main():
    with TemporaryDirectory() as home:
        shrine_at(long := Path(home, "long.tenfoot"), 5000)
        server = Server(Path(home), "--save", long)
        try:
            beside(server, "a journal of 5,000 rounds", lambda: ask_of(server, "/api/journal"))
            in_prep(server)
            for side in (40, 110, 223):
                on_a_map(server, side)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
