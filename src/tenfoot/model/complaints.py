"""What the decoder says of a value that does not fit its field, in a DM's words."""

import re

_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "keys with values",
    "bytes": "a file",
    "null": "left empty",
}
_LIMITS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than", "": "exactly"}
_EXPECTED = r"Expected `([^`]+)`( of length)?(?: (?:at (least|most) |([<>]=?) )?(-?[0-9][0-9.e+]*))?"


def complaint(error: Exception) -> str:
    """One sentence, such as “The speed of character 2 must be at least 1.”"""
    if isinstance(error, UnicodeError):
        return "Some of its letters cannot be read. Type it again."
    problem, _, path = str(error).partition(" - at `")
    if field := re.match(r"Object (missing required|contains unknown) field `(.*)`", problem, re.DOTALL):
        verb = "needs" if field[1] == "missing required" else "takes no"
        return f"{_place(path)} {verb} “{field[2][:60]}”."
    if choice := re.match(r"Invalid (?:enum )?value (.*)", problem, re.DOTALL):
        word = choice[1].strip("'\"")[:60]
        return f"{_place(path)} cannot be “{word}”."
    if expected := re.match(_EXPECTED, problem):
        return f"{_place(path)} {_must(expected)}."
    if isinstance(error, OverflowError) or "out of range" in problem:
        return "A number in it is too large."
    return f"{_place(path)} is not a kind of value that fits there."


def _must(expected: re.Match[str]) -> str:
    kinds, of_length, end, sign, number = expected.groups()
    if number is None:
        return "must be " + " or ".join(
            _KINDS.get(kind, "another kind of value") for kind in kinds.split(" | ")
        )
    limit = f"{f'at {end}' if end else _LIMITS[sign or '']} {float(number):,.10g}"
    if not of_length:
        return f"must be {limit}"
    if limit == "at least 1":
        return "cannot be empty"
    return f"must have {limit} {'characters' if kinds == 'str' else 'entries'}"


def _place(path: str) -> str:
    """`$.characters[0].name` is `The name of character 1`."""
    parts = []
    for name, index in re.findall(r"\.(\w+)(?:\[([0-9]+|\.\.\.)\])?", path):
        words = name.replace("_", " ")
        if index.isdigit():
            parts.append(
                f"{words[:-1]} {int(index) + 1}"
                if words.endswith("s")
                else f"entry {int(index) + 1} of {words}"
            )
        else:
            parts.append(f"one of the {words}" if index else f"the {words}")
    place = " of ".join(reversed(parts)) or "it"
    place = f"a name in {place}" if path.startswith("key") else place
    return place[0].upper() + place[1:]
