"""Where the server listens, and the links that lead to it."""

import asyncio
import errno
import os
import socket
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address

from tenfoot.disk import data_folder
from tenfoot.errors import Refused
from tenfoot.web.keys import Holder, Keys

USUAL_PORT = 8710
LOOPBACK = "127.0.0.1"

_SHARING_FILE = "sharing"
_EVENING_SECONDS = 12 * 3600


class Listener:
    """It listens on loopback alone until it is `shared`. `on_moved` hands a new socket to the server."""

    def __init__(self, port: int | None, shared: bool) -> None:
        self.shared = shared = shared or _left_shared()
        self.socket = _listen_anywhere(shared) if port is None else _claim(port, shared)
        self.port: int = self.socket.getsockname()[1]
        self.keys = Keys()
        self._moving = asyncio.Lock()
        self.on_moved: Callable[[Callable[[], socket.socket]], Awaitable[None]] | None = None

    async def share(self, shared: bool) -> None:
        async with self._moving:
            if shared == self.shared or self.on_moved is None:
                return
            try:
                await self.on_moved(lambda: _listen(self.port, shared))
            except Refused:
                await self.on_moved(lambda: _listen(self.port, self.shared))
                raise
            self.shared = shared
            _note_sharing(shared)

    @property
    def terms(self) -> tuple[bool, str, str]:
        """Whoever was let in stays in for as long as these are the same."""
        return self.shared, self.keys["dm"], self.keys["players"]

    def link(self, holder: Holder, host: str | None = None) -> str:
        host = host or (next(iter(network_addresses()), LOOPBACK) if self.shared else LOOPBACK)
        return f"http://{host}:{self.port}/{'' if holder == 'dm' else 'player'}?key={self.keys[holder]}"


def network_addresses() -> list[str]:
    """This machine's addresses, likeliest first: homes use 192.168 and 10, and virtual networks 172."""
    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET and not ip_address(each.address).is_loopback
    ]
    return sorted(found, key=lambda address: (not address.startswith("192.168."), address[:3] != "10."))


def _note_sharing(shared: bool) -> None:
    with suppress(OSError):
        if shared:
            (data_folder() / _SHARING_FILE).write_text(_whereabouts(), "ascii")
        else:
            (data_folder() / _SHARING_FILE).unlink()


def _left_shared() -> bool:
    """A restart keeps the phones connected, but another day or another address starts closed."""
    note = data_folder() / _SHARING_FILE
    try:
        age = time.time() - note.stat().st_mtime
        return abs(age) < _EVENING_SECONDS and note.read_bytes() == _whereabouts().encode()
    except OSError:
        return False


def _whereabouts() -> str:
    return " ".join(sorted(network_addresses()))


def _claim(port: int, shared: bool) -> socket.socket:
    """Windows and macOS let one program have a port on loopback while another has it on every address.

    So the other address is tried too. Windows' own exclusive option would do less: it lets that pair
    through in one order, and holds the port against our own move or restart while a connection lingers.
    """
    if not 0 <= port <= 65535:
        raise Refused(f"A port is a number from 0 to 65535, not {port}.")
    with _refusing(port), socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        probe.bind(_address(port, not shared))
    return _listen(port, shared)


def _address(port: int, shared: bool) -> tuple[str, int]:
    return "" if shared else LOOPBACK, port


@contextmanager
def _refusing(port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = "is in use, perhaps by another Tenfoot" if error.errno == errno.EADDRINUSE else "cannot be used"
        raise Refused(f"Port {port} {why}. Pick another with --port, or leave --port out.") from None


def _listen(port: int, shared: bool) -> socket.socket:
    with _refusing(port):
        listener = socket.create_server(_address(port, shared), backlog=1024)
    # Connections inherit this. Without it, a small update can wait 40 ms for the last to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _listen_anywhere(shared: bool) -> socket.socket:
    """The ports are tried in order, so that a restart tends to find the same one."""
    for port in range(USUAL_PORT, USUAL_PORT + 20):
        try:
            return _claim(port, shared)
        except Refused:
            continue
    return _listen(0, shared)
