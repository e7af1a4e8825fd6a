"""The Markov chain over threat and the garrison, and its distribution carried from round to round."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.ground.base import Ground
from tenfoot.model.base import MAX_THREAT
from tenfoot.model.events import Event, Logged
from tenfoot.model.game import Game
from tenfoot.model.location import PoolStep
from tenfoot.odds.branches import Branches, Rule, explore
from tenfoot.odds.dice import Floats
from tenfoot.odds.kernels import OVER_DRAWN, OVER_THREAT, PATROLS, Kernel, SparseKernel, StateSpace
from tenfoot.odds.labels import Labels
from tenfoot.odds.limits import MAX_BRANCHES, MAX_LINKS, MAX_WORK, TooMuchWork
from tenfoot.odds.per_hit import per_hit_kernel
from tenfoot.odds.schedule import Due, Round, haste_in
from tenfoot.odds.state_fields import guarded
from tenfoot.rules import threat
from tenfoot.rules.play import Play, pack, unpack

PRUNE_BELOW = 1e-15
_HEADROOM = 48
_HEAVY = 20_000
_RUSH = 1e-3
_ALL_THREATS = MAX_THREAT + 1


class _StepPlay(Play):
    """Its events carry no time, so a step has no cause to read the clock."""

    def note(self, event: Event, level: str = "", rounds_ago: int = 0) -> None:
        self.events.append(Logged(0, "", event, self.site.show))


class MarkovChain:
    """A game's rules as kernels, each worked out when it first falls due."""

    def __init__(self, game: Game, labels: Labels | None = None, most_branches: int = MAX_BRANCHES) -> None:
        labels = labels or Labels(game.location)
        self.labels = labels.found
        self.setting, self.location = replace(game.setting, charts={}), labels.location
        self.state = game.state
        self.per_hit = any(isinstance(step, PoolStep) and step.per_hit for step in game.location.steps)
        self.most_branches = most_branches
        self._branches: dict[tuple[Due, int], list[Branches] | Refused] = {}
        self._kernels: dict[tuple[Due, StateSpace], Kernel] = {}
        self._held = 0

    def kernels(self, dues: Round, layout: StateSpace) -> list[Kernel]:
        return [self._kernels.get((due, layout)) or self._build(due, layout) for due in dues]

    def _build(self, due: Due, layout: StateSpace) -> Kernel:
        first, *per_hit = self.branches_of(due, layout.threats - 1)
        kernel = per_hit_kernel(layout, first, *per_hit) if per_hit else SparseKernel(first, layout)
        self._held += min(kernel.work, MAX_LINKS)
        if self._held > 2 * MAX_LINKS:
            self._branches, self._kernels, self._held = {}, {}, 0
        self._kernels[due, layout] = kernel
        return kernel

    def branches_of(self, due: Due, highest: int) -> list[Branches]:
        """A refusal is kept too, as it can take as long to come by."""
        if (due, highest) not in self._branches:
            try:
                self._branches[due, highest] = [
                    self._explore(due, rule, highest) for rule in self._rules(due)
                ]
            except Refused as refusal:
                self._branches[due, highest] = refusal
        if isinstance(known := self._branches[due, highest], Refused):
            raise known.with_traceback(None)
        return known

    def _rules(self, due: Due) -> list[Rule]:
        """The rule that is due; for a table rolled per hit, the roll, one hit, and any release."""
        if due.kind == "haste":
            return [lambda play, _: threat.change_threat(play, due.number, "haste", "")]
        if due.kind == "cooling":
            return [lambda play, _: threat.move_threat(play, play.site.threat + due.number, "cooling", "")]
        # The schedule has already picked the rounds.
        step = replace(self.location.steps[due.number], every=1, from_round=0, to_round=None)
        if isinstance(step, PoolStep) and (table := step.per_hit):
            pool = step
            rules: list[Rule] = [
                lambda play, _: threat.applies(play, pool) and threat.roll_pool(play, pool),
                lambda play, judged_at: threat.consult(play, table, threat.Origin("pool", "", judged_at)),
                lambda play, _: threat.release(play),
            ]
            return rules if self.setting.rules.release else rules[:2]
        return [lambda play, _: threat.run_step(play, step) if threat.applies(play, step) else None]

    def _explore(self, due: Due, rule: Rule, highest: int) -> Branches:
        play = _StepPlay(self.setting, unpack(pack(self.state)))
        play.location = self.location
        # Alerts for the DM change no odds, and would cut the ranges for nothing.
        play.marks, play.state.lights = set(), []
        for member in play.state.members.values():
            member.sight = "bright"
        for character, stance in zip(play.party, due.stance, strict=False):
            member = play.state.members[character.name]
            member.role, member.sight, member.left_out = stance
        # Where a patrol comes from changes no odds either.
        play.ground = Ground(play)
        play.state, play.site = guarded(play.state), guarded(play.site)
        return explore(play, rule, self.labels, highest, self.most_branches)


class ForwardPass:
    """The chance of each state. Its ceilings rise whenever more than a trace would pass them."""

    def __init__(
        self, chain: MarkovChain, game: Game, watch: tuple[str, ...], counts: int = 0, budget: int = MAX_WORK
    ) -> None:
        self.chain, self.budget, self.raised = chain, budget, 0
        self.garrison = game.setting.rules.garrison or 0
        self.start = start = game.site.threat
        drawn = min(game.site.drawn, self.garrison)
        self.layout = StateSpace(_ceiling(start, MAX_THREAT), _ceiling(drawn, self.garrison), watch, counts)
        self.chances = self._empty()
        self.layout.states(self.chances)[: 1 if counts else None, drawn, start] = 1

    def through(self, rounds: Sequence[Round]) -> Iterator[Floats]:
        """The vector after each round, a block of rounds at a time."""
        self._make_room_for(rounds)
        done = 0
        while done < len(rounds):
            # A block is done again if it outgrows the ceilings, so costly rounds go a few at a time.
            heavy = sum([kernel.work for kernel in self.chain.kernels(rounds[done], self.layout)]) > _HEAVY
            some = rounds[done : done + (10 if heavy or self.layout.size > _HEAVY else 60)]
            passes: list[list[Kernel]] = []
            work = 0
            for dues, alike in groupby(some):
                kernels, times = self.chain.kernels(dues, self.layout), len(list(alike))
                passes += [kernels] * times
                work += sum([kernel.work for kernel in kernels]) * times
            if work * (len(rounds) - done) / len(some) > self.budget:
                raise TooMuchWork(f"{len(rounds):,} rounds of this location take too many sums")
            self.budget -= work
            block, chances = np.empty((len(some), self.layout.size)), self.chances
            for row, each in enumerate(passes):
                for kernel in each:
                    chances = kernel.push(chances)
                block[row] = chances
            if not self._outgrown(chances):
                self.chances = chances
                done += len(some)
                yield block

    def finish(self, rounds: Sequence[Round]) -> Floats:
        for _ in self.through(rounds):
            pass
        return self.chances

    def _make_room_for(self, rounds: Sequence[Round]) -> None:
        """Haste is sure to come, so start with room for the first of it."""
        room = _ceiling(self.start + haste_in(rounds[:60]), MAX_THREAT)
        if room > self.layout.threats:
            self._widen(self.layout._replace(threats=room))

    def _outgrown(self, after: Floats) -> bool:
        old, before = self.layout, self.chances
        if (over := after[OVER_THREAT] - before[OVER_THREAT]) > PRUNE_BELOW:
            # Each new ceiling means new kernels, so threat that is running away gets all the room at once.
            runaway = self.raised >= 2 or (self.chain.per_hit and over > _RUSH)
            at_once = runaway and old.drawn == 1 and not old.counts
            self.raised += 1
            self._widen(old._replace(threats=min(_ALL_THREATS if at_once else 2 * old.threats, _ALL_THREATS)))
        elif after[OVER_DRAWN] - before[OVER_DRAWN] > PRUNE_BELOW:
            self._widen(old._replace(drawn=min(2 * old.drawn, self.garrison + 1)))
        return self.layout != old

    def _widen(self, layout: StateSpace) -> None:
        old, before, self.layout = self.layout, self.chances, layout
        self.chances = self._empty()
        self.layout.states(self.chances)[:, : old.drawn, : old.threats] = old.states(before)
        self.chances[PATROLS:] = before[PATROLS:]

    def _empty(self) -> Floats:
        if self.layout.size > MAX_LINKS // 4:
            raise TooMuchWork(f"there are more than {MAX_LINKS // 4:,} states to follow")
        return np.zeros(self.layout.size)


def _ceiling(start: int, most: int) -> int:
    """A multiple of the headroom, so that games a little apart share their kernels."""
    return min(most + 1, (start + _HEADROOM // 2) // _HEADROOM * _HEADROOM + _HEADROOM)
