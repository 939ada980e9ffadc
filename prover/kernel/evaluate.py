"""The meaning of a claim, given the facts in a ledger.

Truth has three values. None means undecided, and the connectives follow Kleene: `A or B` is true once either is.
A number is exact or an Interval. Any other value is exact, or its evaluation raises Undecided.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, cast

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput, PastLimit, TooLarge
from chess_encodings.model.attacks import attacks
from chess_encodings.model.board import ENDLESS, Board, Cell, shifted
from chess_encodings.model.pieces import Piece, meaning, rule_of
from chess_encodings.model.sweep import cells_of
from chess_encodings.model.windows import margin_of_ball, window
from prover.kernel import sets
from prover.kernel.arithmetic import (
    INF,
    OPERATIONS,
    RELATIONS,
    Exact,
    Interval,
    Undecided,
    calculate,
    compare,
    is_brief,
    narrow,
    whole,
)
from prover.kernel.boards import board_value
from prover.kernel.claim import (
    ABOUT_ATTACKS,
    QUANTITIES,
    SIGNATURES,
    Apply,
    Binder,
    Bindings,
    Node,
    Number,
    Variable,
    substitute,
)
from prover.kernel.forms import value_of_form
from prover.kernel.ledger import LedgerView
from prover.kernel.limits import MAX_CASES, MAX_DIMENSION, MAX_SIDE
from prover.kernel.quantities import DEPTH, KINDS
from prover.kernel.quantity import Quantity, check_cells
from prover.kernel.query import Query, is_over_sets

_FOLDS = {"sum": ("+", 0), "product": ("*", 1), "min": ("min", INF), "max": ("max", -INF)}
_SET_OPERATIONS = {"union": frozenset.union, "intersect": frozenset.intersection, "minus": frozenset.difference}
WIDTH = "#"  # not a variable: under this key, bindings carry how many cases the enclosing ranges make


def negation(truth: bool | None) -> bool | None:
    return None if truth is None else not truth


class Evaluator:
    def __init__(self, ledger: LedgerView | None = None) -> None:
        self.ledger = ledger or LedgerView()
        self.doubt: str | None = None  # why a part behind an undecided guard has no value
        self._last_region: tuple[Node, Board] | None = None

    def truth(self, node: Node, bindings: Bindings) -> bool | None:
        try:
            result: bool | None = self.value(node, bindings)
        except Undecided:
            return None
        return result

    def exact(self, node: Node, bindings: Bindings) -> Any:
        result = self.value(node, bindings)
        if result is None or isinstance(result, Interval):
            raise Undecided
        return result

    def value(self, node: Node, bindings: Bindings) -> Any:
        if isinstance(node, Number):
            return node.value
        if isinstance(node, Variable):
            return bindings[node.name]
        try:
            return self.binder(node, bindings) if isinstance(node, Binder) else self._apply(node, bindings)
        except BadInput as error:
            raise located(error, node, bindings) from None

    def _apply(self, node: Apply, bindings: Bindings) -> Any:
        name, args = node.name, node.args
        if name in OPERATIONS:
            return calculate(name, [self.value(argument, bindings) for argument in args])
        if name in RELATIONS:
            return self.relation(node, bindings)
        if name in QUANTITIES:
            quantity = self.quantity(node, bindings)
            return self.at_least(quantity, 1) if quantity.is_predicate else self.measure(quantity)
        match name, args:
            case "and" | "or", _:
                return self._settled_by(name == "or", (self.truth(argument, bindings) for argument in args))
            case "implies", (premise, conclusion):
                return self._settled_by(
                    True, (self.truth(part, bindings) for part in (Apply("not", (premise,)), conclusion))
                )
            case "not", (operand,):
                return negation(self.truth(operand, bindings))
            case "if", (condition, then, otherwise):
                return self.value(then if self.exact(condition, bindings) else otherwise, bindings)
            case "region", _:
                return self._region(node, bindings)
            case "in", (member, Apply("reach", (piece, frame, source, moves))):
                distance = self.quantity(Apply("distance", (piece, frame, source, member)), bindings)
                return negation(self.at_least(distance, whole(self.exact(moves, bindings), "a number of moves", 0) + 1))
        return self._call(name, self._arguments(node, bindings))

    def _region(self, node: Apply, bindings: Bindings) -> Board:
        """Listing the cells again for each case of an enclosing range would take longer than all else."""
        key = substitute(node, bindings)
        if self._last_region is None or self._last_region[0] != key:
            self._last_region = key, board_value("region", self._arguments(node, bindings))
        return self._last_region[1]

    def _arguments(self, node: Apply, bindings: Bindings) -> list[Any]:
        values, coordinates = [], 0
        for argument in node.args:
            values.append(value := self.exact(argument, bindings))
            if isinstance(value, tuple):
                sets.check_size(0, coordinates := coordinates + len(value))
        return values

    def _call(self, name: str, args: list[Any]) -> Any:
        """The operations that need every argument exactly."""
        match name, args:
            case "inf", []:
                return INF
            case "undefined", []:
                raise BadInput("none of the cases applies")
            case "iff", [left, right]:
                return left == right
            case "king" | "pawn", []:
                return int(name == "king")
            case "side", [side]:
                return whole(side, "a side", 1, MAX_SIDE)
            case "cube" | "box" | "lattice" | "torus" | "wrap" | "region", _:
                return board_value(name, args)
            case "cell", coordinates:
                return tuple(whole(x, "a coordinate", -MAX_SIDE, MAX_SIDE) for x in coordinates)
            case "diag", [x, dimension]:
                return self._call("cell", [x]) * whole(dimension, "the dimension", 1, MAX_DIMENSION)
            case "coordinate", [cell, axis]:
                if axis not in range(1, len(cell) + 1):
                    raise BadInput(f"this cell has the axes 1..{len(cell)} only")
                return cell[axis - 1]
            case "path", cells:
                return tuple(cells)
            case "legal", [piece, frame, cells]:
                check_cells(piece, board := board_of(frame, cells[0]), cells)
                rule = rule_of(piece)
                return all(attacks(rule, board, source, target) for source, target in pairwise(cells))
            case "extend", [cell, last]:
                whole(len(cell) + 1, "the dimension", 1, MAX_DIMENSION)
                return (*cell, *self._call("cell", [last]))
            case _, [piece, frame, *rest] if name in ABOUT_ATTACKS:
                return value_of_form(name, piece, board_of(frame, rest[-1]), rest)
            case "reach", [piece, frame, source, moves]:
                return self._reach(piece, board_of(frame, source), source, whole(moves, "a number of moves", 0))
        if not SIGNATURES[name][0].endswith("piece"):
            return _call_on_sets(name, args)
        if args and isinstance(args[0], sets.AllCells | frozenset):  # its vectors, as a set
            args = sorted(sets.listed(args[0]))
        checked = (a if isinstance(a, Piece | tuple) else whole(a, "a piece's number", 0, MAX_SIDE) for a in args)
        meaning(piece := Piece(name, tuple(checked)))
        return piece

    def _reach(self, piece: Piece, board: Board, source: Cell, moves: int) -> frozenset[Cell]:
        if board.kind == ENDLESS:  # no path of so many moves leaves the window
            check_cells(piece, board, (source,))
            part, corner = window(board, [source], margin_of_ball(rule_of(piece), board, source, moves))
            if max(part) > MAX_SIDE:
                raise TooLarge("so many moves reach too far to be listed")
            return frozenset(shifted(x, corner) for x in self._reach(piece, part, shifted(source, corner, -1), moves))
        if isinstance(self.measure(depth := Quantity(DEPTH, piece, board, (source,))), Interval):
            raise Undecided
        bits = self.ledger.distances(depth.piece, depth.board, depth.cells[0]).within(moves)
        sets.check_size(count := bits.bit_count(), count * len(depth.board))
        return frozenset(cells_of(depth.board, bits))

    def quantity(self, node: Apply, bindings: Bindings) -> Quantity:
        kind, args = KINDS[node.name], self._arguments(node, bindings)
        if kind.piece:
            args.insert(0, kind.piece)
        piece, frame, *rest = args
        cells = tuple(value for value in rest if isinstance(value, tuple))
        numbers = tuple(whole(value, "a number of moves or pieces", 0, 2**256) for value in rest[len(cells) :])
        return Quantity(kind, piece, board_of(frame, cells[0]) if cells else frame, cells, numbers)

    def has_a_value(self, quantity: Quantity | Query) -> bool:
        """A query may divide by zero for some sets. Only a step shows that it does not."""
        return isinstance(quantity, Quantity) or self.ledger.fact(quantity) is not None

    def measure(self, quantity: Quantity | Query) -> Exact | Interval:
        if not self.has_a_value(quantity):
            raise Undecided
        return narrow(self.ledger.bounds(quantity))

    def at_least(self, quantity: Quantity | Query, least: int) -> bool | None:
        return compare(">=", self.ledger.bounds(quantity), least)

    def relation(self, node: Apply, bindings: Bindings) -> bool | None:
        return relate(node.name, *(self.value(side, bindings) for side in node.args))

    def _settled_by(self, deciding: bool, truths: Iterable[bool | None]) -> bool | None:
        """`or` if `deciding` is True, and `and` if it is False.

        An undecided part may be the guard of a later one that has no value. Then the whole may have none, so it stays
        undecided whatever follows.
        """
        result: bool | None = not deciding
        try:
            for truth in truths:
                if truth is deciding:
                    return deciding
                result = None if truth is None else result
        except BadInput as error:
            if result is not None:
                raise
            self.doubt = error.cause
        return result

    def cases(self, node: Binder, domain: sets.Set, bindings: Bindings) -> Iterator[Bindings]:
        """The bindings for each member of a finite domain, in order."""
        if sets.size(domain) == INF:
            raise Undecided
        width = bindings.get(WIDTH, 1) * sets.size(domain)
        if width > MAX_CASES:
            raise PastLimit(f"past the limit of {MAX_CASES:,} cases; a range may be unbounded, as in 'for n >= 1'")
        for member in sets.members(domain):
            tick()
            yield {**bindings, node.variable: member, WIDTH: width}

    def truths(self, node: Binder, domain: sets.Set, bindings: Bindings) -> Iterator[bool | None]:
        test = instance(node)
        return (self.truth(test, case) for case in self.cases(node, domain, bindings))

    def query(self, node: Binder, bindings: Bindings) -> Query:
        return Query(cast(Binder, substitute(node, bindings)))

    def binder(self, node: Binder, bindings: Bindings) -> Any:
        if is_over_sets(node):
            query = self.query(node, bindings)
            return self.at_least(query, 1) if query.is_predicate else self.measure(query)
        known = self.ledger.fact(substitute(node, bindings)) if self.ledger.knows_claims else None
        if known is not None and known.is_point:
            return known.low == 1 if node.kind in ("for", "exists") else known.low
        if node.kind == "limit":
            raise Undecided
        domain = self.exact(node.domain, bindings)
        if node.kind in ("for", "exists"):
            return self._settled_by(node.kind == "exists", self.truths(node, domain, bindings))
        if node.kind == "least":
            for truth, member in zip(self.truths(node, domain, bindings), sets.members(domain), strict=True):
                if truth is not False:
                    return member if truth else narrow(Interval(member, INF))
            return INF
        cases = self.cases(node, domain, bindings)
        chosen = (case for case in cases if node.where is None or self.exact(node.where, case))
        if node.kind in _FOLDS:
            operation, start = _FOLDS[node.kind]
            total: Exact | Interval = start
            for case in chosen:
                total = calculate(operation, (total, self.value(node.body, case)))
            return total
        return self._gather(node, chosen)

    def _gather(self, node: Binder, cases: Iterator[Bindings]) -> Any:
        cells: set[Cell] = set()
        coordinates, held = [], 0
        for case in cases:
            if node.kind == "union":
                new = sets.listed(self.exact(node.body, case)) - cells
                cells |= new
                sets.check_size(len(cells), held := held + sum(map(len, new)))
            else:
                coordinates.append(self.exact(node.body, case))
                whole(len(coordinates), "the dimension", 1, MAX_DIMENSION)
        if node.kind == "union":
            return frozenset(cells)
        whole(len(coordinates), "the dimension", 1)
        return self._call("cell", coordinates)


def instance(node: Binder) -> Node:
    """What has to hold of one case of `for`, `exists` or `least`, with the `where` taken in."""
    if node.where is None:
        return node.body
    return Apply("implies" if node.kind == "for" else "and", (node.where, node.body))


def relate(relation: str, left: Any, right: Any) -> bool | None:
    if isinstance(left, tuple):
        return bool(left == right) == (relation == "=")
    if isinstance(left, sets.Range | sets.AllCells | frozenset):
        same = left == right or (sets.size(left) == sets.size(right) and sets.listed(left) == sets.listed(right))
        return same == (relation == "=")
    return compare(relation, left, right)


def board_of(frame: Board | int, cell: Cell) -> Board:
    return Board.cube(frame, len(cell)) if isinstance(frame, int) else frame


def located(error: BadInput, node: Node, bindings: Bindings) -> BadInput:
    """The error with its place and its case, which the innermost node supplies."""
    if error.span is not None or node.span is None:
        return error
    plain = {k: v for k, v in bindings.items() if k != WIDTH and isinstance(v, tuple | Piece | Exact)}
    small = {k: v for k, v in plain.items() if isinstance(v, tuple | Piece) or is_brief(v)}
    case = ", ".join(f"{name} = {value}" for name, value in small.items())[:200]
    return type(error)(error.cause + (f" (at {case})" if case else ""), node.span)


def _call_on_sets(name: str, args: list[Any]) -> Any:
    match name, args:
        case "range", [low, high]:
            return sets.Range(whole(low, "a range's start"), None if high == INF else whole(high, "a range's end"))
        case "set", values:
            return list(dict.fromkeys(values)) if values and isinstance(values[0], Piece) else frozenset(values)
        case "C", [board]:
            return sets.AllCells(board)
        case "subsets", [values]:
            return sets.Subsets(values)
        case "size", [values]:
            return calculate("+", (0, sets.size(values)))
        case "in", [member, values]:
            return member in values
        case "intersect" | "minus", [part, sets.AllCells() as values]:  # which may be endless
            return frozenset(member for member in sets.listed(part) if (member in values) == (name == "intersect"))
        case "intersect", [sets.AllCells() as values, part]:
            return _call_on_sets(name, [part, values])
        case "subset", [part, values]:
            return all(member in values for member in sets.listed(part))
    return _SET_OPERATIONS[name](*map(sets.listed, args))
