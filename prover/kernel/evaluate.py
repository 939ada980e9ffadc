"""The meaning of a claim, given the facts in a ledger.

Truth has three values. None means undecided, and the connectives follow Kleene: `A or B` is true once either is.
A number is exact or an Interval. Any other value is exact, or its evaluation raises Undecided.
"""

import operator
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, repeat
from typing import Any, NamedTuple, cast

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput, PastLimit, TooLarge
from chess_encodings.model.board import ENDLESS, Board, Cell, shifted
from chess_encodings.model.pieces import Piece, rule_of
from chess_encodings.model.sweep import cells_of
from chess_encodings.model.windows import margin_of_ball, window
from prover.kernel import closures, sets
from prover.kernel.arithmetic import (
    INF,
    OPERATIONS,
    RELATIONS,
    Exact,
    Interval,
    Undecided,
    calculate,
    compare,
    narrow,
    whole,
)
from prover.kernel.claim import QUANTITIES, Apply, Binder, Bindings, Node, Number, Variable, substitute
from prover.kernel.closures import WIDTH, Code, arguments, exact, three_valued
from prover.kernel.ledger import LedgerView
from prover.kernel.limits import MAX_CASES, MAX_DIMENSION, MAX_SIDE
from prover.kernel.operations import board_of, call
from prover.kernel.quantities import DEPTH, DISTANCE, INTERCEPTS, KINDS, Kind
from prover.kernel.quantity import Quantity, check_cells
from prover.kernel.query import Query, is_over_sets

_FOLDS = {"sum": ("+", 0), "product": ("*", 1), "min": ("min", INF), "max": ("max", -INF)}
MAX_TREES, MAX_ROWS = 2**16, 2**12  # that are kept compiled; that one quantity keeps


class _Compiled(NamedTuple):
    node: Node
    code: Code
    free: frozenset[str]  # its variables


def negation(truth: bool | None) -> bool | None:
    return None if truth is None else not truth


class Evaluator:
    def __init__(self, ledger: LedgerView | None = None) -> None:
        self.ledger = ledger or LedgerView()
        self.doubt: str | None = None  # why a part behind an undecided guard has no value
        self._trees: dict[int, _Compiled] = {}  # by identity; each holds on to its node
        self._store = closures.Store()

    def truth(self, node: Node, bindings: Bindings) -> bool | None:
        try:
            result: bool | None = self.value(node, bindings)
        except Undecided:
            return None
        return result

    def exact(self, node: Node, bindings: Bindings) -> Any:
        return exact(self.value(node, bindings))

    def value(self, node: Node, bindings: Bindings) -> Any:
        return self._kept(node).code(bindings)

    def code(self, node: Node) -> Code:
        """The value, as a function of the bindings."""
        return self._kept(node).code

    def _kept(self, node: Node) -> _Compiled:
        if (tree := self._trees.get(id(node))) is None:
            if isinstance(node, Binder):
                inner = self._kept(node.instance if node.kind in ("for", "exists", "least") else node.body).free
                inner |= self._kept(node.where).free if node.where else inner
                free = self._kept(node.domain).free | (inner - {node.variable})
                code = closures.placed(node, partial(self.binder, node))
            else:
                _, code, free = self._compile(node)
            if len(self._trees) > MAX_TREES:
                self._trees.clear()
            is_constant = not free and not isinstance(node, Number)
            self._trees[id(node)] = tree = _Compiled(node, self._store.hoisted(code, ()) if is_constant else code, free)
        return tree

    def _compile(self, node: Node) -> _Compiled:
        """A part that has fewer variables than the whole is hoisted: it is not worked out again for the others."""
        if isinstance(node, Number):
            return _Compiled(node, lambda bindings: node.value, frozenset())
        if isinstance(node, Variable):
            return _Compiled(node, operator.itemgetter(node.name), frozenset([node.name]))
        if isinstance(node, Binder):
            return self._kept(node)
        if len(node.args) > 64:
            tick()
        parts = [self._compile(argument) for argument in node.args]
        free = frozenset[str]().union(*(part.free for part in parts))
        is_test = node.name in ("and", "or", "implies", "not")
        codes = []
        for part, code, own in parts:
            code = three_valued(code) if is_test else code
            codes.append(self._store.hoisted(code, own) if own < free and isinstance(part, Apply | Binder) else code)
        code = self._apply(node, codes)
        if KINDS.get(node.name) in (DISTANCE, INTERCEPTS) and free != (
            fixed := parts[0].free | parts[1].free | parts[2].free
        ):
            code = self._by_rows(KINDS[node.name], codes, fixed)
        code = closures.placed(node, code)
        return _Compiled(node, self._store.hoisted(code, free) if node.name == "region" else code, free)

    def _apply(self, node: Apply, codes: Sequence[Code]) -> Code:
        name = node.name
        if name in OPERATIONS:
            return closures.arithmetic(name, codes)
        if name in RELATIONS:
            return self.relation(node, *codes)
        if name in QUANTITIES:
            return lambda bindings: self._known(self.quantity_of(KINDS[name], arguments(codes, bindings)))
        match name, node.args, codes:
            case "and" | "or", _, _:
                return partial(self._connective, name == "or", codes)
            case "implies", _, (premise, conclusion):
                return partial(self._connective, True, [lambda bindings: negation(premise(bindings)), conclusion])
            case "not", _, (operand,):
                return lambda bindings: negation(operand(bindings))
            case "if", _, (condition, then, otherwise):
                return lambda bindings: (then if exact(condition(bindings)) else otherwise)(bindings)
            case "in", (member, Apply("reach", (piece, frame, source, moves))), _:
                return partial(self._is_within, Apply("distance", (piece, frame, source, member)), moves)
            case "reach", _, _:
                return lambda bindings: self._reach(*arguments(codes, bindings))
        return lambda bindings: call(name, arguments(codes, bindings))

    def _by_rows(self, kind: Kind, codes: Sequence[Code], fixed: frozenset[str]) -> Code:
        """Once a search has been made from the first cell, the value at any second cell is read off its map."""
        key, rows = closures.key_of(fixed), closures.Table()

        def run(bindings: Bindings) -> Any:
            row = rows.get(case := key(bindings))
            if row and (result := row(exact(codes[3](bindings)))) is not None:
                return result
            tick()
            result = self._known(quantity := self.quantity_of(kind, arguments(codes, bindings)))
            if row := self.ledger.row(quantity):
                found = self.ledger.distances(quantity.piece, quantity.board, quantity.cells[0])
                self._store.keep(rows, case, row, len(rows) > MAX_ROWS, found.bytes + closures.bytes_of(quantity.board))
            return result

        return run

    def _is_within(self, distance: Apply, moves: Node, bindings: Bindings) -> bool | None:
        quantity = self.quantity(distance, bindings)
        return negation(self.at_least(quantity, whole(self.exact(moves, bindings), "a number of moves", 0) + 1))

    def _reach(self, piece: Piece, frame: Board | int, source: Cell, steps: Exact) -> frozenset[Cell]:
        board, moves = board_of(frame, source), whole(steps, "a number of moves", 0)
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
        return self.quantity_of(KINDS[node.name], arguments([self.code(part) for part in node.args], bindings))

    def quantity_of(self, kind: Kind, args: list[Any]) -> Quantity:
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

    def _known(self, quantity: Quantity | Query) -> Any:
        return self.at_least(quantity, 1) if quantity.is_predicate else self.measure(quantity)

    def relation(self, node: Apply, left: Code, right: Code) -> Code:
        return closures.comparison(node.name, left, right)

    def _connective(self, deciding: bool, tests: Sequence[Code], bindings: Bindings) -> bool | None:
        for test in (rest := iter(tests)):
            if (truth := test(bindings)) is None:
                return self._settled_by(deciding, chain([None], map(operator.call, rest, repeat(bindings))))
            if truth == deciding:
                return deciding
        return not deciding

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
        return map(three_valued(self.code(node.instance)), self.cases(node, domain, bindings))

    def query(self, node: Binder, bindings: Bindings) -> Query:
        return Query(cast(Binder, substitute(node, bindings)))

    def binder(self, node: Binder, bindings: Bindings) -> Any:
        if is_over_sets(node):
            return self._known(self.query(node, bindings))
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
        cases, body, where = (
            self.cases(node, domain, bindings),
            self.code(node.body),
            node.where and self.code(node.where),
        )
        chosen = (case for case in cases if (truth := where(case)) or exact(truth)) if where else cases
        if node.kind == "sum" and node.body == Number(1):
            return sum(1 for _ in chosen)
        if node.kind in _FOLDS:
            operation, start = _FOLDS[node.kind]
            total: Exact | Interval = start
            for case in chosen:
                term = body(case)
                is_plain = type(total) is type(term) is int
                total = OPERATIONS[operation](total, term) if is_plain else calculate(operation, (total, term))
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
        return call("cell", coordinates)
