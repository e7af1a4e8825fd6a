"""The orc shrine in other dice packages, each as fast as we could make it.

The exact ones give what `forecast` gives for every round: mean threat, the chance that a patrol has come,
mean patrols and mean orcs. Each works out a threat level's round once, and counts no more than three sixes.
"""

import warnings
from functools import cache

import d20
import dyce
import icepool
from dyce.h import aggregate_weighted

STEALTH = ((7, False), (2, True), (0, True), (-1, True))
"""Each bonus, and whether the expert gives it advantage."""
BITS = 64


def orcs_in_a_patrol(threat):
    return 3.5 + 3 * (threat >= 12)


def with_dyce(rounds, moves):
    """Weights are rounded to 64 bits, without which it is far slower."""
    warnings.simplefilter("ignore")
    d6, haste = dyce.H(6), moves - 1
    one, best_of_two = dyce.H(20), dyce.H(20).order_stat_for_n_at_pos(2, 1)
    passes = [(best_of_two if helped else one).ge(10 - bonus) for bonus, helped in STEALTH]
    fails = sum(passes[1:], passes[0]).lt(2)

    @cache
    def sixes(threat):
        dice = max(1, threat)
        ways = [d6.exactly_k_times_in_n(6, dice, count) if count <= dice else 0 for count in range(3)]
        return dyce.H(dict(enumerate([*ways, 6**dice - sum(ways)])))

    @cache
    def a_round(threat):
        """The next threat, the same with -1 where a patrol comes, and the mean patrols and orcs."""
        raised = [(threat + failed, ways) for failed, ways in fails.items()] if threat >= 6 else [(threat, 1)]
        after, quiet, patrols, orcs = [], [], 0, 0
        for level, ways in raised:
            rolled = sixes(level)
            scale = ways * 6 ** (threat + 1 - level)
            for count, weight in rolled.items():
                after.append((level + (count == 1) + haste, weight * scale))
                quiet.append((after[-1][0] if count < 2 else -1, weight * scale))
            mean = (rolled[2] + 2 * rolled[3]) / rolled.total * ways / sum(each for _, each in raised)
            patrols, orcs = patrols + mean, orcs + mean * orcs_in_a_patrol(level)
        return in_64_bits(after), in_64_bits(quiet), patrols, orcs

    def in_64_bits(weights):
        """With one total for all, so that mixing them needs no common multiple."""
        exact = dyce.H.from_counts(weights)
        counts = {outcome: (count << BITS) // exact.total for outcome, count in exact.items()}
        counts[max(counts, key=counts.get)] += (1 << BITS) - sum(counts.values())
        return dyce.H(counts)

    threat = quiet = dyce.H({0: 1})
    patrols, orcs, rows = 0, 0, []
    for _ in range(rounds):
        total = threat.total
        for level, ways in threat.items():
            _, _, more_patrols, more_orcs = a_round(level)
            patrols, orcs = patrols + more_patrols * (ways / total), orcs + more_orcs * (ways / total)
        threat = aggregate_weighted((a_round(level)[0], ways) for level, ways in threat.items())
        quiet = aggregate_weighted(
            (-1 if level < 0 else a_round(level)[1], ways) for level, ways in quiet.items()
        )
        threat, quiet = threat.quantize_counts(BITS), quiet.quantize_counts(BITS)
        rows.append((float(threat.mean()), quiet.get(-1, 0) / quiet.total, patrols, orcs))
    return rows


def with_icepool(rounds, moves):
    """In exact fractions."""
    six, haste = icepool.Die({1: 1, 0: 5}), moves - 1
    passes = [(icepool.d20.highest(2) if helped else icepool.d20) >= 10 - bonus for bonus, helped in STEALTH]
    fails = (sum(passes) < 2).simplify()

    @cache
    def sixes(dice):
        return six if dice <= 1 else (sixes(dice - 1) + six).clip(max_outcome=3)

    @cache
    def a_round(threat):
        raised = threat + fails if threat >= 6 else icepool.Die([threat])
        rolled = raised.map(lambda level: sixes(level).map(lambda count: (level, count)))
        after = rolled.map(lambda level, count: level + (count == 1) + haste, star=True)
        quiet = rolled.map(lambda level, count: level + count + haste if count < 2 else -1, star=True)
        come = [
            (level, max(0, count - 1) * ways / rolled.denominator())
            for (level, count), ways in rolled.items()
        ]
        return (
            after,
            quiet,
            sum(mean for _, mean in come),
            sum(mean * orcs_in_a_patrol(level) for level, mean in come),
        )

    threat = quiet = icepool.Die([0])
    patrols, orcs, rows = 0, 0, []
    for _ in range(rounds):
        total = threat.denominator()
        for level, ways in threat.items():
            _, _, more_patrols, more_orcs = a_round(level)
            patrols, orcs = patrols + more_patrols * (ways / total), orcs + more_orcs * (ways / total)
        threat = icepool.Die([a_round(level)[0] for level in threat], times=threat.quantities())
        quiet = icepool.Die(
            [-1 if level < 0 else a_round(level)[1] for level in quiet], times=quiet.quantities()
        )
        mean = sum(level * ways for level, ways in threat.items()) / threat.denominator()
        rows.append((mean, quiet.quantity(-1) / quiet.denominator(), patrols, orcs))
    return rows


def with_d20(runs, rounds):
    """A plain loop that rolls only the shrine's dice, each parsed once. Returns the mean patrols."""
    roller = d20.Roller()
    parsed = cache(roller.parse)
    checks = [parsed(f"{'2d20kh1' if helped else '1d20'}{bonus:+}") for bonus, helped in STEALTH]
    patrols = 0
    for _ in range(runs):
        threat = 0
        for _ in range(rounds):
            if threat >= 6 and sum(roller.roll(check).total >= 10 for check in checks) < 2:
                threat += 1
            dice = roller.roll(parsed(f"{max(1, threat)}d6")).expr.roll.values
            count = sum(die.number == 6 for die in dice)
            threat += count == 1
            for _ in range(min(2, count - 1)):
                patrols += roller.roll(parsed("1d6")).total > 0
    return patrols / runs
