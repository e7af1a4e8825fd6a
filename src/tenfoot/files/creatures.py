"""Creatures as adventures and tables write them: `2d4 giant rats (AC 12, 7 hp)`."""

import re

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.files import values
from tenfoot.model.contents import PatrolKind
from tenfoot.views.wording import plural

_ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBERS = {word: str(number) for number, word in enumerate(_ONES.split(), 1)} | {
    **dict.fromkeys(("a", "an", "a lone", "a single"), "1"),
    **{"a pair of": "2", "a trio of": "3", "half a dozen": "6", "a dozen": "12", "twenty": "20"},
}
_AMOUNT = r"\d{0,3}d\d{1,3}(?: ?[-+x×] ?\d{1,3}\b)?|\d{1,3}(?:[-–]\d{1,3})?"
COUNT = rf"(?:{_AMOUNT}|{'|'.join(sorted(NUMBERS, key=len, reverse=True))})"
"""A pattern for how many: `3`, `2d4`, `2-8`, `three` or `a pair of`."""
STATS = re.compile(
    r"\b(?:AC|HD|HP|CR|Armou?r Class|Hit Points|Hit Dice)\b[ :]{0,4}\d|\d ?(?:hp|HD|hit points)\b"
    r"|\bInit [-+–]\d",
    re.I,
)

_LEADING = re.compile(rf"(?:(?P<count>{COUNT})(?: ?[x×])? )?(?P<words>[^\W\d_](?:[\w'’ -]|\.(?=\w))*)", re.I)
_TRAILING = re.compile(
    rf" ?(?:[x×] ?(\d{{1,3}})\b|[(\[](?:[x×] ?)?({_AMOUNT})[)\]]|[,:;] ({_AMOUNT})(?=;|$))", re.I
)
_BRACKETS = re.compile(r" ?[(\[]((?:[^()\[\]]|\([^()]*\)|\[[^\[\]]*\])*)[)\]]")
_AND = re.compile(r",? (?:and|with|plus|led by|&|\+) |, ")
_AFTER_A_NAME = re.compile(
    r"an?|ac|hp|hd|and|or|with|plus|led|in|on|at|to|from|for|by|near|under|behind|who|that|which|is|are|was|were|has|have"
    r"|will|can|may|might|here|named|called|asleep|armed|out|-|\w{2,}(?<!l)(?<!\bth)(?<!\bw)ing",
    re.I,
)
_UNITS = re.compile(
    r"[cseg]p|pp|xp|hp|gold|silver|copper|coins?|gems?|ft|feet|foot|miles?|rounds?|turns?|minutes?|hours?"
    r"|days?|damage|points?|torch(?:es)?|rations?|potions?|arrows?|doors?|times?|more|of"
)
_ONE_OF = {
    **{"men": "man", "wolves": "wolf", "elves": "elf", "dwarves": "dwarf", "thieves": "thief"},
    **{"mice": "mouse", "children": "child", "fungi": "fungus", "folk": "folk", "mummies": "mummy"},
    **{"zombies": "zombie", "pixies": "pixie", "nixies": "nixie", "brownies": "brownie", "oxen": "ox"},
}
_USUAL = re.compile(
    r"aboleth|acolyte|adventurer|ankheg|ant|ape|archer|assassin|bandit|banshee|basilisk|bat|bear|beetle"
    r"|berserker|boar|brigand|bugbear|captain|centipede|chief(?:tain)?|chimera|cockatrice|crab|crawler"
    r"|crocodile|cube|cultist|demon|devil|dog|doppelganger|dragon|drake|drow|druid|dryad|duergar|dwarf|eel"
    r"|elemental|elf|ettercap|ettin|fanatic|frog|gargoyle|ghast|ghost|ghoul|giant|gnoll|gnome|goblin|golem"
    r"|grick|grimlock|guard|hag|harpy|hobgoblin|horror|hound|hydra|imp|jelly|knight|kobold|leech|lich"
    r"|lizard(?:folk|man)?|mage|manticore|medusa|mephit|mercenary|mimic|minotaur|monk|mound|mummy|myconid"
    r"|naga|necromancer|ogre|ooze|orc|otyugh|owlbear|pirate|priest(?:ess)?|pudding|rat|revenant|robber"
    r"|scorpion|scout|sentry|serpent|shaman|skeleton|slime|smuggler|snake|soldier|spect(?:er|re)|spider"
    r"|stirge|swarm|thief|thug|toad|troglodyte|troll|vampire|veteran|warrior|wasp|were(?:rat|wolf|boar)|wight"
    r"|wisp|witch|wizard|wolf|worg|worm|wraith|wyvern|zombie"
)


def patrol_kind(text: str) -> PatrolKind:
    """The first creature of a line that is known to name one. The rest of the line is its `note`."""
    line = values.one_line(text)
    kind, rest = leading_creature(line) or (PatrolKind(line[:100].strip() or "creature"), line[100:])
    return replace(kind, note=rest.strip(" ,;:.-–—")[:4000])


def creatures_in(text: str) -> list[PatrolKind]:
    """Each of `an ogre and 1d6 goblins, arguing`. A line that does not plainly start with one gives none."""
    kinds: list[PatrolKind] = []
    rest = values.one_line(text)
    while len(kinds) < 20 and (found := leading_creature(rest)) and _is_plain(*found):
        kinds.append(found[0])
        if not (joint := _AND.match(found[1])):
            break
        rest = found[1][joint.end() :]
    return kinds


def is_usual(creature: str) -> bool:
    """Whether this is what dungeons commonly hold. It tells `four ghouls` from `four pillars`."""
    return bool(_USUAL.fullmatch(creature.lower().partition(" of ")[0].rpartition(" ")[2]))


def leading_creature(line: str) -> tuple[PatrolKind, str] | None:
    """Take the first words for a creature, whatever they are. Returns it with the rest of the line."""
    if not (found := _LEADING.match(line[:300])) or "  " in found[0]:
        return None
    count = _count(found["count"] or "")
    words = found["words"].split()
    if words[0] == "of":
        return None
    # Capitals that run up to a stat line are all name, as in `Ogre Battering Ram (CR 4)`.
    if not (found["words"].istitle() and _stats(line[found.end() :])[0]):
        words = _name(words, count)
    rest = line[found.start("words") + len(" ".join(words)) :]
    if not count and (after := _TRAILING.match(rest)):
        count, rest = _count(after[1] or after[2] or after[3]), rest[after.end() :]
    stats, rest = _stats(rest)
    name = " ".join(words)[:90].strip()
    if found["count"] or count or (is_usual(singular(name)) and words[0] != "The"):
        name = name.lower()
    one = singular(name) if name.islower() and (count != "1" or is_usual(singular(name))) else name
    many = name if one != name and plural(one) != name else ""
    return PatrolKind(one, many, count or "1", stats=stats[:4000]), rest


def singular(name: str) -> str:
    head, of, tail = name.partition(" of ")
    for many, one in _ONE_OF.items():
        if head.lower().endswith(many):
            return head[: 1 - len(many)] + one[1:] + of + tail
    return re.sub(r"(?<=ch|sh|ss)es$|(?<=x)es$|(?<=\w[^su'’])s$", "", re.sub("ies$", "y", head)) + of + tail


def _stats(rest: str) -> tuple[str, str]:
    """The stat line that follows a name, and what follows that."""
    if (brackets := _BRACKETS.match(rest[:4000])) and STATS.search(brackets[1]):
        return brackets[1], rest[brackets.end() :]
    if STATS.match(rest.lstrip(" :,-–—")):
        return rest.strip(" :,-–—."), ""
    return "", rest


def _is_plain(kind: PatrolKind, rest: str) -> bool:
    words = kind.creature.lower().split()
    counted = kind.number != "1" and not any(map(_UNITS.fullmatch, (words[0], words[-1])))
    rolled = counted and ("d" in kind.number or not rest.strip(" ."))
    return bool(kind.stats) or is_usual(kind.creature) or rolled


def _name(words: list[str], count: str) -> list[str]:
    """A name ends at its plural, or where the sentence moves on."""
    several = count not in ("", "1")
    for index, word in enumerate(words[:6]):
        before = words[index - 1] if index else ""
        ended = singular(before) != before if several else is_usual(before) and singular(word) != word
        moves_on = _AFTER_A_NAME.fullmatch(word) and word.lower() != "king"
        trailing_count = re.fullmatch(r"[x×]\d*", word)
        # `3 chaos cultists` are one kind, but `guard` is a verb in `two goblins guard it`.
        goes_on = word == "of" or (count != "1" and singular(word) != word and is_usual(singular(word)))
        if index and (moves_on or trailing_count or (ended and not goes_on)):
            return words[:index]
    return words[:6]


def _count(written: str) -> str:
    """Old books give dice by their range: `2-8` is 2d4."""
    if span := re.fullmatch(r"(\d+)[-–](\d+)", written):
        low, high = sorted(map(int, span.groups()))
        even = low and high % low == 0 and high // low in (3, 4, 6, 8, 10, 12, 20)
        written = f"{low}d{high // low}" if even else f"1d{high - low + 1}{low - 1:+}".removesuffix("+0")
    try:
        return NUMBERS.get(written.lower()) or values.dice(written)
    except Refused:
        return ""
