"""Choosing tactics. The one of least priority runs for a time slice, and the next choice is made afresh.

A priority is an estimate of seconds, weighed by `tuning.order`. A tactic that runs out of time has the time that it
took as its priority from then on. With priorities of 1 and 3 and slices of four times that, the first tactic runs for 4
s, the second for 12 s, the first for 16 s, and so on. A tactic that returns is not asked about that goal again.
"""

import math
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from chess_encodings import clock
from chess_encodings.errors import TooLarge
from prover.backends.process import SolverOutOfMemory, SolverStopped
from prover.faults import Fault
from prover.kernel.arithmetic import INF, Interval
from prover.kernel.quantities import METRICAL
from prover.kernel.quantity import Quantity
from prover.search import tuning
from prover.search.portfolio.registry import priority, tactics
from prover.search.portfolio.values import brief
from prover.search.tactic import SEARCH_ENGINES, Goal, ProofContext, Tactic, Target
from prover.search.tuning.order import TACTIC_MODULES, TRIED_FIRST, Order


@dataclass(frozen=True)
class _Attempt:
    priority: float
    tactic: Tactic
    goal: Goal[Target]


def _probes(goal: Goal[Target], known: Interval) -> Iterator[tuple[Goal[Target], float]]:
    """The goal itself, and for a value the comparisons that close in on it, each with a factor on its priority."""
    yield goal, 1
    if goal.threshold is None and isinstance(goal.quantity, Quantity) and goal.quantity.kind in METRICAL:
        low = int(known.low)
        above = [2 * low + 1] if known.high == INF else [int(known.high) - 1, (low + int(known.high)) // 2]
        for threshold in dict.fromkeys([low, *above]):
            gains_least = threshold == low and known.high - low >= Order.wide_interval
            yield Goal(goal.quantity, threshold), Order.low_probe_factor if gains_least else Order.probe_factor


class Planner:
    def __init__(self, context: ProofContext, engine: str) -> None:
        self._context = context
        self._engine = engine
        self._searched: set[Target] = set()  # by the engine that the user named
        self._spent: dict[tuple[Tactic, Goal[Target]], float] = {}  # infinite once the tactic has returned or given up
        self._running: list[tuple[Tactic, Goal[Target]]] = []
        self._restriction: Collection[str] | None = None  # a goal passes it on to its own goals
        self.obstacles: dict[Target, dict[str, None]] = {}  # why tactics could not work on a quantity
        self.stops: dict[str, bool] = {}  # why solvers died, and whether by accident

    def pursue(self, goals: Callable[[], Sequence[Goal[Target]]], engines: Collection[str] | None = None) -> bool:
        """Run tactics until `goals` returns none (True), or until none is left to try (False)."""
        outer, self._restriction = self._restriction, self._restriction if engines is None else engines
        try:
            while wanted := goals():
                quick = (attempt for goal in wanted for attempt in self._attempts(goal, TRIED_FIRST))
                if best := next((a for a in quick if a.priority < Order.negligible), None):
                    self._run(best, tuning.Planner.least_slice)
                    continue
                attempts = [attempt for goal in wanted for attempt in self._attempts(goal, tuple(TACTIC_MODULES))]
                if not attempts:
                    return False
                best = min(attempts, key=lambda attempt: attempt.priority)
                patience = math.prod(preference.patience for preference in tactics()[best.tactic])
                seconds = max(tuning.Planner.least_slice, tuning.Planner.slice_factor * patience * best.priority)
                self._run(best, math.inf if len(attempts) == 1 else seconds)
            return True
        finally:
            self._restriction = outer

    def note_stop(self, stop: SolverStopped) -> None:
        self.stops[str(stop)] = not isinstance(stop, SolverOutOfMemory)

    def _attempts(self, aim: Goal[Target], modules: tuple[str, ...]) -> Iterator[_Attempt]:
        engines = self._restriction
        named = engines is None and self._engine != "auto"
        allowed = engines if engines is not None else [self._engine] if named else SEARCH_ENGINES
        waiting = named and aim.quantity not in self._searched
        for goal, factor in _probes(aim, self._context.bounds(aim.quantity)):
            for tactic, preferences in tactics(modules).items():
                spent = self._spent.get((tactic, goal), 0)
                if tactic.engine in SEARCH_ENGINES and tactic.engine not in allowed:
                    continue
                if tactic.engine == "heuristic" and self._engine != "auto":
                    continue
                if spent == math.inf or (tactic, goal) in self._running:
                    continue
                try:
                    estimate = priority(tactic, preferences, goal, self._context)
                except TooLarge as error:
                    self._give_up(tactic, goal, str(error))
                    continue
                if estimate is not None:
                    delay = Order.named_engine_delay if waiting and tactic.engine != self._engine else 0
                    yield _Attempt(max(factor * estimate, spent) + delay, tactic, goal)

    def _give_up(self, tactic: Tactic, goal: Goal[Target], obstacle: str) -> None:
        self._spent[tactic, goal] = math.inf
        self.obstacles.setdefault(goal.quantity, {})[obstacle] = None

    def _run(self, attempt: _Attempt, seconds: float) -> None:
        tactic, goal, start = attempt.tactic, attempt.goal, time.monotonic()
        self._running.append((tactic, goal))
        self._context.credit(tactic.engine)
        if tactic.engine == self._engine:
            self._searched.add(goal.quantity)
        self._context.progress(f"{brief(goal.quantity)}: {tactic.name} ({tactic.engine})")
        try:
            with clock.attempt(seconds):
                tactic.run(goal, self._context)
                self._spent[tactic, goal] = math.inf
        except (TooLarge, SolverStopped, MemoryError) as error:
            self._give_up(tactic, goal, str(error) or "out of memory")
            if isinstance(error, SolverStopped):
                self.note_stop(error)
        except (LookupError, TypeError, AttributeError, AssertionError, StopIteration) as error:
            raise Fault(f"the tactic '{tactic.name}' failed on what {tactic.engine} gave it: {error!r}") from error
        finally:
            self._running.pop()
            self._spent[tactic, goal] = max(self._spent.get((tactic, goal), 0), time.monotonic() - start)
