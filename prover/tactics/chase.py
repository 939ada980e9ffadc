"""Whether a piece meets a running pawn, and whether a king catches one over the board."""

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from prover.kernel.arithmetic import exactly
from prover.kernel.step import FALSE, TRUE, Step
from prover.kernel.steps import chase
from prover.tactics.base import Bench, Goal, Tactic

MAX_TIMES = 10**6


def _intercept(goal: Goal, bench: Bench) -> None:
    quantity, late = goal.quantity, True
    times = chase.times(quantity)
    for time in times if len(times) <= MAX_TIMES else [times[-1]]:
        tick()
        meeting = chase.meeting(quantity, time)
        late &= bench.settle(Goal(meeting, time))
        if bench.bounds(meeting).high <= time:
            bench.admit(Step("interception", quantity, TRUE, {"time": time}))
            return
    if len(times) > MAX_TIMES:
        raise TooLarge(f"the pawn has more than {MAX_TIMES:,} steps to go, and each needs its own proof")
    if late:
        bench.admit(Step("interception", quantity, FALSE))


def _play(goal: Goal, bench: Bench) -> None:
    caught = chase.opening(goal.quantity) in chase.winning_positions(goal.quantity)
    bench.admit(Step("game", goal.quantity, exactly(int(caught))))


TACTICS = (
    Tactic("interception", "argument", lambda goal, _: 0 if goal.quantity.name == "intercepts" else None, _intercept),
    Tactic("game", "game", lambda goal, _: 0 if goal.quantity.name == "catches" else None, _play),
)
