"""All the tactics, and which are preferred.

A tactic's `cost` is only an estimate of its seconds. What else decides its turn, such as how often it succeeds, is
stated here. The planner runs the tactic of least priority, where priority = factor * (estimated seconds + delay).
"""

from collections.abc import Callable
from typing import NamedTuple

from chess_encodings.model.board import has_more_cells
from chess_encodings.model.templates import is_free
from prover.kernel.quantities import DISTANCE, ECCENTRICITY
from prover.search.bounds import has_varied_axes
from prover.search.tactic import Goal, ProofContext
from prover.search.tuning.option import Group, real, whole


class Order(Group):
    named_engine_delay = real(1000.0, "the delay of other tactics, until the engine that the user named has had a turn")
    negligible = real(0.005, "a tactic of TRIED_FIRST with less priority runs at once, before the others are loaded")
    probe_factor = real(3, "the factor of a comparison that only narrows down a wanted value", 1)
    low_probe_factor = real(5, "the same at the lower bound of a wide interval, where it gains least", 1)
    wide_interval = whole(4, "the distance between the bounds from which an interval is wide")
    swept_cells = whole(20_000_000, "up to so many cells, sweeps beat a cover by automata with several states")
    cover_rank = whole(10, "the rank of a cover among the arguments for a quantifier; read once, at import", 0)


class Preference(NamedTuple):
    """It applies to the module's tactics of this name. If several apply, their factors multiply and delays add."""

    tactic: str
    reason: str
    factor: float = 1
    delay: float = 0  # seconds; a negative delay is a head start
    patience: float = 1  # its time slices are so many times as long, whatever `when` says
    engines: tuple[str, ...] = ()  # empty for all
    when: Callable[[Goal, ProofContext], bool] | None = None


def _has_moves(goal: Goal, context: ProofContext) -> bool:
    return goal.quantity.has_rule


def _is_from_one_cell(goal: Goal, context: ProofContext) -> bool:
    return goal.quantity.has_rule and goal.quantity.kind in (DISTANCE, ECCENTRICITY)


def _slides_on_like_axes(goal: Goal, context: ProofContext) -> bool:
    return goal.quantity.rule.slides and not has_varied_axes(goal.quantity)


def _suits_sweeps(goal: Goal, context: ProofContext) -> bool:
    quantity = goal.quantity
    return not any(map(is_free, quantity.rule.automata)) and not has_more_cells(quantity.board, Order.swept_cells)


def _has_sure_sweeps(goal: Goal, context: ProofContext) -> bool:
    return goal.quantity.has_rule and _suits_sweeps(goal, context)


def _has_lower_bound(goal: Goal, context: ProofContext) -> bool:
    return context.bounds(goal.quantity).low > 1


def _lacks_lower_bound(goal: Goal, context: ProofContext) -> bool:
    return not _has_lower_bound(goal, context)


def _is_plain(goal: Goal, context: ProofContext) -> bool:
    from prover.search.sets.task import Task  # with the grounder

    return Task(goal, context).structure.is_plain


def _is_covered_by_lines(goal: Goal, context: ProofContext) -> bool:
    from prover.search.sets.task import Task

    return bool((structure := Task(goal, context).structure).covering and structure.lines)


def _suits_branching(goal: Goal, context: ProofContext) -> bool:
    return _is_plain(goal, context) and not _is_covered_by_lines(goal, context)


_SOLVERS = ("sat", "cpsat")
TRIED_FIRST = ("distance.landmarks", "distance.sweeps")

# Each module of `prover.search` that has tactics. Of two with the same priority, the one listed first goes first.
# fmt: off
TACTIC_MODULES: dict[str, tuple[Preference, ...]] = {
    "distance.definitions": (
        Preference("composition", "it needs the value of every part, where one sweep may do", delay=2),
    ),
    "arithmetic.tactic": (),
    "distance.blocks": (
        Preference("blocks", "a slider gains much by moves that span the blocks", delay=2.5, when=_slides_on_like_axes),
        Preference("pigeonhole", "its bound is often better than that of plain blocks", factor=0.9),
        Preference("diameter", "it is worth a try before blocks, but not before margins", delay=0.2),
    ),
    "distance.chase": (),
    "distance.endless": (
        Preference("wide window", "it starts a solver, where a small sweep may do", delay=0.5),
    ),
    "distance.tori": (
        Preference("lifts", "it poses several goals, where one small sweep may do", delay=0.03),
    ),
    "distance.potentials": (),
    "distance.covers": (
        Preference("gaps first", "it always ends in a cover or a far pair", factor=0.25, patience=150),
        Preference("cover", "a last resort where sweeps will do", delay=99, engines=("sat",), when=_suits_sweeps),
        Preference("cover", "likewise, and after SAT", delay=990, engines=("cpsat",), when=_suits_sweeps),
    ),
    "distance.template_enumeration": (),
    "distance.named_pairs": (
        Preference("named pair", "a small board is swept sooner", delay=0.05, patience=600),
    ),
    "counts.tactic": (),
    "counts.sets": (
        Preference("brief listing", "it gives a lower bound, but few counts are so small", delay=0.6),
        Preference("listing", "likewise", delay=20),
    ),
    "counts.paths": (),
    "distance.path_construction": (),
    "distance.landmarks": (
        Preference("landmarks", "one layers formula does the same", delay=60, engines=_SOLVERS, when=_has_moves),
    ),
    "distance.layers": (
        Preference("enclosure", "no layers formula, of any depth, shows that a distance is infinite", factor=0.9),
        Preference("enclosure", "but its solver starts no sooner", delay=0.15 / 9, engines=("sat",)),
        Preference("enclosure", "likewise", delay=0.7 / 9, engines=("cpsat",)),
    ),
    "distance.flows": (
        Preference("potentials", "for a leaper it is the best use of CP-SAT", delay=-0.07),
        Preference("flow program", "likewise", delay=-0.07),
        Preference("flow program", "the path may meet the known bound", factor=0.99, when=_has_lower_bound),
        Preference("flow program", "potentials tell the solver when to stop", factor=1.01, when=_lacks_lower_bound),
    ),
    "distance.flows_in_binary": (
        Preference("flow program", "SAT finds a path more easily than potentials", factor=0.9),
    ),
    "distance.margins": (
        Preference("eccentricity", "a last resort, for a path that is too long to write out", delay=15),
    ),
    "distance.centre_bound": (
        Preference("centre bound", "it is far likelier to succeed than a guess at a far cell", factor=0.25),
    ),
    "distance.path_formulas": (),
    "sets.plain": (
        Preference("brief local search", "after the greedy bounds", delay=0.0085),
        Preference("short local search", "after the LP bound, which tells it when to stop", delay=0.285),
        Preference("long local search", "the exact methods settle small boards sooner", delay=1),
        Preference("longest local search", "a last resort", delay=5),
    ),
    "sets.tactic": (
        Preference("branching", "after the short local search, which gives it a target", delay=0.3),
        Preference("branching", "an LP sees little of a covering by lines", delay=20, when=_is_covered_by_lines),
        Preference("rows", "after the short local search", delay=0.35, engines=("sat",), when=_is_plain),
        Preference("rows", "branching is far quicker", delay=9, engines=("sat",), when=_suits_branching),
        Preference("rows", "CP-SAT gives no proof", delay=9.3, engines=("cpsat",)),
    ),
    "sets.exhaustion": (),
    "distance.eccentricity_bounds": (
        Preference("far cell", "it is a guess, where sweeps are sure", factor=3, when=_has_sure_sweeps),
    ),
    "distance.sweeps": (
        Preference("single source", "one layers formula does the same", delay=60, engines=_SOLVERS,
                   when=_is_from_one_cell),
    ),
    "distance.projection": (
        Preference("projection", "the direct methods give better bounds", delay=6),
        *(Preference(f"inclusion {n}", "likewise; one piece at a time", delay=3 + n) for n in range(1, 5)),
    ),
    "lemmas.tactic": (),
    "theorems.tactic": (),
    "tours.tactic": (
        Preference("more rotations", "where the first tries failed, a solver is likelier to succeed", delay=1),
    ),
    "distance.wide_blocks": (
        Preference("wide blocks", "one template may serve instead", delay=0.1),
    ),
}
# fmt: on
