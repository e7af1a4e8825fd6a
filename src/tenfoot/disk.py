"""The user's data folder, writing a file whole or not at all, and the names that no file can have."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import time

_ABANDONED_SECONDS = 3600
_DATA_HOMES = {
    "win32": ("LOCALAPPDATA", "AppData/Local"),
    "darwin": ("XDG_DATA_HOME", "Library/Application Support"),
    "linux": ("XDG_DATA_HOME", ".local/share"),
}


def data_folder() -> Path:
    """Where each system keeps a user's data. Asking platformdirs would add 5 ms to every command."""
    if chosen := os.environ.get("TENFOOT_HOME"):
        return Path(chosen)
    variable, usual = _DATA_HOMES.get(sys.platform, _DATA_HOMES["linux"])
    given = Path(os.environ.get(variable, ""))
    return (given if given.is_absolute() else Path.home() / usual) / "tenfoot"


def is_device(name: str) -> bool:
    """Windows keeps these names for itself, whatever extension follows."""
    return bool(re.match(r"(?i)(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|\Z)", name))


def write_whole(path: Path, data: bytes, *, overwrite: bool = True, mode: int = 0o666) -> None:
    with drafted(path, overwrite=overwrite, mode=mode) as draft:
        draft.write_bytes(data)


@contextmanager
def drafted(path: Path, *, overwrite: bool = True, mode: int = 0o666) -> Iterator[Path]:
    """An empty file to fill, which takes the name `path` only once all of it is on disk."""
    _sweep(path.parent)
    draft = path.parent / f".tenfoot-{os.urandom(6).hex()}.partial"
    draft.touch(mode, exist_ok=False)
    try:
        yield draft
        _flush(draft, os.O_RDWR)
        if not overwrite:
            path.touch(exist_ok=False)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    # Windows cannot open a folder.
    with suppress(OSError):
        _flush(path.parent, os.O_RDONLY)


def _sweep(folder: Path) -> None:
    """Drafts that a killed program left."""
    with suppress(OSError):
        for draft in folder.glob(".tenfoot-*.partial"):
            if time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


def _flush(path: Path, access: int) -> None:
    # As text, Windows would cut a last byte of Ctrl-Z off the file.
    file = os.open(path, access | getattr(os, "O_BINARY", 0))
    try:
        os.fsync(file)
        if sys.platform == "darwin":
            import fcntl

            # There fsync stops at the drive's cache. Network disks do not offer this.
            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)
    finally:
        os.close(file)
