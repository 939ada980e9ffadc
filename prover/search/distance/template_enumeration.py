"""A lower bound on a distance by going through every template. With four moves or so, this beats a refutation."""

from chess_encodings.errors import TooLarge
from chess_encodings.model.template_enumeration import AllTemplates, moves_in_a_set, option_count
from chess_encodings.model.templates import is_free
from prover.kernel.arithmetic import Interval
from prover.kernel.quantities import DISTANCE
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.tactic import Goal, ProofContext, Tactic


def templates_seconds(distance: Quantity, moves: int) -> float | None:
    """The estimate, or None unless the rule slides and its automata are free: otherwise the test proves too little."""
    automata = distance.rule.automata
    if not all(is_free(automaton) for automaton in automata) or not any(automaton.slides for automaton in automata):
        return None
    count = option_count(distance.rule, distance.board)
    try:
        inner = moves_in_a_set(count, moves)
    except TooLarge:
        return None
    axes, options = len(distance.board), tuning.Enumeration
    sets: int = count ** (moves - inner) + count ** min(inner, 2)
    per_axis = options.seconds_per_set * sets + options.seconds_per_entry * count**2
    return options.seconds + min(axes, count**2) * per_axis + options.seconds_per_entry * axes


def separate(context: ProofContext, distance: Quantity, moves: int) -> None:
    """Admit that the cells are more than so many moves apart, if no template joins them."""
    if not AllTemplates(distance.rule, distance.board, moves).may_join(*distance.cells):
        context.admit(Step("no_plan", distance, Interval(moves + 1), {"moves": moves}))


def separate_if_quick(context: ProofContext, distance: Quantity, moves: int, most_seconds: float) -> None:
    if (seconds := templates_seconds(distance, moves)) is not None and seconds < most_seconds:
        separate(context, distance, moves)


def _cost(goal: Goal, context: ProofContext) -> float | None:
    if goal.quantity.kind is not DISTANCE or not goal.quantity.has_rule or goal.threshold is None:
        return None
    return templates_seconds(goal.quantity, goal.threshold)


def _run(goal: Goal, context: ProofContext) -> None:
    separate(context, goal.quantity, goal.threshold or 0)


TACTICS = (Tactic("template enumeration", "sweep", _cost, _run),)
