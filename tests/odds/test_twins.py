"""The odds against calculations that share none of their code."""

import operator
import random
from collections import Counter, defaultdict
from functools import cache
from itertools import product

import icepool
import msgspec
import pytest
from pytest import approx

from tenfoot import Character, Party, Refused, events, forecast
from tenfoot import commands as c
from tenfoot.chance.notation import parse
from tenfoot.model.location import GroupCheckStep, PoolStep
from tenfoot.odds import distribution
from tenfoot.odds.branches import THREAT, explore
from tenfoot.odds.unknown import Unknown
from tenfoot.rules import engine
from tenfoot.rules.play import Play
from tests.odds.parties import PARTY, SHRINE, figures
from tests.playing import place, start

PAIR = Party((Character("Ada", skills={"stealth": 4}, expertise=("stealth",)), Character("Bo")))
DICE = {"1d2": icepool.d(2), "1d3": icepool.d(3), "2d2": 2 @ icepool.d(2), "1d3 - 2": icepool.d(3) - 2}


def random_location(dice):
    def result(nested=False):
        parts = {
            "threat": lambda: dice.choice([-2, -1, 1, 1, 2, "1d3 - 2"]),
            "set_threat": lambda: dice.randint(0, 3),
            "patrol": lambda: "rats",
            "table": lambda: {"roll": "2d2", "2": result(True), "3+": result(True)},
        }
        kinds = ["threat", "threat", "patrol", "patrol", "set_threat"] + ["table"] * (not nested)
        chosen = {kind: parts[kind]() for kind in dice.sample(kinds, dice.randint(1, 2))}
        return chosen | ({"groups": dice.randint(1, 2)} if "patrol" in chosen else {})

    def step(kind):
        when = {"from_threat": dice.choice([0, 0, 2, 3]), "every": dice.choice([1, 1, 2])}
        when |= dice.choice([{}, {}, {"to_threat": 4}, {"at": "end"}, {"at": "end", "only": "reckless"}])
        pool = {"pool": dice.choice(["d3", "d6"]), "min_dice": dice.randint(0, 2)}
        return (
            when
            | {
                "check": {"group_check": "stealth", "dc": dice.randint(8, 20), "on_failure": result()},
                "count": pool | {"by_count": {"1": result(), dice.choice(["2", "2+", "3+"]): result()}},
                "each": pool
                | {"per_hit": {"roll": "1d3", "1": result(True), "2-3": {"threat": dice.choice([-1, 1])}}},
                "roll": {"roll": "1d3", "1-2": result(), "3": result()},
            }[kind]
        )

    extra = {"from_threat": dice.randint(1, 4), "number": 2}
    lines = {
        "threat": {"start": dice.randint(0, 3)},
        "steps": [step(kind) for kind in dice.sample(["check", "count", "each", "roll"], 2)],
        "thresholds": [
            {when: dice.randint(0, 4), **result(True)}
            for when in dice.sample(["at", "below", "reaches"], dice.randint(0, 2))
        ],
        "patrols": {"rats": {"creature": "rat", "number": dice.choice(["1d2", "1d3 - 2"]), "extra": extra}},
        "rules": dice.choice([{}, {}, {"garrison": dice.randint(1, 6)}]),
    }
    return place("\n".join(f"{key}: {msgspec.json.encode(value).decode()}" for key, value in lines.items()))


class InIcepool:
    """The threat rules again, in fractions. A state is (threat, patrols, creatures, thresholds set off)."""

    def __init__(self, location):
        self.location = location
        self.apply, self.step = cache(self.apply), cache(self.step)
        self.things = {}

    def key(self, thing):
        self.things[id(thing)] = thing
        return id(thing)

    def play(self, rounds, moves):
        states = icepool.Die([icepool.Die([(self.location.threat.start, 0, 0, ())])])
        for number in range(1, rounds + 1):
            for at in ("start", "end"):
                if at == "end":
                    states = self.then(states, lambda state: self.shift(state, moves - 1, False))
                for step in self.location.steps:
                    if step.at == at and number % step.every == 0 and (moves > 1 or not step.only):
                        states = self.then(states, lambda state, step=step: self.step(state, self.key(step)))
        return states

    @staticmethod
    def then(states, rule):
        return icepool.Die([rule(state) for state in states], times=states.quantities()).simplify()

    def step(self, state, key):
        step, threat = self.things[key], state[0]
        if not step.from_threat <= threat <= (999 if step.to_threat is None else step.to_threat):
            return state
        if isinstance(step, GroupCheckStep):
            fails = (icepool.d20 + 4 < step.dc) & (icepool.d20.highest(2) < step.dc)
            return self.then(
                fails, lambda failed: self.bring(state, step.on_failure, threat) if failed else state
            )
        if not isinstance(step, PoolStep):
            return self.bring(state, step.result, threat)
        if not (count := max(step.min_dice, threat)):
            return state
        hits = count @ icepool.Die({1: 1, 0: step.sides - 1})
        if not step.per_hit:
            return self.then(hits, lambda hits: self.row(state, step.by_count, hits, threat, False))
        after = [icepool.Die([state])]
        for _ in range(count):
            after.append(self.then(after[-1], lambda now: self.table(now, step.per_hit, threat, False)))
        return self.then(hits, after.__getitem__)

    def table(self, state, table, judged, chained):
        return self.then(DICE[table.roll], lambda total: self.row(state, table.rows, total, judged, chained))

    def row(self, state, rows, number, judged, chained):
        found = [row.result for row in rows if row.low <= number <= (row.high or 999)]
        return self.bring(state, found[0], judged, chained) if found else state

    def bring(self, state, result, judged, chained=False):
        return self.apply(state, self.key(result), judged, chained)

    def apply(self, state, key, judged, chained):
        result = self.things[key]
        by = DICE.get(result.threat) if isinstance(result.threat, str) else icepool.Die([result.threat])
        states = self.then(by, lambda by: self.shift(state, by, chained))
        if result.set_threat is not None:
            states = self.then(states, lambda now: self.shift(now, result.set_threat - now[0], chained))
        for _ in range(result.groups if result.patrol else 0):
            states = self.then(states, lambda now: self.patrol(now, judged))
        if result.table:
            states = self.then(states, lambda now: self.table(now, result.table, judged, chained))
        return states

    def patrol(self, state, judged):
        threat, patrols, creatures, crossed = state
        kind, left = self.location.patrols["rats"], self.location.rules.get("garrison", 999) - creatures
        extra = kind.extra.number * (judged >= kind.extra.from_threat)
        return self.then(
            DICE[kind.number],
            lambda number: (
                threat,
                patrols + (min(left, max(0, number) + extra) > 0),
                creatures + min(left, max(0, number) + extra),
                crossed,
            ),
        )

    def shift(self, state, by, chained):
        before, after = state[0], state[0] + by
        states = icepool.Die([(min(999, max(0, after)), *state[1:])])
        for number, each in enumerate(self.location.thresholds if by else ()):
            level = each.threat
            if {"at": after == level, "below": after < level <= before, "reaches": before < level <= after}[
                each.when
            ]:
                states = self.then(states, lambda now, number=number: self.set_off(now, number))
        return states if chained else self.then(states, lambda now: (*now[:3], ()))

    def set_off(self, state, number):
        if number in state[3]:
            return state
        state = (*state[:3], tuple(sorted((*state[3], number))))
        return self.bring(state, self.location.thresholds[number].result, state[0], chained=True)


@pytest.mark.parametrize("seed", range(40))
def test_a_random_location_has_the_odds_that_icepool_gives_it(seed):
    dice = random.Random(seed)
    location, moves = random_location(dice), dice.randint(1, 2)
    # Fractions grow fast where a table is rolled per hit.
    rounds = 2 if any(isinstance(step, PoolStep) and step.per_hit for step in location.steps) else 4
    states = InIcepool(location).play(rounds, moves)
    threat, patrols, creatures = (states.marginals[part] for part in range(3))
    odds = forecast(location, PAIR, rounds, moves, count_patrols=True)
    expected = threat.mean(), 1 - patrols.probability(0), patrols.mean(), creatures.mean()
    assert figures(odds) == approx(tuple(map(float, expected)), abs=1e-9)
    for ours, theirs in ((odds.by_minute[-1].threat_chances, threat), (odds.patrol_counts, patrols)):
        assert ours == approx([float(theirs.probability(number)) for number in range(len(ours))], abs=1e-9)


def every_way(game, command):
    """Each way that real dice can fall in a command: the game after it, its new patrols, and the chance."""
    game, told = engine.decide(game, command)
    come = [each.event for each in told if isinstance(each.event, events.PatrolChanged)]
    come = [(event.groups, event.patrol.count) for event in come if event.what == "appears"]
    if not game.pending:
        yield game, come, 1
        return
    question = game.pending.asked.question
    dice = parse(question.dice) if isinstance(question.dice, str) else None
    count, sides = (dice.count, dice.sides) if dice else (question.dice, question.sides)
    for faces in product(range(1, sides + 1), repeat=count):
        for after, more, chance in every_way(game, c.Answer(faces=faces)):
            yield after, come + more, chance / sides**count


@pytest.mark.parametrize(
    "steps",
    [
        "[{pool: d3, min_dice: 1, by_count: {1: {threat: +1}, 2+: {patrol: rats, groups: 2}}}]",
        "[{pool: d2, to_threat: 3, at: end,"
        " per_hit: {roll: 1d2, 1: {threat: +1}, 2: {patrol: rats, threat: -1}}}]",
    ],
)
@pytest.mark.parametrize("rules", [{}, {"garrison": 4}, {"release": True}, {"garrison": 4, "release": True}])
def test_every_fall_of_real_dice_through_the_engine_adds_up_to_the_odds(steps, rules):
    rats = "{creature: rat, number: 1d2, extra: {from_threat: 3, number: 1}}"
    location = place(f"threat: {{start: 1}}\nsteps: {steps}\npatrols: {{rats: {rats}}}")
    games = {(1, 0, 0): start(location, rules=rules).game}
    chances = {(1, 0, 0): 1}
    for _ in range(2):
        before, chances = [(games[key], key, chance) for key, chance in chances.items()], defaultdict(float)
        for game, (_, patrols, rats), so_far in before:
            for after, come, chance in every_way(game, c.Turn(moves=2)):
                key = (
                    after.site.threat,
                    patrols + sum(each[0] for each in come),
                    rats + sum(each[1] for each in come),
                )
                games[key] = after
                chances[key] += so_far * chance
    threat, patrols, rats = (sum(key[part] * chance for key, chance in chances.items()) for part in range(3))
    met = sum(chance for key, chance in chances.items() if key[1])
    assert met > 0
    assert figures(forecast(location, PARTY, 2, 2, rules=rules)) == approx((threat, met, patrols, rats))


@pytest.mark.parametrize(
    "compare", [operator.lt, operator.le, operator.eq, operator.ne, operator.gt, operator.ge]
)
@pytest.mark.parametrize(
    "sides",
    [
        lambda x: (x + 2, 9),
        lambda x: (20 - x, 5),
        lambda x: (7 - x, x),
        lambda x: (x - 3, 5 - x),
        lambda x: (x + 1, x),
        lambda x: (max(4, x), min(x, 6) + 1),
    ],
)
def test_a_range_of_threats_compares_as_each_of_them_would(compare, sides):
    def rule(play, _):
        assert isinstance(play.site.threat, Unknown)
        play.site.threat = int(compare(*sides(play.site.threat)))

    game = start(SHRINE).game
    branches = explore(Play(game.setting, game.state).scratch(), rule)
    answers = [
        (x, each.threat[0]) for each in branches for x in range(each.low[THREAT], each.high[THREAT] + 1)
    ]
    assert sorted(answers) == [(x, compare(*sides(x))) for x in range(1000)]


@pytest.mark.parametrize(
    ("dice", "sides", "low", "high"),
    [
        ("3d6 - 3", [6] * 3, 0, 15),
        ("1d6 + -1", [6], 0, 5),
        ("d%", [100], 1, 100),
        ("2D6 x 10", [6] * 2, 20, 120),
        ("4d6kh3", [6] * 4, 3, 18),
        ("3d4kl2 x (1d3 - 2)", [4, 4, 4, 3], -8, 8),
    ],
)
def test_the_odds_of_an_expression_are_those_of_rolling_it_every_way(dice, sides, low, high):
    falls = list(product(*[range(1, each + 1) for each in sides]))
    rolled = Counter(parse(dice).total(lambda _, faces=iter(fall): next(faces)) for fall in falls)  # noqa: B008
    chances = distribution(dice)
    assert chances == approx({total: ways / len(falls) for total, ways in rolled.items()})
    assert (min(chances), max(chances)) == (low, high)


@pytest.mark.parametrize("dice", ["1d6!", "2d2!", "2d3!kh1"])
def test_exploding_dice_stop_where_a_roll_stops(dice):
    chances = distribution(dice)
    assert max(chances) == parse(dice).total(lambda sides: sides)
    assert sum(chances.values()) == approx(1)


def test_an_exploding_die_skips_its_top_face():
    chances = distribution("1d6!")
    assert (chances[5], chances.get(6), chances[7], chances[13]) == approx((1 / 6, None, 1 / 36, 1 / 216))


@pytest.mark.parametrize(
    "dice", ["1d1!", "999999999d6", "1000d1000", "900d20kh450", "1d1000 x 1d1000 x 1d1000"]
)
def test_dice_too_large_to_work_out_are_refused(dice):
    with pytest.raises(Refused, match="“"):
        distribution(dice)
