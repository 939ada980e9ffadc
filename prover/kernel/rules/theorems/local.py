"""Conditions on one set that are a test at each cell, whatever the board's size is."""

from typing import NamedTuple

from chess_encodings.clock import tick
from chess_encodings.model.board import Cell
from chess_encodings.model.pieces import Piece
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, literal, walk
from prover.kernel.quantities import KINDS
from prover.kernel.query import Query, is_over_sets
from prover.kernel.rules.question import fixed_piece
from prover.kernel.rules.terms import ONE, op
from prover.kernel.step import Rejected, require
from prover.kernel.trees import conjuncts, free_variables, has_binder, is_quantity, mentions_pieces, replaced, value_of

MAX_PIECES = 16
_IS_MEMBER = op("=", Variable("#0"), ONE)


def query_in(term: Node) -> tuple[Query, Node]:
    """The query that a term is, or that defines it, and its board. It is about one set, and may have variables."""
    if isinstance(term, Apply) and is_quantity(term) and (definition := KINDS[term.name].definition):
        require(free_variables(definition) == {"X", "B"}, "the definition has a number in it")
        require(not {"A", "x"} & free_variables(term), "a variable has the name of one in the definition")
        term = replaced(definition, {Variable("X"): literal(fixed_piece(term.args[0])), Variable("B"): term.args[1]})
    match term:
        case Binder(_, _, Apply(_, (Apply("C", (board,)),))) if is_over_sets(term) and not Query(term).ranges[1:]:
            return Query(term), board
    raise Rejected("the term is not about one set of a board's cells")


def direction(query: Query) -> int | None:
    """1 if it is a least size, -1 for a greatest, 0 for whether there is a set, and None for a count."""
    if query.name in ("min", "max") and query.body == Apply("size", (Variable(query.root.variable),)):
        return 1 if query.name == "min" else -1
    require(query.name == "exists" or (query.name == "sum" and query.is_count), "the query asks something else")
    return 0 if query.name == "exists" else None


class Local(NamedTuple):
    """A cell's `tests` name its membership, its attackers by each of the `pieces`, and some of its coordinates."""

    tests: list[Node]
    pieces: list[Piece]
    linked_by: list[Piece]  # the set has to be connected

    @staticmethod
    def of(query: Query, board: Node, axes: list[int]) -> "Local":
        """Only these axes' coordinates may be named."""
        local, members = Local([], [], []), Variable(query.root.variable)
        for part in conjuncts(query.conditions):
            match part:
                case Apply("independent", (piece, *rest)) if rest == [board, members]:
                    local.tests.append(op("implies", _IS_MEMBER, op("=", local._attackers(piece), 0)))
                case Apply("dominates", (piece, *rest)) if rest == [board, members]:
                    local.tests.append(op("or", _IS_MEMBER, op(">", local._attackers(piece), 0)))
                case Apply("connected", (piece, *rest)) if rest == [board, members]:
                    local.linked_by.append(fixed_piece(piece))
                case Binder("for", _, domain) if domain in (members, Apply("C", (board,))):
                    test = local._at_cell(part, board, members, axes)
                    local.tests.append(Apply("implies", (_IS_MEMBER, test)) if domain == members else test)
                case _:
                    raise Rejected("a part of the condition is not a test at each cell")
        return local

    def _attackers(self, piece: Node) -> Node:
        if fixed_piece(piece) not in self.pieces:
            require(len(self.pieces) < MAX_PIECES, "the condition names too many pieces")
            self.pieces.append(fixed_piece(piece))
        return Variable(f"#{self.pieces.index(fixed_piece(piece)) + 1}")

    def _at_cell(self, part: Binder, board: Node, members: Node, axes: list[int]) -> Node:
        cell, test = Variable(part.variable), part.instance
        changes: dict[Node, Node] = {Apply("coordinate", (cell, Number(a + 1))): Variable(f"#x{a}") for a in axes}
        changes[Apply("in", (cell, members))] = _IS_MEMBER
        for node in walk(test):
            if isinstance(node, Apply) and node.name == "attackers" and node.args[1:] == (board, members, cell):
                changes[node] = self._attackers(node.args[0])
        is_plain = not (has_binder(test) or mentions_pieces(test := replaced(test, changes)))
        given = set().union(*map(free_variables, changes.values()))
        require(is_plain and free_variables(test) <= given, "a test is not about its cell alone")
        return test

    def passes(self, cell: Cell, outcome: tuple[int, ...]) -> bool:
        """`outcome` has the membership, and then the attackers. Every test has to have a value."""
        tick()
        bindings = {f"#{at}": x for at, x in enumerate(outcome)} | {f"#x{at}": x for at, x in enumerate(cell)}
        return False not in [value_of(test, bindings) for test in self.tests]
