"""Counterexample-guided search for a cover: find two cells that no template serves, add a template for them, repeat.

`chess_encodings.model.templates` defines the terms. The solver proposes escapes, on a few axes, for as long as it
answers quickly. The cover's own enumeration then takes all axes, and shows that none is left. A template comes from the
move multisets or the pool, or failing that from the solver. If there is none, the two cells are a far pair, which
refutes the bound. Call this in a worker process.

>>> from chess_encodings.model.pieces import Piece, rule_of
>>> queen, axes = rule_of(Piece("Q")), [(8, range(4))] * 3
>>> [type([*search("sat", Question(queen, axes, moves))][-1]).__name__ for moves in (2, 3)]
['FarPair', 'Covered']
"""

import math
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice

from chess_encodings.cnf.cover import Escape
from chess_encodings.cnf.formula import Formula
from chess_encodings.cnf.path import path
from chess_encodings.errors import TooLarge
from chess_encodings.model.automata import Rule
from chess_encodings.model.templates import Axis, CoordinatePair, Cover, Template, accepting_states, is_free, routes
from prover.backends import engines
from prover.backends.answers import Solution
from prover.search import tuning
from prover.search.distance.templates import Pool, has_free_automaton, preferred_automata


@dataclass(frozen=True)
class Question:
    """Do so many moves join any two cells of these axes? If `endless`, also with any number of further such axes?

    If `spanning`, one further axis like them has to be crossed from end to end. The rule's automata are then all free.
    """

    rule: Rule
    axes: Sequence[Axis]
    moves: int
    endless: bool = False
    spanning: bool = False


@dataclass(frozen=True)
class Covered:
    templates: list[Template]


@dataclass(frozen=True)
class FarPair:
    pairs: list[CoordinatePair]


Ending = Covered | FarPair | None


def _efforts() -> list[tuple[float, float]]:
    """For each attempt: the seconds for its pool, and the templates after which it gives way to the next."""
    options = tuning.CoverSearch
    return [
        (options.first_pool, options.first_templates),
        (options.second_pool, options.second_templates),
        (options.last_pool, math.inf),
    ]


def affordable_moves(rule: Rule, moves: int) -> int:
    """The most moves, up to these, for which a template has few enough joint states."""
    states = max(len(rule.automata[number].edges) for number in preferred_automata(rule))
    return moves if states == 1 else min(moves, round(math.log(tuning.CoverSearch.most_states, states) - 0.499))


def search(engine: str, question: Question, head_start: Sequence[Template] = ()) -> Iterator[Template | Ending]:
    """Each template as it is found, and then the ending: a cover, a far pair, or None for neither.

    The templates of a search that was stopped give the next a head start. If the automata have several states, each
    move multiplies a template's states, so fewer moves get a short try first.
    """
    rule, most = question.rule, affordable_moves(question.rule, question.moves)
    for moves in () if has_free_automaton(rule) else range(2, min(most + 1, question.moves)):
        with suppress(TooLarge):
            *_, ending = _deepen(engine, question, moves, _efforts()[:2], ())
            if isinstance(ending, Covered):
                yield ending
                return
    if most == question.moves:
        yield from _deepen(engine, question, most, _efforts(), head_start)


def _deepen(
    engine: str, question: Question, moves: int, efforts: Sequence[tuple[float, float]], head_start: Sequence[Template]
) -> Iterator[Template | Ending]:
    ending = None
    for seconds, most_templates in efforts:
        if ending is None and len(head_start) < most_templates:
            ending = yield from _Search(engine, question, moves, seconds).run(most_templates, head_start)
    yield ending


class _Search:
    def __init__(self, engine: str, question: Question, moves: int, seconds: float) -> None:
        self._engine, self._question, self._moves = engine, question, moves
        self._rule = rule = question.rule
        self._cover = Cover(rule, question.axes)
        self._pool = Pool(rule, question.axes, moves, seconds)
        self._routes = cache(partial(_routes_by_displacement, rule))
        self._span = [(0, question.axes[0][0] - 1)] * question.spanning
        self._rare_template: Callable[[Sequence[CoordinatePair]], Template | None] = lambda pairs: None

    def run(self, most_templates: float, head_start: Sequence[Template]) -> Generator[Template, None, Ending]:
        """None if that many templates were not enough, or if the search went round in a circle."""
        cover, question = self._cover, self._question
        if (best := self._template_for([], []) if self._span else self._pool.best) is None:
            return FarPair([(0, 0)] * len(question.axes) + self._span)
        for first in dict.fromkeys([best, *head_start]):
            cover.add(first)
        if most_templates > tuning.CoverSearch.first_templates and (yield from self._close_gaps()):
            most_templates = math.inf  # no pool is better than the multisets
        escapes, exhaustive = self._proposals(), False
        while True:
            known, escaped = len(cover.templates), False
            for pairs in islice(escapes, tuning.CoverSearch.stale_pairs * (known + tuning.CoverSearch.stale_floor)):
                escaped = True
                axes, kept = self._without_repeats(pairs)
                if len(cover.templates) > known and self._is_served(axes, kept):
                    continue
                if (template := self._template_for(axes, kept)) is None:
                    return FarPair(pairs + self._span)
                if len(cover.templates) >= most_templates:
                    return None
                if template not in cover.templates:
                    cover.add(template)
                    yield template
            if exhaustive and len(cover.templates) == known:
                return None if escaped else Covered(cover.templates)
            escapes, exhaustive = cover.escapes(question.axes, question.endless), True

    def _close_gaps(self) -> Generator[Template, None, bool]:
        """With few more axes than moves, first find templates for whole gaps: such a cover is far quicker to check."""
        from prover.search.distance import move_multisets  # loads numpy

        axes, number = (
            self._question.axes,
            move_multisets.listed_automaton(self._rule, self._question.axes, self._moves),
        )
        if number is None or self._question.endless or len(axes) > self._moves + 2:
            return False
        listed = move_multisets.Multisets(self._rule, number, axes[0], self._moves)
        self._rare_template = listed.template_for
        for template in listed.templates_for_gaps(len(axes), list(self._cover.templates), self._span):
            self._cover.add(template)
            yield template
        return True

    def _axes(self, at_least: int) -> list[Axis]:
        axes = list(self._question.axes)
        return axes + axes[:1] * (at_least - len(axes))

    def _proposals(self) -> Iterator[list[CoordinatePair]]:
        """The solver's escapes. They stand still on the axes that it does not see."""
        axes = self._axes(self._moves + 1 if self._question.endless else 0)
        widest = max(side * len(starts) for side, starts in set(axes))
        seen = axes[: max(1, min(tuning.CoverSearch.solver_axes, tuning.CoverSearch.solver_pairs // widest))]
        formula, excluded = Escape(self._rule, seen), 0
        rounds = tuning.CoverSearch.sat_rounds if self._engine == "sat" else tuning.CoverSearch.cpsat_rounds
        rounds = max(1, min(rounds, tuning.CoverSearch.solver_work // widest))
        solutions = _solutions(self._engine, formula)
        while excluded < len(self._cover.templates) <= rounds:
            formula.exclude(self._cover.templates[excluded])
            excluded += 1
            if (solution := next(solutions, None)) is None:
                return
            chosen = {i: (x, y) for i, x, y in solution.chosen("pair")}
            yield [chosen.get(i, (starts[0], starts[0])) for i, (_, starts) in enumerate(axes)]

    def _without_repeats(self, pairs: Sequence[CoordinatePair]) -> tuple[list[Axis], list[CoordinatePair]]:
        """The escape without most repeats of a coordinate pair. Automata seldom count far, but may mind the parity."""
        axes = self._axes(len(pairs))
        if len(axes) <= self._moves + 2:
            return axes, list(pairs)
        free = all(map(is_free, self._rule.automata))
        most = 2 * self._moves + 2
        total, taken = Counter(zip(axes, pairs, strict=True)), Counter[tuple[Axis, CoordinatePair]]()
        kept: list[tuple[Axis, CoordinatePair]] = []
        for entry in zip(axes, pairs, strict=True):
            if len(kept) < self._rule.distinguished_axes or taken[entry] < (1 if free else most + total[entry] % 2):
                taken[entry] += 1
                kept.append(entry)
        return [axis for axis, _ in kept], [pair for _, pair in kept]

    def _is_served(self, axes: Sequence[Axis], pairs: Sequence[CoordinatePair]) -> bool:
        states = self._cover.initial
        for axis, pair in zip(axes, pairs, strict=True):
            (states,) = self._cover.after([states], axis, pair)
        return bool(states & self._cover.accepting)

    def _serves(self, template: Template, axes: Sequence[Axis], pairs: Sequence[CoordinatePair]) -> bool:
        states = {0}
        for axis, (x, y) in zip(axes, pairs, strict=True):
            edges, row = self._routes(template, axis).get(y - x, ()), x - axis[1][0]
            if not (states := {after for before, after, bits in edges if before in states and bits >> row & 1}):
                return False
        return not states.isdisjoint(accepting_states(self._rule, template))

    def _template_for(self, axes: Sequence[Axis], pairs: Sequence[CoordinatePair]) -> Template | None:
        axes, pairs = [*axes, *self._question.axes[: len(self._span)]], [*pairs, *self._span]
        if template := self._rare_template(pairs):
            return template
        for template in islice(self._pool.taking(axes, pairs), tuning.CoverSearch.candidates):
            if self._serves(template, axes, pairs):
                return template
        board, (source, target) = tuple(side for side, _ in axes), zip(*pairs, strict=True)
        answer = engines.solve(self._engine, False, path, self._rule, board, source, target, self._moves)
        return _template_of(answer, self._moves) if isinstance(answer, Solution) else None


def _routes_by_displacement(rule: Rule, template: Template, axis: Axis) -> dict[int, list[tuple[int, int, int]]]:
    table: dict[int, list[tuple[int, int, int]]] = {}
    for (before, after, shift), bits in routes(rule, template, axis).items():
        table.setdefault(shift, []).append((before, after, bits))
    return table


def _template_of(solution: Solution, moves: int) -> Template:
    automata, lengths = dict(solution.chosen("gait")), [0] * moves
    for move, place in solution.chosen("length"):
        lengths[move] += 1 << place
    return tuple((automata[move], length) for move, length in enumerate(lengths) if length)


def _solutions(engine: str, formula: Formula) -> Iterator[Solution]:
    """A solution each time of a formula that grows in between, until there is none or it gets hard to find one."""
    if engine == "cpsat":
        from prover.backends import cpsat

        limits = {"max_number_of_conflicts": tuning.CoverSearch.solver_conflicts, "cp_model_probing_level": 0}
        with suppress(TooLarge):
            while isinstance(answer := cpsat.solve(formula, **limits), Solution):
                yield answer
        return
    from pysat.solvers import Cadical195

    from prover.backends.sat import solution_of

    with Cadical195() as solver:
        loaded = 0
        while True:
            solver.append_formula(formula.clauses[loaded:])
            loaded = len(formula.clauses)
            solver.conf_budget(tuning.CoverSearch.solver_conflicts)
            if not solver.solve_limited():
                return
            yield solution_of(formula, solver.get_model())
