"""The facts established so far. A fact enters only through `Ledger.admit`, after its step has been checked."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from chess_encodings.clock import tick
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import BOX, ENDLESS, Board, Cell, Sides, contains, has_more_cells
from chess_encodings.model.pieces import Detour, Piece, meaning
from chess_encodings.model.sweep import DistanceMap
from prover.kernel.arithmetic import INF, Exact, Interval, Undecided, exactly
from prover.kernel.maps import Maps, ShareOut, meets_pawn
from prover.kernel.quantities import DIAMETER, DISTANCE, ECCENTRICITY, INTERCEPTS, Kind
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query
from prover.kernel.step import Rejected, Step, Subject, require

Checker = Callable[["LedgerView", Step], Interval]  # returns the bounds that a step justifies, or raises Rejected
MAX_ROW_CELLS = 2**14
_READINGS: dict[Kind, Callable[..., Exact]] = {
    DISTANCE: DistanceMap.at,
    ECCENTRICITY: lambda found: found.eccentricity,
    INTERCEPTS: meets_pawn,
}


def sound_on(*boards: str) -> Callable[[Checker], Checker]:
    """Declares the kinds of board that a rule holds on. A rule that declares nothing holds on plain boxes alone."""

    def declare(checker: Checker) -> Checker:
        vars(checker)["boards"] = frozenset(boards)
        return checker

    return declare


class LedgerView:
    """What rules and search see of a ledger. Nothing can be written through it, and all that it returns is immutable.

    With no ledger, it has no facts.
    """

    __slots__ = ("__ledger", "__maps", "__weakref__")

    def __init__(self, ledger: "Ledger | None" = None, share_out: ShareOut | None = None) -> None:
        self.__ledger, self.__maps = ledger, Maps(share_out)

    @property
    def knows_claims(self) -> bool:
        return self.__ledger is not None and self.__ledger.knows_claims

    def fact(self, subject: Subject) -> Interval | None:
        """What the admitted steps say of exactly this subject."""
        return None if self.__ledger is None else Ledger.fact(self.__ledger, subject)

    def bounds(self, quantity: Quantity | Query) -> Interval:
        """All that is known of a quantity: what its definition says at once, the steps, and the searches made."""
        known = quantity.at_once if isinstance(quantity, Query) else Interval(0, 1 if quantity.is_predicate else INF)
        if isinstance(quantity, Quantity) and quantity.kind in (DISTANCE, ECCENTRICITY, INTERCEPTS):
            source, *target = quantity.cells
            if quantity.kind is DISTANCE and target == [source]:
                return exactly(0)
            if found := self._searched(quantity):
                value = _READINGS[quantity.kind](found, *target)
                return exactly(int(value) if quantity.is_predicate else value)
            known = Interval(1) if quantity.kind is DISTANCE else known
        return known & (self.fact(quantity) or known)

    def _searched(self, quantity: Quantity) -> DistanceMap | None:
        if quantity.board.kind != ENDLESS and self.fact(quantity.search):
            return self.distances(quantity.piece, quantity.board, quantity.cells[0])
        return None

    def row(self, quantity: Quantity) -> Callable[[Cell], Exact | None] | None:
        """The same quantity at any second cell, if it can be read off a small map. Off the board, that gives None."""
        if has_more_cells(board := quantity.board, MAX_ROW_CELLS) or (found := self._searched(quantity)) is None:
            return None
        read = _READINGS[quantity.kind]
        return lambda cell: read(found, cell) if contains(board, cell) else None

    def detour(self, piece: Piece, board: Sides) -> int:
        """The constant that a `Detour` adds, from planar diameters that are already known. For others it is 0."""
        what, side = meaning(piece), board[0]
        if not isinstance(what, Detour) or side == 1:
            return 0
        diameters = [self.bounds(Quantity(DIAMETER, part, Board.cube(side, 2))) for part in what.returning(side)]
        if not all(diameter.is_point and diameter.high < INF for diameter in diameters):
            raise Undecided
        return side - 2 + max(int(diameter.high) for diameter in diameters)

    def distances(self, piece: Piece, board: Sides, source: Cell) -> DistanceMap:
        """By the kernel's own sweep, which is kept: so search may ask first, and a rule need not sweep again."""
        return self.__maps.of(piece, board, source, self.detour(piece, board))

    def has_distances(self, piece: Piece, board: Sides, source: Cell) -> bool:
        return self.__maps.holds(piece, board, source)

    def distances_from(self, piece: Piece, board: Sides, sources: Sequence[Cell]) -> Iterator[DistanceMap]:
        return self.__maps.each(piece, board, self.detour(piece, board), sources)

    def distribution(self, piece: Piece, board: Sides) -> Mapping[int, int]:
        return self.__maps.distribution(piece, board, self.detour(piece, board))

    def spread(self, rule: Rule, board: Sides, cells: int) -> int:
        """A bit set of cells, with those one move from it."""
        return self.__maps.sweep(rule, board).spread(cells)

    def components(self, rule: Rule, board: Sides) -> Iterator[int]:
        return self.__maps.sweep(rule, board).components()


class Ledger:
    def __init__(self, checkers: Mapping[str, Checker], share_out: ShareOut | None = None) -> None:
        self.__checkers = checkers
        self.__facts: dict[Subject, Interval] = {}
        self.__rules: frozenset[str] = frozenset()
        self.__view = LedgerView(self, share_out)
        self.knows_claims = False  # only a shortcut: without it, facts are missed and never invented

    @property
    def view(self) -> LedgerView:
        return self.__view

    @property
    def rules_used(self) -> frozenset[str]:
        return self.__rules

    def fact(self, subject: Subject) -> Interval | None:
        if (known := self.__facts.get(subject)) is not None:
            self.was_read(subject)
        return known

    def was_read(self, subject: Subject) -> None:
        """A subclass may note which facts a step rests on. It has no say in what they are."""

    def admit(self, step: Step) -> None:
        tick()
        step = Step(**vars(step))  # a subclass could answer for the kernel's methods
        require(step.rule in self.__checkers, "there is no such rule")
        checker, subject, bounds = self.__checkers[step.rule], step.subject, step.bounds
        if isinstance(subject, Quantity):
            require(subject.board.kind in getattr(checker, "boards", [BOX]), "the rule does not hold on such a board")
        try:
            justified = checker(self.__view, step)
        except Undecided:
            raise Rejected("the step rests on a fact that has not been established") from None
        require(justified.implies(bounds), "the evidence does not give the stated bounds")
        merged = self.__facts.get(subject, bounds) & bounds
        require(merged.low <= merged.high, "the step contradicts an earlier one")
        self.__facts[subject] = merged
        self.__rules |= {step.rule}
        self.knows_claims |= not isinstance(subject, Quantity | Query)
