"""The keys in the two links. They are kept in the data folder, so that links survive a restart."""

import secrets
from contextlib import suppress
from typing import Literal

from tenfoot import disk
from tenfoot.disk import data_folder
from tenfoot.errors import Refused

Holder = Literal["dm", "players"]

_BYTES = 16


class Keys:
    """They are read afresh at each use, since another server on the same folder may have renewed one."""

    def __init__(self) -> None:
        self._last: dict[Holder, str] = {
            holder: _read(holder) or _first(holder) for holder in ("dm", "players")
        }

    def __getitem__(self, holder: Holder) -> str:
        self._last[holder] = _read(holder) or self._last[holder]
        return self._last[holder]

    def opens(self, holder: Holder, offered: str) -> bool:
        return secrets.compare_digest(offered.encode(errors="replace"), self[holder].encode())

    def renew(self, holder: Holder) -> None:
        key = secrets.token_hex(_BYTES)
        try:
            _keep(holder, key)
        except OSError as error:
            raise Refused(f"The old link still works: {data_folder()} cannot be written to.") from error
        self._last[holder] = key


def _read(holder: Holder) -> str | None:
    with suppress(OSError, ValueError):
        if len(key := bytes.fromhex((data_folder() / f"{holder}.key").read_text("ascii"))) == _BYTES:
            return key.hex()
    return None


def _first(holder: Holder) -> str:
    """With a data folder that cannot be written to, a key lasts until the server stops."""
    fresh = secrets.token_hex(_BYTES)
    with suppress(OSError):
        _keep(holder, fresh)
    return fresh


def _keep(holder: Holder, key: str) -> None:
    data_folder().mkdir(parents=True, exist_ok=True)
    disk.write_whole(data_folder() / f"{holder}.key", key.encode(), mode=0o600)
