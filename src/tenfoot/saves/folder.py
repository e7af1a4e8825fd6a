"""The user's data folder: its saves, the one used last, and the way back from removal or damage."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from tenfoot.errors import DamagedSave, SaveError
from tenfoot.saves import backups
from tenfoot.saves.database import explained
from tenfoot.saves.save import Save

SUFFIX = ".tenfoot"
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def data_folder() -> Path:
    if chosen := os.environ.get("TENFOOT_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("tenfoot", appauthor=False)


def saves_folder() -> Path:
    return data_folder() / "saves"


def removed_folder() -> Path:
    return data_folder() / "removed"


def listed(folder: Path) -> list[Path]:
    """The saves in a folder, last played first."""
    return sorted(folder.glob(f"*{SUFFIX}"), key=lambda path: path.stat().st_mtime_ns, reverse=True)


def free_path(title: str, folder: Path | None = None) -> Path:
    """An unused file for a save of that title, named safely on every system."""
    stem = " ".join(re.sub(r"[^\w\s’'()-]", " ", title).split())[:50].strip() or "Expedition"
    stem = f"{stem} save" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem
    names = (f"{stem}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
    return next(path for name in names if not (path := (folder or saves_folder()) / name).exists())


def last_used() -> Path | None:
    with suppress(OSError):
        return Path(os.fsdecode((data_folder() / "last-used").read_bytes()))
    return None


def remember(path: Path) -> None:
    """A convenience only, so a data folder that cannot be written to does not stop play."""
    if last_used() != path.absolute():
        with suppress(OSError):
            data_folder().mkdir(parents=True, exist_ok=True)
            partial = data_folder() / f"last-used.{os.getpid()}"
            partial.write_bytes(os.fsencode(path.absolute()))
            partial.replace(data_folder() / "last-used")


def move(path: Path, title: str, folder: Path | None = None) -> Path:
    """Rename a closed save, or move it to another folder. Its backups go with it."""
    with explained(path):
        target = free_path(title, folder or path.parent)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.rename(target)
        if backups.folder_of(path).is_dir() and not backups.folder_of(target).exists():
            backups.folder_of(path).rename(backups.folder_of(target))
    if last_used() == path.absolute() and folder is None:
        remember(target)
    return target


def remove(path: Path) -> Path:
    """Nothing is deleted: the save goes to the removed folder, and `bring_back` returns it."""
    return move(path, path.stem, removed_folder())


def bring_back(path: Path) -> Path:
    return move(path, path.stem, saves_folder())


def restore(path: Path) -> Path | None:
    """Replace a damaged or missing save with its last good backup. Returns where the damaged one is kept."""
    if path.exists():
        with suppress(DamagedSave), Save.open(path) as save:
            save.check()
            raise SaveError(f"{path} is not damaged, so it has been left alone. Undo takes play back.")
    for backup in backups.listed(path):
        with suppress(DamagedSave), Save.open(backup) as good, explained(path):
            good.check()
            names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
            kept = path.rename(next(name for name in names if not name.exists())) if path.exists() else None
            good.copy_to(path)
            return kept
    raise SaveError(f"{path} has no good backup to restore.")
