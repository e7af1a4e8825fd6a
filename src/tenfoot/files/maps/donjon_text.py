"""donjon gives DCs and monsters only in prose, worded by edition."""

import re

from tenfoot.files.maps.draft import text
from tenfoot.model.contents import Hazard, PatrolKind

_WORDINGS = {
    "find": r"DC (\d+) to find|Search DC (\d+)",
    "open": r"DC (\d+) to (?:open|unlock)|Open Lock DC (\d+)",
    "break": r"DC (\d+) to break|break DC (\d+)",
    "lift": r"DC (\d+) to lift|lift DC (\d+)",
    "disable": r"DC (\d+) to disable|Disable Device DC (\d+)",
    "avoid": r"DC (\d+) (?:save|Reflex save|Dexterity save)",
}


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


def patrol(prose: str) -> PatrolKind | None:
    """`4 x Goblin (cr 1/4, mm 166) and 1 x Wolf; hunting` is four goblins; the wolf stays in the notes."""
    match = re.match(r"(?:([1-9]\d{0,2}(?:d[1-9]\d?)?) x )?([^(;,]+)", text(prose))
    creature = match[2].split(" and ")[0].strip()[:80] if match else ""
    return PatrolKind(creature=creature.lower(), number=match[1] or "1") if match and creature else None
