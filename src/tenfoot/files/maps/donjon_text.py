"""donjon gives DCs, monsters and treasure only in prose, worded by edition."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from tenfoot.files.maps.draft import text
from tenfoot.model.contents import Hazard, PatrolKind, Treasure

_WORDINGS = {
    "find": r"DC (\d+) to find|Search DC (\d+)",
    "open": r"DC (\d+) to (?:open|unlock)|Open Lock DC (\d+)",
    "break": r"DC (\d+) to break|break DC (\d+)",
    "lift": r"DC (\d+) to lift|lift DC (\d+)",
    "disable": r"DC (\d+) to disable|Disable Device DC (\d+)",
    "avoid": r"DC (\d+) (?:save|Reflex save|Dexterity save)",
}
_USUAL_DC = 15
_BAND = re.compile(r"(?:([1-9]\d{0,2}(?:d[1-9]\d?)?) x )?([^(,]+)(?:\((.*)\))?")
_COINS = re.compile(r"[\d,]+ [cseg]p|[\d,]+ pp")
_CHEST_WORDS = re.compile(r"\([^()]*\)|\b(?:Hidden|Trapped(?: and)?|Locked|Unlocked|Stuck)\b")
# What a thing does, and what is written in a tongue that they may not read, are for players to find out.
_NOT_PLAIN_TO_SEE = re.compile(
    r"(?i)magic|enchant|curse|illus|secret|hidden|conceal|invisible|\btrap|poison|treasure|whom?ever|anyone"
    r"|\b(?:when|if|DC|script|runes)\b"
)


def dc_to(act: str, prose: str) -> int | None:
    match = re.search(_WORDINGS[act], prose[:4000])
    return min(int((match[1] or match[2])[:3]), 100) if match else None


def is_trap(prose: str) -> bool:
    """Corridor traps are listed among scenery. With no DCs to go by, as in AD&D, the words must do."""
    named = re.search(r"(?i)\btrap\b|\bsave vs|\d+d\d+ damage", prose[:4000])
    return bool(named) or dc_to("disable", prose) is not None or dc_to("find", prose) is not None


def trap(prose: str, where: str = "") -> Hazard:
    note = text(prose)
    return Hazard(
        name=re.split(r"[:;]", note)[0][:80].strip() or "Trap",
        dc=dc_to("find", note),
        avoid_dc=dc_to("avoid", note),
        disable_dc=dc_to("disable", note),
        where=where,
        note=note,
    )


def _split(prose: str, at: str) -> list[str]:
    """Only outside brackets."""
    parts, depth, start = [], 0, 0
    for mark in re.finditer(rf"[()]|{at}", prose):
        depth = max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
        if not depth and mark[0] != ")":
            parts.append(prose[start : mark.start()])
            start = mark.end()
    return [part.strip() for part in (*parts, prose[start:]) if part.strip()]


def features(prose: str) -> tuple[str, str]:
    """What can be read aloud, and the rest."""
    clauses = [f"{each[0].upper()}{each[1:].rstrip('.')}." for each in _split(text(prose), ", and (?=\\w)")]
    aloud = [each for each in clauses if not _NOT_PLAIN_TO_SEE.search(each)]
    return " ".join(aloud), " ".join(each for each in clauses if each not in aloud)


def monsters(lines: Sequence[str]) -> list[PatrolKind]:
    """`4 x Goblin (cr 1/4, mm 166) and 1 x Wolf; hunting`. Any stat blocks follow, each under its name."""
    bands, *about = _split(text(*lines[:1]), ";") or [""]
    blocks, kinds = [text(line) for line in lines[1:100]], []
    for band in filter(None, map(_BAND.match, _split(bands, " and ")[:20])):
        name = band[2].strip().lower()[:80]
        block = next((n for n, line in enumerate(blocks) if line.lower().startswith(f"{name}:")), None)
        stats = band[3] or ""
        if block is not None:
            skills = (line for line in blocks[block + 1 : block + 2] if line.startswith("Skills"))
            stats = text(blocks[block].partition(":")[2], *skills)
        bonus = re.search(r"\bInit ([-+]1?\d)\b", stats)
        kind = PatrolKind(name or "monster", number=band[1] or "1", stats=stats, note="; ".join(about)[:4000])
        kinds.append(replace(kind, initiative=int(bonus[1]) if bonus else 0))
    return kinds


def _loot(prose: str) -> list[Treasure]:
    """All the coins are one piece. A thing's rarity, charges and page are the DM's to know."""
    parts = [part for part in _split(text(prose), "[;,] ") if not part.startswith("hoard total")]
    coins = ", ".join(part for part in parts if _COINS.fullmatch(part))
    pieces = [Treasure(coins) if len(coins) <= 100 else Treasure("Coins", coins[:4000])] if coins else []
    for part in (part for part in parts[:100] if not _COINS.fullmatch(part)):
        name = re.sub(r"(?<=.) \((?![\d,]+ gp\))[^()]*\d[^()]*\)", "", part)[:100]
        pieces.append(Treasure(name[0].upper() + name[1:], "" if name == part else f"{part[:3000]}."))
    return pieces


def carried(monster: Sequence[str]) -> list[Treasure]:
    lines = [line.removeprefix("Treasure:") for line in monster[:100] if line.startswith("Treasure:")]
    return _loot(", ".join(lines))


def hidden(lines: Sequence[str]) -> list[Treasure]:
    """The chest, its trap if it has one, `--`, and what it holds."""
    divide = lines.index("--") if "--" in lines else 0
    chest, pieces = (
        text(*lines[:divide][:1]),
        _loot(", ".join(line for line in lines[divide:] if line != "--")),
    )
    if not chest:
        return [replace(piece, dc=_USUAL_DC) for piece in pieces]
    name = " ".join(_CHEST_WORDS.sub("", chest).split()).capitalize()[:80] or "Chest"
    first, *rest = (replace(piece, container=name) for piece in pieces or [Treasure("Nothing")])
    if "Hidden" in chest:
        first = replace(first, dc=dc_to("find", chest) or _USUAL_DC)
    if "Locked" in chest:
        lock = Hazard("Lock", "lock", dc_to("open", chest), force_dc=dc_to("break", chest), note=chest)
        first = replace(first, lock=lock)
    if "Trapped" in chest:
        first = replace(first, trap=trap(" ".join(lines[1:divide])))
    return [first, *rest]
