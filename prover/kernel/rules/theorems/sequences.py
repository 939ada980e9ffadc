"""The terms whose values are known to obey a linear recurrence in each of their sizes, from some size on."""

import math
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.board import Board
from chess_encodings.model.moves import is_reversible
from chess_encodings.model.normal_words import cones
from chess_encodings.model.pieces import Piece, rule_of
from chess_encodings.strips.links import Links
from chess_encodings.strips.machine import Machine, Runs, Strip
from chess_encodings.strips.sets import Sets
from chess_encodings.strips.tours import Tours
from prover.kernel import quantities as kinds
from prover.kernel.claim import Apply, Node, Number, Variable
from prover.kernel.quantities import KINDS, counts
from prover.kernel.quantity import Quantity, check_cells
from prover.kernel.rules.question import fixed_piece
from prover.kernel.rules.theorems.local import Local, direction, query_in
from prover.kernel.step import Rejected, as_integer, as_list, require
from prover.kernel.trees import free_variables, is_quantity, plain_value, replaced

MAX_AXES, MAX_STRIPS, MAX_ORDER = 32, 64, 10**18
MAX_KEPT = 2**28  # binary digits, about, of one strip's counts
LENGTH = Variable("#length")
# The sign of each quantity's cost, as `Runs` takes it. With 0 it is whether there is a run.
_OF_TOURS = {counts.COUNT_OPEN_TOURS: None, counts.COUNT_CLOSED_TOURS: None, **dict.fromkeys(kinds.TOURS, 0)}


class Growth(NamedTuple):
    """A quasi-polynomial, plus a member of a space of sequences, of dimension `rest`, that shifts keep."""

    period: int = 1
    degree: int = 0
    rest: int = 0

    @property
    def order(self) -> int:
        """Of a linear recurrence that it obeys."""
        return self.period * (self.degree + 1) + self.rest

    @property
    def is_periodic(self) -> bool:
        return not self.degree and not self.rest

    def plus(self, other: "Growth") -> "Growth":
        return Growth(math.lcm(self.period, other.period), max(self.degree, other.degree), self.rest + other.rest)

    def times(self, other: "Growth") -> "Growth":
        if self.order * other.order > MAX_ORDER:
            raise TooLarge("the recurrence leaves too many cases")
        rest = self.order * other.order - (self.order - self.rest) * (other.order - other.rest)
        return Growth(math.lcm(self.period, other.period), self.degree + other.degree, rest)


class Sequence(NamedTuple):
    """It has this growth in each of the `sizes`, from `start` on. With no `value`, its terms are facts."""

    sizes: list[Node]
    start: int
    growth: Growth
    value: Callable[[int], int] | None = None


def sides_of(board: Node) -> tuple[list[Node], Board]:
    """Of a box that may wrap: its sides, and the board with 2 for each that has a variable."""
    match box := board.args[0] if isinstance(board, Apply) and board.name in ("wrap", "torus") else board:
        case Apply("box", parts) if len(parts) <= MAX_AXES:
            sides = list(parts)
        case Apply("cube", (side, dimension)):
            sides = [side] * as_integer(plain_value(dimension), 1, MAX_AXES)
        case _:
            raise Rejected("the board is not a box")
    example = Apply("box", tuple(Number(2) if free_variables(side) else side for side in sides))
    require(isinstance(found := plain_value(replaced(board, {box: example})), Board), "the board is malformed")
    require(not any(axis.is_endless for axis in found.axes), "the board is endless")
    return sides, found


def _polynomial(term: Apply) -> Sequence | None:
    """Each shape fits in side - width ways, or along a wrapped axis in side ways. A pair's distance is local too."""
    kind = KINDS[term.name]
    if kind not in (counts.COUNT_PLACEMENTS, counts.COUNT_PATHS, counts.COUNT_CYCLES, kinds.PAIRS_AT):
        return None
    rule, number = rule_of(fixed_piece(term.args[0])), as_integer(plain_value(term.args[2]), 0)
    require(not rule.slides, "the piece slides")
    sides, _ = sides_of(term.args[1])
    degree = number if kind is counts.COUNT_PLACEMENTS else 1
    return Sequence(list(filter(free_variables, sides)), 2 * number * rule.reach + 1, Growth(1, degree))


def _ball(piece: Piece, board: Any, centre: Any, moves: Node) -> Sequence:
    """A cone with f free moves has binomial(t - length + f, f) words of at most t moves."""
    require(isinstance(board, Board) and isinstance(centre, tuple), "the lattice or the centre has a variable")
    check_cells(piece, board, (centre,))
    found = Counter((sum(cone.word), len(cone.free)) for cone in cones(piece, len(centre)))

    def value(t: int) -> int:
        return sum(ways * math.comb(t - length + f, f) for (length, f), ways in found.items() if t >= length)

    start = max(0, *(length - free for length, free in found))
    return Sequence([moves], start, Growth(1, max(free for _, free in found)), lambda t: value(as_integer(t, 0)))


def _machine(term: Node, strip: Strip, example: Board, fixed: list[int]) -> tuple[Machine, int | None]:
    if isinstance(term, Apply) and (kind := KINDS[term.name]) in (kinds.COMPONENTS, *_OF_TOURS):
        Quantity(kind, piece := fixed_piece(term.args[0]), example)
        if kind is kinds.COMPONENTS:
            return Links(strip.offsets(piece)), 1
        require(is_reversible(piece), "a move cannot be taken back")
        return Tours(strip.offsets(piece), kind in (kinds.CLOSED_TOUR, counts.COUNT_CLOSED_TOURS)), _OF_TOURS[kind]
    local = Local.of(*(read := query_in(term)), fixed)
    require(len(local.linked_by) < 2, "the set has to be connected in two ways")
    links = Links(strip.offsets(*local.linked_by)) if local.linked_by else None
    attacks = list(map(strip.offsets, local.pieces))
    return Sets(len(strip.rows), attacks, lambda row, x: local.passes(strip.rows[row], x), links), direction(read[0])


def board_in(term: Node) -> Node:
    return term.args[1] if isinstance(term, Apply) and is_quantity(term) else query_in(term)[1]


def runs_of(term: Node) -> tuple[Runs, int | None]:
    """Of a term on a strip, with the sign of its cost."""
    sides, example = sides_of(board_in(term))
    long = [at for at, side in enumerate(sides) if free_variables(side)]
    require(len(long) == 1 and not example.axes[long[0]].wraps, "the board is not a strip")
    fixed = [at for at in range(len(sides)) if at not in long]
    machine, sign = _machine(term, Strip(example.axes, long[0]), example, fixed)
    return Runs(machine, sign), sign


@lru_cache(maxsize=8)
def _strip(term: Node, weights: tuple[int, ...]) -> Sequence:
    runs, sign = runs_of(term)
    if sign is None:
        known = runs.obeying(weights) or []
        require(known, "the vectors do not obey the recurrence")

        def count(n: int) -> int:
            while len(known) < as_integer(n, 1):
                tick()
                total = sum(weight * value for weight, value in zip(weights, reversed(known), strict=False))
                if len(known) * (256 + total.bit_length()) > MAX_KEPT:
                    raise TooLarge("the strip is too long for its counts to be listed")
                known.append(total)
            return known[as_integer(n, 1) - 1]

        return Sequence([], 1, Growth(rest=len(weights)), count)
    costs, period, increase = runs.until_periodic()

    def best(n: int) -> int:
        periods = max(0, -((len(costs) - as_integer(n, 1)) // period))
        if (cost := costs[n - periods * period - 1]) is None:
            require(not sign, "some strip has no such set")
        return sign * (cost + periods * increase) if sign and cost is not None else cost is not None

    require(not sign or None not in costs[-period:], "some strip has no such set")
    return Sequence([], len(costs) - period + 1, Growth(period, int(increase != 0)), best)


def on_any_length(term: Node) -> tuple[Node, Node]:
    """A term on a strip, with one name for its length, and that length."""
    board = board_in(term)
    length = next(filter(free_variables, sides_of(board)[0]), None)
    if length is None:
        raise Rejected("the board has no variable")
    require(len(set(filter(free_variables, sides_of(board)[0]))) == 1, "the board is not a strip")
    return replaced(term, {board: replaced(board, {length: LENGTH})}), length


def sequence_of(term: Node, recurrence: Callable[[Node], Any], known: dict[Node, Sequence]) -> Sequence:
    """Each new strip is asked for its `recurrence`, which only a count needs, and is added to the `known`."""
    match term:
        case Apply("size", (Apply("reach", (piece, Apply("lattice") as board, centre, moves)),)):
            return _ball(fixed_piece(piece), plain_value(board), plain_value(centre), moves)
        case Apply() if is_quantity(term) and (found := _polynomial(term)):
            return found
    general, length = on_any_length(term)
    if general not in known:
        require(len(known) < MAX_STRIPS, "the claim has too many strips")
        weights = tuple(as_integer(w, -(2**8192), 2**8192) for w in as_list(recurrence(general)))
        known[general] = _strip(general, weights)
    return known[general]._replace(sizes=[length])
