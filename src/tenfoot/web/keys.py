"""The keys in the two links. They are kept in the data folder, so that links survive a restart."""

import os
import secrets
from contextlib import suppress
from typing import Literal

from tenfoot.errors import Refused
from tenfoot.saves.folder import data_folder

Holder = Literal["dm", "players"]

_BYTES = 16


class Keys:
    def __init__(self) -> None:
        self._keys: dict[Holder, str] = {holder: _kept(holder) for holder in ("dm", "players")}

    def __getitem__(self, holder: Holder) -> str:
        return self._keys[holder]

    def opens(self, holder: Holder, offered: str) -> bool:
        return secrets.compare_digest(offered.encode(errors="replace"), self[holder].encode())

    def renew(self, holder: Holder) -> None:
        key = secrets.token_hex(_BYTES)
        try:
            _keep(holder, key)
        except OSError as error:
            raise Refused(f"The old link still works: {data_folder()} cannot be written to.") from error
        self._keys[holder] = key


def _kept(holder: Holder) -> str:
    """With a data folder that cannot be written to, a key lasts until the server stops."""
    with suppress(OSError, ValueError):
        if len(key := bytes.fromhex((data_folder() / f"{holder}.key").read_text("ascii"))) == _BYTES:
            return key.hex()
    fresh = secrets.token_hex(_BYTES)
    with suppress(OSError):
        _keep(holder, fresh)
    return fresh


def _keep(holder: Holder, key: str) -> None:
    data_folder().mkdir(parents=True, exist_ok=True)
    partial = data_folder() / f"{holder}.key.{os.getpid()}"
    partial.touch(mode=0o600)
    partial.write_text(key, "ascii")
    partial.replace(data_folder() / f"{holder}.key")
