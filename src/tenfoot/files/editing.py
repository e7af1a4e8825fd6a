"""A location or party file under edit. Comments, order, style and unknown keys stay as they were written."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal

from tenfoot.errors import Refused
from tenfoot.files import formats, reader, rooms, splicing, values, writing
from tenfoot.files.document import MAX_BYTES, MAX_DEPTH, Node, decode, parse, yaml_text
from tenfoot.files.locations import File, open_location
from tenfoot.model.base import Frozen
from tenfoot.model.location import Location
from tenfoot.model.party import Party

Keys = Sequence[str | int]
Trail = list[tuple[Node, int | None]]
"""Each list or group on the way, with the index of the entry taken; None where there is none."""

_NAMED_BY_THE_WRITER = ("hazards", "patrols", "lights", "tasks", "supplies", "cues", "tables")
_ROOM_LISTS = ("exits", "occupants", "treasure", "traps")
_BARE_TEXT_IS = {"goals": "name", "characters": "name", "tasks": "takes"}
_LISTS = (("goals",), ("steps",), ("characters",), ("rules", "levers"))
_GROUPS = ("on_failure", "on_success", "result", "skills")
_SAME_KEY = {"class": "calling", "goal": "goals", "defense": "defence"}


class Edit(Frozen, frozen=True):
    """One change from a form. `to` is the new index for `move`, and the new key for `rename`.

    `set` adds whatever is missing on the way. The last key of an `insert` is the new entry's index.
    To `unwrap` the only key of a group puts its value in the group's place.
    """

    do: Literal["set", "remove", "insert", "move", "rename", "unwrap"]
    keys: tuple[str | int, ...]
    value: Any = None
    to: str | int = 0


class FileDraft:
    """Holds the text and its parsed tree. Retyping one value parses nothing; other edits parse once.

    `keys` lead from the top of the file: text for a key or a row, in any letter case, and a
    number for a list's entry.
    """

    def __init__(self, source: bytes | str, name: str = "draft") -> None:
        self.name = name
        self.text = ""
        self._take(decode(source if isinstance(source, bytes) else source.encode(errors="replace"), name))

    def location(self) -> Location:
        """With no map or other levels."""
        return open_location(File(self.name, tree=self._root), alone=True)

    def party(self) -> Party:
        return reader.party_in(self._root, self.name)

    def title(self) -> str:
        index = _index(self._root, "name")
        return "" if index is None else _child(self._root, index).text.strip()

    def data(self) -> Any:
        """Each value as the text that was typed, under its key's usual spelling."""
        return _data(self._root, tidy=True) or {}

    def outline(self) -> Any:
        """The same for a form: shorthand is written out, and a group is `{"pairs": [[key, value], …]}`.

        A browser would put the numbered keys of an object in an order of its own.
        """
        return _outline(self._root, ())

    def stairs(self) -> Iterator[tuple[tuple[str | int, ...], str, str]]:
        """Each exit to a room of another level: the keys of its `to`, that level's name, and the room's."""
        for r, room in enumerate(_entries_under(self._root, "rooms")):
            for e, way in enumerate(_entries_under(room, "exits")):
                if isinstance(data := _data(way, tidy=True), dict):
                    level, to = data.get("location"), data.get("to")
                    if isinstance(level, str) and isinstance(to, str):
                        yield ("rooms", r, "exits", e, "to"), level, to

    def apply(self, *edits: Edit) -> None:
        """All of them or, if one is refused, none."""
        before = self.text
        try:
            for edit in edits:
                self._apply(edit)
        except Refused:
            if self.text != before:
                self._take(before)
            raise

    def _apply(self, edit: Edit) -> None:
        if not 0 < len(edit.keys) <= MAX_DEPTH - _depth(edit.value):
            raise Refused(f"An edit needs a key, and can go {MAX_DEPTH} levels deep at most.")
        trail = self._reach(edit.keys)
        found = len(trail) == len(edit.keys) and trail[-1][1] is not None
        if edit.do == "insert" and not isinstance(edit.keys[-1], int):
            raise Refused("Only a list takes an insert. Set a key instead.")
        if edit.do in ("set", "insert") and not found:
            self._add(trail, edit.keys[len(trail) - 1 :], edit.value)
        elif found:
            self._change(edit, trail)
        elif edit.do != "remove":
            raise Refused(f"The file has no {'.'.join(map(str, edit.keys))[:100]}. Reload it and try again.")

    def _change(self, edit: Edit, trail: Trail) -> None:
        parent, index = trail[-1]
        assert index is not None
        count = len(parent.pairs or parent.children())
        if edit.do == "set":
            self._replace(trail, edit.value)
        elif edit.do == "insert":
            self._take(splicing.inserted(self.text, parent, index, [edit.value]))
        elif edit.do == "remove" and count == 1:
            self._replace(trail[:-1], {} if parent.pairs else [])
        elif edit.do == "remove":
            self._take(splicing.removed(self.text, parent, index))
        elif edit.do == "move" and isinstance(edit.to, int) and 0 <= edit.to < count:
            self._take(splicing.moved(self.text, parent, index, edit.to))
        elif edit.do == "rename" and parent.pairs and str(edit.to).strip():
            if _index(parent, str(edit.to)) not in (None, index):
                raise Refused(f"There is already a “{str(edit.to)[:60]}” here. Pick another.")
            key = parent.pairs[index][0]
            self._take(splicing.splice(self.text, key.start, key.end, writing.flow(str(edit.to))))
        elif edit.do == "unwrap":
            if count > 1 or not parent.pairs:
                raise Refused("Only the one key of a group can be unwrapped.")
            self._take(splicing.unwrapped(self.text, parent))
        else:
            raise Refused(f"That cannot be {edit.do}d to “{str(edit.to)[:60]}”.")

    def _reach(self, keys: Keys) -> Trail:
        """Follow the keys as far as the file goes, writing out any alias or shorthand on the way."""
        trail: Trail = []
        node = self._root
        for depth, key in enumerate(keys):
            if (longhand := _longhand(node, key, keys[:depth])) is not None:
                self._replace(trail, longhand)
                return self._reach(keys)
            trail.append((node, index := _index(node, key)))
            if index is None:
                break
            node = _child(node, index)
        return trail

    def _add(self, trail: Trail, keys: Keys, value: Any) -> None:
        for key in reversed(keys):
            value = {key: value} if isinstance(key, str) else [value]
        parent = trail[-1][0]
        if parent.pairs and isinstance(value, list):
            value = {keys[0]: value[0]}  # A table's row, named by its number.
        elif parent.items and isinstance(value, dict):
            raise Refused(f"That part of the file is a list, so it has no “{str(keys[0])[:60]}”.")
        if parent.children():
            self._take(splicing.inserted(self.text, parent, len(parent.children()), value))
        else:
            self._replace(trail[:-1], value)

    def _replace(self, trail: Trail, value: Any) -> None:
        if not trail:
            start, end = (len(self.text),) * 2 if self._root.is_blank else (self._root.start, self._root.end)
            self._take(splicing.splice(self.text, start, end, writing.block(value, 0)))
            return
        parent, index = trail[-1]
        assert index is not None
        old, text = _child(parent, index), splicing.replaced(self.text, parent, index, value)
        written = self.text[old.start : old.end]
        one_word = old.is_text and written and "\n" not in written and not writing.is_group(value)
        if one_word and not self._has_anchors and len(text.encode()) <= MAX_BYTES:
            self._retype(old, value, text)
        else:
            self._take(text)

    def _retype(self, old: Node, value: Any, text: str) -> None:
        """Make the tree what parsing `text` would make it."""
        end, growth = old.end, len(text) - len(self.text)
        for node in _walk(self._root):
            node.start += growth if node.start >= end else 0
            node.end += growth if node.end >= end else 0
        old.style = '"' if text[old.start] == '"' else ""
        old.text = value.encode(errors="replace").decode() if old.style else text[old.start : old.end]
        self.text = text

    def _take(self, text: str) -> None:
        text = yaml_text(text.encode() + (b"" if text.endswith("\n") or not text else b"\n"), self.name)
        self._root = parse(text, self.name)
        self._has_anchors = any(node.anchor for node in _walk(self._root))
        self.text = text


def _walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += node.children()


def _depth(value: Any, so_far: int = 0) -> int:
    if so_far > MAX_DEPTH or not writing.is_group(value):
        return so_far
    entries = value.values() if isinstance(value, dict) else value
    return max((_depth(entry, so_far + 1) for entry in entries), default=so_far)


@lru_cache(maxsize=1024)
def _usual(key: str) -> str:
    word = key.strip().replace("–", "-") if values.is_row(key) else values.field_name(key)
    return _SAME_KEY.get(word, word)


def _index(node: Node, key: str | int) -> int | None:
    if node.items is not None:
        return key if isinstance(key, int) and 0 <= key < len(node.items) else None
    written = [_usual(word.text) for word, _ in node.pairs or ()]
    return written.index(wanted) if (wanted := _usual(str(key))) in written else None


def _child(node: Node, index: int) -> Node:
    return node.pairs[index][1] if node.pairs else node.children()[index]


def _longhand(node: Node, key: str | int, above: Keys) -> Any:
    """What to write in the node's place before `key` can be looked up in it; None if it will do."""
    if (entries := _room_entries(node, usual_keys(above))) is not None:
        # Nodes are equal only to themselves.
        is_in_full = entries == node.items and node.style != "*"
        return None if is_in_full else list(map(_data, entries))
    if node.pairs and isinstance(key, int) and usual_keys(above) in _LISTS:
        return [_data(node)]
    if not node.is_text:
        borrows = node.style == "*" or any(word.text == "<<" for word, _ in node.pairs or ())
        return _data(node) if borrows else None
    if node.is_null or node.is_blank:
        return None
    group, own = (_usual(str(word)) for word in ("", "", *above)[-2:])
    if isinstance(key, int):
        return [node.text] if own in ("goals", "steps") else values.listed(node.text)
    if own == "skills" and (skills := formats.bonuses(node)).pairs:
        return _data(skills)
    return {_BARE_TEXT_IS.get(group, "note" if _in_a_named_table(above) else "say"): node.text}


def _in_a_named_table(keys: Keys) -> bool:
    """There, a row of text is the DM's note, and may name who comes."""
    return usual_keys(keys[:1]) == ("tables",)


def _room_entries(node: Node, keys: tuple[str | int, ...]) -> list[Node] | None:
    """In full, if these keys lead to the rooms or to one of a room's lists."""
    is_listed = keys[:1] == ("rooms",) and (len(keys) == 1 or (len(keys) == 3 and keys[2] in _ROOM_LISTS))
    return rooms.spelled_out(str(keys[-1]), node) if is_listed and not node.is_null else None


def _entries_under(group: Node, key: str) -> list[Node]:
    value = next((value for word, value in group.entries() if _usual(word.text) == key), None)
    return rooms.spelled_out(key, value) if value and not value.is_null else []


def _data(node: Node, tidy: bool = False, under: str = "") -> Any:
    if node.items is not None:
        return [_data(item, tidy) for item in node.items]
    if node.pairs is None:
        return None if node.is_null and (under != "name" or not node.text) else node.text
    spell = _usual if tidy and under not in _NAMED_BY_THE_WRITER else str
    return {spell(key.text): _data(value, tidy, _usual(key.text)) for key, value in node.entries()}


def usual_keys(keys: Keys) -> tuple[str | int, ...]:
    """Keys as they are written, such as a mistake's, as the outline spells them."""
    usual: tuple[str | int, ...] = ()
    for key in keys:
        usual = (*usual, _spelled(key, usual) if isinstance(key, str) else key)
    return usual


def _spelled(key: str, above: Keys) -> str:
    if above and above[-1] in _NAMED_BY_THE_WRITER:
        return key
    # A room or a treasure has one goal. Only the location's own stands for its list.
    return "goal" if above and _usual(key) == "goals" else _usual(key)


def _outline(node: Node, keys: tuple[str | int, ...]) -> Any:
    if (entries := _room_entries(node, keys)) is not None:
        return [_outline(item, (*keys, index)) for index, item in enumerate(entries)]
    if node.is_text or (node.pairs and keys in _LISTS):
        return _written_out(node, keys)
    if node.items is not None:
        return [_outline(item, (*keys, index)) for index, item in enumerate(node.items)]
    spelled = [(_spelled(key.text, keys), value) for key, value in node.entries()]
    return {"pairs": [(key, _outline(value, (*keys, key))) for key, value in spelled]}


def _written_out(node: Node, keys: tuple[str | int, ...]) -> Any:
    group, own = ("", "", *keys)[-2:]
    if node.is_null and (own != "name" or not node.text):
        return None
    if node.is_blank or _in_a_named_table(keys):
        return node.text
    if keys in _LISTS:
        items = (
            [Node(node.line, text, style='"') for text in _longhand(node, 0, keys)]
            if node.is_text
            else [node]
        )
        return [_outline(item, (*keys, index)) for index, item in enumerate(items)]
    is_row = isinstance(own, str) and values.is_row(own) and group not in _NAMED_BY_THE_WRITER
    if is_row or own in _GROUPS or group in _BARE_TEXT_IS or keys[:-1] == ("steps",):
        return {"pairs": list(_longhand(node, "", keys).items())}
    return node.text
