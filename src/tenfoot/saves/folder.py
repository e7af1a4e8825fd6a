"""The user's data folder: its saves, the one used last, and the way back from removal or damage."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from tenfoot import disk
from tenfoot.disk import data_folder
from tenfoot.errors import DamagedSave, SaveError
from tenfoot.saves import backups, sqlite
from tenfoot.saves.database import explained
from tenfoot.saves.save import Save

SUFFIX = ".tenfoot"
_LONGEST_STEM_BYTES = 150
_UNSAFE = r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\ud800-\udfff]'


def saves_folder() -> Path:
    return data_folder() / "saves"


def removed_folder() -> Path:
    return data_folder() / "removed"


def listed(folder: Path) -> list[Path]:
    """The saves in a folder, last played first."""
    return sorted(folder.glob(f"*{SUFFIX}"), key=lambda path: path.stat().st_mtime_ns, reverse=True)


def _composed(text: str) -> str:
    """Every command comes here for the save used last, and has no need of the Unicode tables."""
    from unicodedata import normalize

    return normalize("NFC", text)


def _stem(title: str) -> str:
    """As much of a title as every system takes in a file's name."""
    words = re.sub(_UNSAFE, " ", _composed(title)).split()
    stem = " ".join(word for word in words if word.strip("."))
    stem = stem.encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore").strip(". ") or "Expedition"
    return re.sub(r"^\w+", r"\g<0> save", stem) if disk.is_device(stem) else stem


def name_key(name: str) -> str:
    """Names that some disk would take for the same have the same key."""
    return _composed(name).casefold()


def free_path(title: str, folder: Path | None = None, own: Path | None = None) -> Path:
    """An unused file for a save of that title. A save's `own` name does not stand in its way."""
    folder, stem = folder or saves_folder(), _stem(title)
    taken = {name_key(path.name) for path in folder.glob("*") if path != own}
    names = (f"{stem}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
    return folder / next(name for name in names if name_key(name) not in taken)


def title_of(path: Path) -> str:
    """The title as it was typed, unless the file has been given another name since."""
    with suppress(SaveError), Save.open(path) as save:
        title = (save.extra("title") or b"").decode(errors="replace")
        name = _composed(path.stem)
        if title and (numbered := re.fullmatch(rf"{re.escape(_stem(title))}((?: \(?\d+\)?)*)", name)):
            return title + numbered[1]
    return path.stem


def keep_title(path: Path, title: str) -> None:
    """A save that cannot be written to goes by its file's name."""
    with suppress(SaveError), Save.open(path) as save:
        if title != path.stem or save.extra("title"):
            save.set_extra("title", title.encode(errors="replace"))


def last_used() -> Path | None:
    with suppress(OSError):
        return Path(os.fsdecode((data_folder() / "last-used").read_bytes()))
    return None


def remember(path: Path) -> None:
    """A convenience only, so a data folder that cannot be written to does not stop play."""
    if last_used() != path.absolute():
        with suppress(OSError):
            data_folder().mkdir(parents=True, exist_ok=True)
            disk.write_whole(data_folder() / "last-used", os.fsencode(path.absolute()))


def _move(path: Path, title: str, folder: Path) -> Path:
    with explained(path):
        target = free_path(title, folder, own=path)
        folder.mkdir(parents=True, exist_ok=True)
        sqlite.move(path, target)
        backups.move(path, target)
    return target


def rename(path: Path, title: str) -> Path:
    """Give a closed save another title. Its backups go with it."""
    target = _move(path, title, path.parent)
    keep_title(target, title)
    if last_used() == path.absolute():
        remember(target)
    return target


def remove(path: Path) -> Path:
    """Nothing is deleted: the save goes to the removed folder, and `bring_back` returns it."""
    return _move(path, path.stem, removed_folder())


def bring_back(path: Path) -> Path:
    return _move(path, path.stem, saves_folder())


def good_backup(path: Path) -> Path | None:
    """The newest that is sound throughout."""
    for backup in backups.listed(path):
        with suppress(SaveError), Save.open(backup) as save:
            save.check()
            return backup
    return None


def restore(path: Path) -> Path | None:
    """Replace a damaged or missing save with its last good backup. Returns where the damaged one is kept."""
    if path.exists():
        with suppress(DamagedSave), Save.open(path) as save:
            save.check()
            raise SaveError(f"{path} is not damaged, so it has been left alone. Undo takes play back.")
    if (backup := good_backup(path)) is None:
        raise SaveError(f"{path} has no good backup to restore.")
    with explained(path), Save.open(backup) as good:
        kept = None
        if path.exists():
            kept = next(name for n in count(1) if not (name := Path(f"{path}.damaged-{n}")).exists())
            sqlite.move(path, kept)
        try:
            good.copy_to(path)
        except SaveError:
            if kept:
                sqlite.move(kept, path)
            raise
    with Save.open(path) as save:
        save.back_up()
    return kept
