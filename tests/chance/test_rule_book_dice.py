"""Dice as rule books and other tools write them. Rolls, bounds and exact odds must agree."""

from collections import Counter
from functools import partial
from itertools import product
from math import ceil

import pytest

from tenfoot import Character, Expedition, Location, Party, Refused, commands, distribution
from tenfoot.chance.notation import parse, possible


@pytest.mark.parametrize(
    ("spellings", "dice", "by_hand"),
    [
        (["d66", "1D66"], [6, 6], lambda a, b: 10 * a + b),
        (["d666"], [6, 6, 6], lambda a, b, c: 100 * a + 10 * b + c),
        (["d066"], [66], lambda a: a),
        (
            ["4d6dl1", "4d6d1", "4d6pl1", "4d6-L", "4d6 drop lowest", "4d6, keep highest 3"],
            [6] * 4,
            lambda *d: sum(d) - min(d),
        ),
        (["3d4dh1", "3d4kl2"], [4] * 3, lambda *d: sum(d) - max(d)),
        (["d20+5 with advantage", "/r 2d20kh1 + 5"], [20, 20], lambda *d: max(d) + 5),
        (["1d6/2", "1d6 ÷ 2 (round down)", "floor(1d6/2)"], [6], lambda a: a // 2),
        (["1d6/2 rounded up", "ceil(1d6/2)"], [6], lambda a: ceil(a / 2)),
        (["10 - 1d6/2"], [6], lambda a: 10 - a // 2),
        (["1d4 – 2 (minimum 1)"], [4], lambda a: max(a - 2, 1)),
        (["7 (2d6)", "[[2d6]]"], [6, 6], lambda a, b: a + b),
        (["1d6 × 1,000"], [6], lambda a: a * 1000),
        (["1d6ro<3", "1d6ro<=2", "1d6ro1ro2"], [6, 6], lambda a, b: b if a <= 2 else a),
    ],
)
def test_rolls_bounds_and_odds_agree_with_a_count_by_hand(spellings, dice, by_hand):
    throws = list(product(*(range(1, sides + 1) for sides in dice)))
    counts = Counter(by_hand(*throw) for throw in throws)
    for text in spellings:
        for throw in throws:
            assert parse(text).total(partial(next, iter(throw))) == by_hand(*throw)
        assert parse(text).bounds() == (min(counts), max(counts))
        assert list(possible(parse(text))) == sorted(counts)
        assert distribution(text) == pytest.approx(
            {total: ways / len(throws) for total, ways in counts.items()}
        )


def test_rerolling_every_one_leaves_a_die_without_it():
    faces = [1, 1, 4, 2]
    assert parse("2d6rr1").total(lambda sides: faces.pop(0)) == 6
    assert parse("4d6rr1dl1").bounds() == (6, 18)
    assert distribution("4d6rr1dl1") == pytest.approx(distribution("4d5kh3 + 3"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4d6r1", "ro1 to reroll once, or rr1"),
        ("2d6ro<2", "takes in the 2"),
        ("1d6rr<7", "for ever"),
        ("1d6ro9", "no face"),
        ("1d6!ro1", "either could come first"),
        ("6/(1d2-1)", "divide by 0"),
        ("1/2 x 1d6", "Divide last"),
        ("2d66", "each digit"),
        ("2d6dl2", "keeps 0 of 2"),
    ],
)
def test_what_cannot_be_told_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        parse(text)


@pytest.mark.parametrize("faces", [(3, 5), (35,)])
def test_a_real_d66_is_typed_as_two_faces_or_as_it_is_called(faces):
    with Expedition.new(Location("A"), Party((Character("Wren"),)), dice="table") as game:
        game.do(commands.Roll("d66"))
        with pytest.raises(Refused, match="A d6 has no 7"):
            game.do(commands.Answer(faces=(37,)))
        (rolled,) = game.do(commands.Answer(faces=faces))
    assert rolled.event.rolled.value == 35
