"""Placements of sliders, colourings and cliques: straight segments, lines and grids, chosen on sample boards."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, islice, product
from typing import NamedTuple

from chess_encodings.clock import tick
from chess_encodings.model.board import Board, Cell, cells, contains, index, size
from chess_encodings.model.graph import move_graph
from chess_encodings.model.moves import directions
from prover.kernel.claim import Apply, Node, Variable, walk
from prover.kernel.codec import encode_node
from prover.kernel.quantities import INDEPENDENCE, KINDS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.lemmas.scope import Span
from prover.kernel.rules.terms import Term, add, apply, joined, mul, op, quotient, sub, tree
from prover.kernel.rules.theorems.geometry import Box, fresh, moved
from prover.kernel.rules.theorems.lines import COLOURED, DOMINATING
from prover.kernel.step import as_integer
from prover.kernel.trees import free_variables, value_of
from prover.search import tuning
from prover.search.names import unused_names
from prover.search.tactic import Goal, ProofContext
from prover.search.theorems.requests import Citation, Lack, cite, written
from prover.search.theorems.residues import fitted

Sides = list[Term]
SAMPLES = ((6, 9, 7), (9, 6, 8), (7, 7, 6))  # for the sides that have variables, in their order
_INDEPENDENT = INDEPENDENCE, KINDS["independent_domination"]


def _samples(box: Box) -> list[Board]:
    varying = list(dict.fromkeys(side for side in box.sides if not isinstance(side, int) or side > SAMPLES[0][1]))
    lengths = (dict(zip(varying, sample * len(varying), strict=False)) for sample in SAMPLES)
    return list(dict.fromkeys(Board(as_integer(given.get(side, side)) for side in box.sides) for given in lengths))


class Segment(NamedTuple):
    """Its start and its length are given by their places in `_anchors` and `_lengths`."""

    start: tuple[int, ...]
    step: Cell
    length: int

    def on(self, sides: Sides) -> tuple[list[Term], Term]:
        return [_anchors(side)[at] for side, at in zip(sides, self.start, strict=True)], _lengths(sides)[self.length]

    def cells(self, board: Board) -> list[Cell]:
        start, length = self.on(list(board))
        return [tuple(map(as_integer, moved(start, self.step, i))) for i in range(as_integer(length))]

    def node(self, sides: Sides, name: str) -> Node:
        start, length = self.on(sides)
        cell = op("cell", *moved(start, self.step, Variable(name)))
        return Span(name, 0, sub(length, 1)).over(op("set", cell), "union")


def _anchors(side: Term) -> list[Term]:
    return [0, sub(side, 1), 1, quotient(side, 2)]


def _lengths(sides: Sides) -> list[Term]:
    return [sub(side, less) for less in (0, 2, 1) for side in (apply("min", *sides), *sides)]


def _free_letters(lack: Lack) -> Iterator[str]:
    taken = {span.variable for span in lack.scope.spans} | {getattr(part, "variable", "") for part in walk(lack.term)}
    return unused_names("ijuvwpqrs", taken | free_variables(lack.term))


def _is_solution(box: Box, board: Board, members: list[int]) -> bool:
    """Whether they are a clique, or are independent or dominate as the kind asks. The kernel checks the rest."""
    graph, kind, chosen = move_graph(box.piece, board), box.question.kind, set(members)
    if kind in COLOURED:
        return all(chosen - {x} <= set(graph.successors[x]) for x in chosen)
    if kind in _INDEPENDENT and not all(chosen.isdisjoint(graph.successors[x]) for x in chosen):
        return False
    return kind not in DOMINATING or not graph.undominated(chosen)


def segments(context: ProofContext, lack: Lack) -> Iterator[Citation]:
    """The best union of one or two segments."""
    box = Box.of(lack.term, lack.scope, INDEPENDENCE, *DOMINATING, *COLOURED)
    if len(box.sides) != 2:
        return
    boards, found = _samples(box), dict[tuple[frozenset[int], ...], Segment]()
    for length, start, step in product(range(9), product(range(4), repeat=2), [(0, 1), (1, 0), (1, 1), (1, -1)]):
        listed = [(board, (segment := Segment(start, step, length)).cells(board)) for board in boards]
        if all(members and all(contains(board, x) for x in members) for board, members in listed):
            found.setdefault(tuple(frozenset(index(board, x) for x in members) for board, members in listed), segment)
    unions = [*combinations(found, 1), *combinations(found, 2)]
    unions.sort(key=lambda parts: (1 if lack.upper else -1) * sum(len(members) for part in parts for members in part))
    for parts in unions:
        tick()
        placed = ([x for part in parts for x in part[at]] for at in range(len(boards)))
        if all(len(set(xs)) == len(xs) and _is_solution(box, b, xs) for b, xs in zip(boards, placed, strict=True)):
            members = joined("union", [found[part].node(box.sides, next(_free_letters(lack))) for part in parts])
            yield cite("clique" if box.question.kind in COLOURED else "construction", lack, encode_node(members))
            return


def _wrapped_sum(terms: list[Term], side: Term) -> Term:
    """Of terms below the side, modulo the side. Arithmetic finds this easier than `mod` by a variable."""
    total = add(*terms)
    return add(total, *(apply("if", op(">=", total, mul(j, side)), mul(-1, side), 0) for j in range(1, len(terms))))


def latin_cube(context: ProofContext, lack: Lack) -> Iterator[Citation]:
    """One cell on each line along an axis of a cube. It suits a piece that slides along the axes alone."""
    box = Box.of(lack.term, lack.scope, INDEPENDENCE)
    is_straight = all(move.count(0) == len(move) - 1 for move, _ in directions(box.question.rule, len(box.sides)))
    if is_straight and 2 < len(box.sides) < 6:
        names, side = list(islice(_free_letters(lack), len(box.sides) - 1)), box.question.side
        members = op("set", op("cell", *map(Variable, names), _wrapped_sum(list(map(Variable, names)), side)))
        for name in reversed(names):
            members = Span(name, 0, sub(side, 1)).over(members, "union")
        yield cite("construction", lack, encode_node(members))


Labels = list[tuple[Term, Term]]  # each with its number of values


def _along(move: Cell, are_ends_one: bool, sides: Sides) -> Labels:
    """A label for each line in this direction. The first line and the last may share one, as two corners can."""
    x, axis = fresh("x", len(sides)), next(at for at, step in enumerate(move) if abs(step) == 1)
    last, found = sub(sides[axis], 1), []
    for at, slope in ((at, step * move[axis]) for at, step in enumerate(move) if at != axis):
        label = add(x[at], mul(-slope, x[axis]), mul(max(0, slope), last))
        number = add(sides[at], mul(abs(slope), last))
        found.append(
            (apply("if", op("=", label, sub(number, 1)), 0, label), sub(number, 1)) if are_ends_one else (label, number)
        )
    return found


def _colourings(box: Box) -> Iterator[Callable[[Sides], Labels]]:
    x, moves = fresh("x", len(box.sides)), directions(box.question.rule, len(box.sides))
    for modulus in range(1, tuning.Theorems.most_colours + 1) if not box.question.rule.slides else ():
        for form in islice(product(range(modulus), repeat=len(x)), tuning.Theorems.most_forms):
            if all(sum(a * b for a, b in zip(form, move, strict=True)) % modulus for move, _ in moves):
                yield lambda _, form=form, modulus=modulus: [(op("mod", add(*map(mul, form, x)), modulus), modulus)]  # type: ignore[misc]
                return
    for at in range(len(x)):
        yield lambda sides, at=at: [(x[at], sides[at])]  # type: ignore[misc]
    yield lambda sides: [(_wrapped_sum(list(x), apply("max", *sides)), apply("max", *sides))]


def _classes(box: Box, board: Board, labels: Labels) -> float:
    """How many labels there are, or inf unless each class is a clique (for independence) or else independent."""
    graph, names = move_graph(box.piece, board), [x.name for x in fresh("x", len(board))]
    classes: dict[object, set[int]] = {}
    for at, cell in enumerate(cells(board)):
        key = tuple(value_of(tree(label), dict(zip(names, cell, strict=True))) for label, _ in labels)
        classes.setdefault(key, set()).add(at)
    inside = ((len(part.intersection(graph.adjacent[x])), len(part) - 1) for part in classes.values() for x in part)
    is_fit = all(links == others * (box.question.kind is INDEPENDENCE) for links, others in inside)
    total = math.prod(as_integer(number) for _, number in labels)
    return total if is_fit and total >= len(classes) else math.inf


def labels(context: ProofContext, lack: Lack) -> Iterator[Citation]:
    """Upper bounds by a partition into lines, or by a colouring: each that has the fewest classes on some sample."""
    box = Box.of(lack.term, lack.scope, INDEPENDENCE, *COLOURED)
    slides = [move for move, slides in directions(box.question.rule, len(box.sides)) if slides and 1 in map(abs, move)]
    lines = [partial(_along, move, are_ends_one) for are_ends_one in (False, True) for move in slides]
    makers = lines if box.question.kind is INDEPENDENCE else list(_colourings(box))
    boards = [Board(min(side, 4) for side in board) if len(board) > 3 else board for board in _samples(box)]
    scores = {make: [_classes(box, board, make(list(board))) for board in boards] for make in makers}
    fit = [make for make in makers if math.inf not in scores[make]]
    for make in dict.fromkeys(min(fit, key=lambda make: scores[make][at]) for at in range(len(boards) * bool(fit))):
        yield cite("labels", lack, [list(map(written, pair)) for pair in make(box.sides)])


def grids(context: ProofContext, lack: Lack) -> Iterator[Citation]:
    """In the largest square, the largest grid of each class of cells that the moves keep."""
    box = Box.of(lack.term, lack.scope, *DOMINATING)
    lines = {max(move, (-move[0], -move[-1])) for move, _ in directions(box.question.rule, len(box.sides))}
    if len(box.sides) != 2 or len(lines) != 2:
        return
    u, v = sorted(lines)
    area = abs(u[0] * v[1] - u[1] * v[0])
    low = [min(0, a) + min(0, b) for a, b in zip(u, v, strict=True)]
    spans = [abs(a) + abs(b) for a, b in zip(u, v, strict=True)]

    def squares(n: int) -> list[int]:
        found: dict[tuple[int, ...], list[int]] = {}
        for side in range((n - 1) // max(spans) + 1, 0, -1):
            ranges = (
                range(-least * (side - 1), n - (least + span) * (side - 1))
                for least, span in zip(low, spans, strict=True)
            )
            for x, y in product(*(r[:area] for r in ranges)):
                found.setdefault(tuple((x * w[1] - y * w[0]) % area for w in (u, v)), [side, x, y])
        return [number for square in found.values() for number in square]

    if area and (terms := fitted(apply("min", *box.sides), squares, tuning.Theorems.fitted_side)):
        yield cite(
            "grids", lack, list(u), list(v), [list(map(written, terms[at : at + 3])) for at in range(0, len(terms), 3)]
        )


def missed_line(context: ProofContext, lack: Lack) -> Iterator[Citation]:
    if Box.of(lack.term, lack.scope, *DOMINATING).question.rule.slides:
        yield from (cite("missed_line", lack, axis) for axis in (0, 1))


def smaller_box(context: ProofContext, lack: Lack, side: int) -> Iterator[Citation]:
    box = Box.of(lack.term, lack.scope, INDEPENDENCE, KINDS["peaceable"], *COLOURED)
    inner = Board(min(side, given) if isinstance(given, int) else side for given in box.sides)
    if size(inner) <= tuning.Theorems.tile_cells and context.settle(
        Goal(Quantity(box.question.kind, box.piece, inner), None)
    ):
        yield cite("smaller_box", lack, list(inner))


def users_sets(context: ProofContext, lack: Lack, claim: Node) -> Iterator[Citation]:
    """A set that the statement itself says to be independent, or to dominate, may be the construction."""
    names = {span.variable for span in lack.scope.spans}
    for part in walk(claim):
        if (
            isinstance(part, Apply)
            and part.name in ("independent", "dominates")
            and free_variables(part.args[2]) <= names
        ):
            yield cite("construction", lack, encode_node(part.args[2]))
