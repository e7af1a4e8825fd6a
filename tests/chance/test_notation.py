"""Dice notation: what it reads, what it totals, and its limits."""

import random
from itertools import product

import pytest

from tenfoot import Refused
from tenfoot.chance.notation import parse


def total(text, *faces):
    left = list(faces)
    value = parse(text).total(lambda sides: left.pop(0))
    assert not left
    return value


@pytest.mark.parametrize(
    ("text", "dice", "values"),
    [
        ("3d6 - 3", [6, 6, 6], range(16)),
        ("1d6 + -1", [6], range(6)),
        ("d%", [100], range(1, 101)),
        ("2D6 x 10", [6, 6], range(20, 121, 10)),
        ("1d4 - 1d4", [4, 4], range(-3, 4)),
        ("3d4kh2", [4, 4, 4], range(2, 9)),
    ],
)
def test_an_expression_gives_every_total_in_its_range_and_no_other(text, dice, values):
    rolls = product(*(range(1, sides + 1) for sides in dice))
    assert {total(text, *roll) for roll in rolls} == set(values)
    assert parse(text).bounds() == (values[0], values[-1])


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("7", (), 7),
        ("d20+5", (11,), 16),
        ("1d6 + 2 x 10", (3,), 23),
        ("(1d6 + 2) x 10", (3,), 50),
        ("10 - 1d4 - 2", (3,), 5),
        ("10 - 2 * 1d4", (3,), 4),
        (" 2d6 × 10 − 5 ", (1, 2), 25),
        ("4d6kh3", (1, 5, 2, 6), 13),
        ("4d6k3", (1, 5, 2, 6), 13),
        ("2d20kh", (4, 17), 17),
        ("2d20kl1", (17, 4), 4),
        ("1d6!", (5,), 5),
        ("1d6!", (6, 6, 2), 14),
        ("-1d6!", (6, 1), -7),
        ("2d6!kh1", (6, 1, 5), 7),
    ],
)
def test_faces_add_up_as_a_player_would_add_them(text, faces, expected):
    assert total(text, *faces) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d1!", "for ever"),
        ("999999999d6", "1,000"),
        ("600d6 + 401d6", "1,000"),
        ("0d6", "from 1"),
        ("1d0", "sides"),
        ("1d1001", "sides"),
        ("2d6kh3", "keeps 3 of 2"),
        ("2d6kh0", "keeps 0 of 2"),
        ("99999 x 99999", "1,000,000,000"),
        ("1+" * 100 + "1", "200 characters"),
        *[(text, "not dice notation") for text in ("", "d", "2d6 +", "(1d6", "1d6)", "1d6 2", "1.5d6", "٣")],
    ],
)
def test_an_expression_that_cannot_be_rolled_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        parse(text)


def test_the_largest_roll_and_the_deepest_brackets_still_work():
    assert parse("1000d1000").total(lambda sides: sides) == 1_000_000
    assert total("(" * 99 + "1" + ")" * 99) == 1
    assert total("-" * 199 + "1") == -1


def test_a_die_that_always_explodes_still_stops():
    dice = parse("1d2!")
    assert dice.total(lambda sides: sides) == dice.bounds()[1]


def test_any_jumble_is_refused_or_rolls_within_its_bounds():
    rng, read = random.Random(1), 0
    pieces = [*"0126d%!k+-x*() ", "d6", "2d8", "kh", "kl", "10", "²", "\0", "İ"]
    for _ in range(8000):
        try:
            dice = parse("".join(rng.choices(pieces, k=rng.randint(1, 7))))
        except Refused:
            continue
        low, high = dice.bounds()
        assert low <= dice.total(lambda sides: rng.randint(1, sides)) <= high
        read += 1
    assert read > 300


def test_sums_and_products_agree_with_pythons_arithmetic():
    rng = random.Random(2)

    def expression(depth):
        if not depth:
            return str(rng.randint(-9, 9))
        text = f"{expression(depth - 1)} {rng.choice('+-*')} {expression(rng.randrange(depth))}"
        return f"({text})" if rng.random() < 0.3 else text

    for _ in range(300):
        text = expression(3)
        assert total(text) == eval(text)
