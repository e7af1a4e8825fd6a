"""Which file a name means: one on disk, one that the DM keeps, or a bundled one, in that order."""

import os
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Literal

from tenfoot import disk
from tenfoot.errors import Refused, unknown
from tenfoot.files.shelf import Shelf
from tenfoot.hashing import blake2b
from tenfoot.model.base import slug

CONTENT = Path(__file__).resolve().parent.parent / "content"

Source = str | os.PathLike[str]
Kind = Literal["location", "party"]

_SUFFIXES = (".yaml", ".yml")


def bundled(kind: Kind | Literal["map", "game"]) -> dict[str, Path]:
    """By name, with the shrine first."""
    paths = sorted((CONTENT / ("parties" if kind == "party" else f"{kind}s")).glob("[0-9a-z]*.*"))
    return {path.stem: path for path in sorted(paths, key=lambda path: path.stem != "orc-shrine")}


def bundled_with_levels(kind: Kind) -> dict[str, Path]:
    """A bundled dungeon's lower levels answer to their names, but are not offered as places to start."""
    return bundled(kind) | {path.stem: path for path in CONTENT.glob(f"{kind}s/levels/*.yaml")}


def kept(kind: Kind) -> Shelf:
    return Shelf(disk.data_folder(), kind)


def names(kind: Kind) -> list[str]:
    return list(dict.fromkeys([*bundled(kind), *kept(kind).names()]))


def find(typed: Source, *kinds: Kind) -> Path:
    """What the DM typed. It may be a pipe, as `<(…)` gives."""
    path = Path(typed)
    with suppress(OSError):
        if path.exists() and not path.is_dir():
            return path
    if found := [each for kind in kinds for each in _called(str(typed), kind)]:
        return found[0]
    what, known = " or ".join(kinds), [name for kind in kinds for name in names(kind)]
    if path.suffix or len(path.parts) > 1:
        raise Refused(
            f"There is no file {path}. Check the path, or name a bundled {what}: {', '.join(known)}."
        )
    raise Refused(unknown(f"file or bundled {what}", str(typed), known))


def location_named_in(file: Path | None, written: str, what: str) -> Path:
    """The level or procedure that a file names. An upload has no `file`, and reaches only names.

    A kept file may once have been an upload, so it reaches no further than the folder that it is kept in.
    """
    shelf = real(kept("location").folder)
    is_free = file is not None and real(file.parent) != shelf
    beside = [_beside(file, written + suffix) for suffix in ("", *_SUFFIXES)] if file else []
    found = [path for path in beside if _is_file(path) and (is_free or _stays_below(written))]
    found += _called(written, "location")
    if not is_free and written.lower().endswith(_SUFFIXES):
        found += _called(written.rpartition(".")[0], "location")
    # A copy of `underclock` that borrows `underclock` means the original.
    if other := [path for path in found if file is None or real(path) != real(file)] or found:
        return other[0]
    if not is_free:
        raise Refused(
            f"{unknown(f'kept or bundled {what}', written, names('location'))} Keep it in Prep first."
        )
    if Path(written).suffix:
        raise Refused(f"The {what} “{written[:100]}” is missing. Put its file beside this one.")
    raise Refused(unknown(f"file beside this one, or kept or bundled {what},", written, names("location")))


def game_named(written: Source, file: Path | None = None, *, typed: bool = False) -> Path:
    """A bundled game, a file that the DM `typed`, or one beside the `file` that names it."""
    name, games = str(written), bundled("game")
    if typed and _is_file(Path(name)):
        return Path(name)
    if file and (_stays_below(name) or real(file.parent) != real(kept("location").folder)):
        for path in (_beside(file, name + suffix) for suffix in ("", *_SUFFIXES)):
            if _is_file(path) and real(path) != real(file):
                return path
    if found := games.get(slug(name).replace("/", "").replace("-", "")):
        return found
    raise Refused(f"{unknown('game', name, games)} For a game of your own, give its file.")


def map_named_in(file: Path | None, written: str) -> Path | None:
    """A file beside it, or else a bundled map. None where an upload names any other."""
    if file and _is_file(beside := _beside(file, written)):
        return beside
    if (found := bundled("map").get(slug(written))) or file is None:
        return found
    raise Refused(f"There is no map file at {beside}. Put it there, or name a bundled map.")


def file_key(path: Path) -> str:
    """The same for a file by whichever way it is reached, and different for two files of one name."""
    path = real(path)
    digest = blake2b(os.fsencode(path), digest_size=4).hexdigest()
    return keyed(path.stem, "bundled" if path.is_relative_to(CONTENT) else digest)


def keyed(stem: str, place: str) -> str:
    return f"{slug(stem.encode(errors='replace').decode())[:80]}@{place}"


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _called(name: str, kind: Kind) -> list[Path]:
    found = []
    if len(PureWindowsPath(name).parts) == 1:
        with suppress(Refused):
            found.append(kept(kind).path(name))
    return [*found, *bundled_called(name, kind)]


def bundled_called(name: str, kind: Kind) -> list[Path]:
    own = bundled_with_levels(kind)
    return [own[key] for key in (slug(name), slug(name).removeprefix("the-")) if key in own]


def _beside(file: Path, written: str) -> Path:
    return file.parent / written.replace("\\", "/")


def _stays_below(written: str) -> bool:
    path = PureWindowsPath(written)
    return not path.anchor and ".." not in path.parts


def _is_file(path: Path) -> bool:
    """Never a device or a pipe, which could be read for ever."""
    with suppress(OSError):
        return not disk.is_device(path.name) and path.is_file()
    return False
