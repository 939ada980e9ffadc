"""Choosing the problem to export for a statement: an exact one where that is small, and else a sufficient condition."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from chess_encodings.cnf.formula import Formula
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.linear import Program
from chess_encodings.model.board import ENDLESS, cells, size
from prover.export.conditions import Bound, Condition, Idle, condition_of, negation
from prover.export.joining import joined
from prover.kernel.printer import text
from prover.kernel.quantities import ECCENTRICITY, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.basic import layers_formula
from prover.kernel.rules.distance.sweeps import representatives
from prover.kernel.validation import validate
from prover.language import Reading
from prover.search import tuning
from prover.search.bounds import counts_moves
from prover.search.distance.endless import in_window
from prover.search.distance.single_source import gates
from prover.search.portfolio.registry import priority, tactics
from prover.search.portfolio.values import brief
from prover.search.tactic import SYMMETRY_WARNING, Goal, Instance, Style

Builder = Callable[[], Instance | None]


@dataclass(frozen=True)
class Export:
    problem: Formula | Program
    comments: list[str]


@dataclass(frozen=True)
class _Encoding:
    """The problem has a solution if its condition holds; and only then, if it is exact."""

    problem: Formula | Program
    exact: bool
    legend: list[str]


@dataclass(frozen=True)
class _Round:
    """What one round of the choice will accept. The first round that finds an encoding ends the choice."""

    exact: bool
    small: bool  # whether the instance has to be one that is quick to solve
    inverted: bool  # whether `_inverted` may stand in for the tactics' instances
    truths: tuple[bool, ...]  # the values of the statement that a solution may stand for


_ROUNDS = (
    _Round(exact=True, small=True, inverted=False, truths=(False, True)),
    _Round(exact=True, small=True, inverted=True, truths=(False, True)),
    _Round(exact=False, small=False, inverted=True, truths=(False,)),  # a refutation proves the statement
    _Round(exact=True, small=False, inverted=True, truths=(True,)),
    _Round(exact=False, small=False, inverted=True, truths=(True,)),
)


def _inverted(goal: Goal[Any], style: Style) -> Instance | None:
    """The layers formula whose refutation bounds the quantity from the other side. An equality needs both sides."""
    quantity = goal.quantity
    if not isinstance(quantity, Quantity) or not counts_moves(quantity) or goal.threshold is None:
        return None
    if quantity.board.kind == ENDLESS:
        return in_window(partial(_inverted, style=style), goal)
    one_move, moves = gates(quantity.rule, quantity.board), min(goal.threshold, size(quantity.board))
    starts = () if quantity.cells else cells(quantity.board) if style.keeps_symmetries else representatives(quantity)
    parts = [quantity.sibling(ECCENTRICITY, x) for x in starts] or [quantity]
    if tuning.Solvers.seconds_per_gate * one_move * (moves + 1) * len(parts) > tuning.Export.small_instance:
        return None
    at_most = quantity.kind is RADIUS
    legend = "one part for each start; within_T_X: cell X is within T moves of the start"
    legend += f". {SYMMETRY_WARNING}" * (not quantity.cells and not style.keeps_symmetries)
    return Instance(joined(True, (layers_formula(part, moves, at_most) for part in parts)), at_most, True, legend)


class _Chooser:
    """Builds each instance at most once, and only when no cheaper one has served."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self.obstacles: dict[str, None] = {}
        self._builders: dict[Goal[Any], list[tuple[float, Builder]]] = {}
        self._inverted = cache(partial(self._build, _inverted))

    def _build(self, build: Callable[[Goal[Any], Style], Instance | None], goal: Goal[Any]) -> Instance | None:
        try:
            return build(goal, self._style)
        except TooLarge as error:
            self.obstacles[str(error)] = None
            return None

    def _by_cost(self, goal: Goal[Any]) -> list[tuple[float, Builder]]:
        if goal not in self._builders:
            costs: dict[Callable[[Goal[Any], Style], Instance | None], float] = {}
            for tactic, preferences in tactics().items():
                if tactic.instance and tactic.takes(goal.quantity):
                    cost = None
                    with suppress(TooLarge, BadInput):
                        cost = priority(tactic, preferences, goal, Idle())
                    costs[tactic.instance] = min(costs.get(tactic.instance, math.inf), cost or math.inf)
            ranked = sorted(costs, key=costs.__getitem__)
            self._builders[goal] = [(costs[build], cache(partial(self._build, build, goal))) for build in ranked]
        return self._builders[goal]

    def _instances(self, goal: Goal[Any], wanted: _Round) -> Iterator[Instance | None]:
        seconds = tuning.Export.small_instance if wanted.small else math.inf
        yield from (build() for cost, build in self._by_cost(goal) if cost <= seconds)
        if wanted.inverted:
            yield self._inverted(goal)

    def encoding(self, condition: Condition, wanted: _Round) -> _Encoding | None:
        if isinstance(condition, Bound):
            for instance in filter(None, self._instances(condition.goal, wanted)):
                if instance.unsatisfiable_means_at_most != condition.at_most and instance.exact >= wanted.exact:
                    return _Encoding(instance.problem, instance.exact, [instance.description])
            return None
        parts, legend = [], []
        for number, part in enumerate(condition.parts, 1):
            if (encoding := self.encoding(part, wanted)) is None:
                return None
            parts.append(encoding)
            about = f"part {number}" + (f", for {_bound_text(part)}" if isinstance(part, Bound) else "")
            legend += [f"{about}: {line}" for line in encoding.legend]
        problem = joined(condition.every, (part.problem for part in parts))
        heading = f"a solution solves {'all' if condition.every else 'one'} of {len(parts)} parts"
        return _Encoding(problem, all(part.exact for part in parts), [heading, *legend])

    def missing(self, condition: Condition) -> Iterator[Goal[Any]]:
        """The goals that have no instance at all."""
        if not isinstance(condition, Bound):
            yield from (goal for part in condition.parts for goal in self.missing(part))
        elif not any(self._instances(condition.goal, _ROUNDS[-1])):
            yield condition.goal


def _bound_text(bound: Bound) -> str:
    quantity = bound.goal.quantity
    if quantity.is_predicate:
        return "not " * bound.at_most + text(quantity.node())
    return f"{text(quantity.node())} {'<=' if bound.at_most else '>'} {bound.goal.threshold}"


def export(source: Reading, style: Style) -> Export:
    validate(claim := source.claim)
    condition = condition_of(claim)
    is_linear = style.is_linear and isinstance(condition, Bound)  # several parts are joined as clauses
    chooser = _Chooser(replace(style, is_linear=is_linear))
    for wanted in _ROUNDS:
        for truth in wanted.truths:
            if found := chooser.encoding(condition if truth else negation(condition), wanted):
                reading = "satisfiable iff the statement is" if found.exact else "if unsatisfiable the statement is"
                comments = [f"statement: {source.text()}", f"{reading} {truth == found.exact}".lower(), *found.legend]
                return Export(found.problem, comments)
    cause = "its bounds have no encodings that read the same way: export each inequality by itself"
    if (goal := next(chooser.missing(condition), None)) is not None:
        cause = "; ".join(chooser.obstacles) or f"there is no encoding of the {brief(goal.quantity)}"
    raise BadInput(cause, claim.span)
