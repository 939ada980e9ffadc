"""Whether a piece meets a running pawn, and whether a king catches one over the board."""

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.board import EVERY
from prover.kernel.arithmetic import exactly
from prover.kernel.quantities import CATCHES, INTERCEPTS
from prover.kernel.rules.distance import chase
from prover.kernel.step import FALSE, TRUE, Step
from prover.search import tuning
from prover.search.tactic import Goal, ProofContext, Tactic, on_boards


def _intercept(goal: Goal, context: ProofContext) -> None:
    quantity, late = goal.quantity, True
    times = chase.times(quantity)
    for time in times if len(times) <= tuning.Definitions.most_pawn_steps else [times[-1]]:
        tick()
        meeting = chase.meeting(quantity, time)
        late &= context.settle(Goal(meeting, time))
        if context.bounds(meeting).high <= time:
            context.admit(Step("interception", quantity, TRUE, {"time": time}))
            return
    if len(times) > tuning.Definitions.most_pawn_steps:
        raise TooLarge(
            f"the pawn has more than {tuning.Definitions.most_pawn_steps:,} steps to go, and each needs its own proof"
        )
    if late:
        context.admit(Step("interception", quantity, FALSE))


def _play(goal: Goal, context: ProofContext) -> None:
    caught = chase.opening(goal.quantity) in chase.winning_positions(goal.quantity)
    context.admit(Step("game", goal.quantity, exactly(int(caught))))


TACTICS = on_boards(
    EVERY,
    Tactic("interception", "argument", lambda goal, _: 0 if goal.quantity.kind is INTERCEPTS else None, _intercept),
    Tactic("game", "game", lambda goal, _: 0 if goal.quantity.kind is CATCHES else None, _play),
)
