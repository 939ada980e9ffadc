"""The facts established so far. A fact enters only through `admit`, after its step has been checked."""

from collections.abc import Callable, Mapping

from chess_encodings.board import Board, Cell
from chess_encodings.clock import tick
from chess_encodings.pieces import Detour, Piece, meaning
from chess_encodings.sweep import DistanceMap
from prover.kernel.arithmetic import INF, Interval, Undecided, exactly
from prover.kernel.maps import Maps
from prover.kernel.quantity import Quantity
from prover.kernel.step import Rejected, Step, Subject, require

Checker = Callable[["Ledger", Step], Interval]  # returns the bounds that a step justifies, or raises Rejected


class Ledger:
    def __init__(self, checkers: Mapping[str, Checker]) -> None:
        self._checkers = checkers
        self._facts: dict[Subject, Interval] = {}
        self.knows_claims = False
        self.maps = Maps()

    def admit(self, step: Step) -> None:
        tick()
        require(step.rule in self._checkers, "there is no such rule")
        try:
            justified = self._checkers[step.rule](self, step)
        except Undecided:
            raise Rejected("the step rests on a fact that has not been established") from None
        require(justified.implies(step.bounds), "the evidence does not give the stated bounds")
        merged = self._facts.get(step.subject, step.bounds) & step.bounds
        require(merged.low <= merged.high, "the step contradicts an earlier one")
        self._facts[step.subject] = merged
        self.knows_claims |= not isinstance(step.subject, Quantity)

    def fact(self, subject: Subject) -> Interval | None:
        """What the admitted steps say of exactly this subject."""
        return self._facts.get(subject)

    def bounds(self, quantity: Quantity) -> Interval:
        """All that is known of a quantity: what its definition says at once, the steps, and the searches made."""
        known = Interval(0, 1 if quantity.is_predicate else INF)
        if quantity.name in ("distance", "eccentricity"):
            source, *target = quantity.cells
            if target == [source]:
                return exactly(0)
            if self.fact(quantity.search):
                found = self.distances(quantity.piece, quantity.board, source)
                return exactly(found.at(target[0]) if target else found.eccentricity)
            known = Interval(len(target))
        return known & (self.fact(quantity) or known)

    def distances(self, piece: Piece, board: Board, source: Cell) -> DistanceMap:
        return self.maps.of(piece, board, source, self.detour(piece, board))

    def detour(self, piece: Piece, board: Board) -> int:
        """The constant that a `Detour` adds, from planar diameters that are already known. For others it is 0."""
        what, side = meaning(piece), board[0]
        if not isinstance(what, Detour) or side == 1:
            return 0
        diameters = [self.bounds(Quantity("diameter", part, (side, side))) for part in what.returning(side)]
        if not all(diameter.is_point and diameter.high < INF for diameter in diameters):
            raise Undecided
        return side - 2 + max(int(diameter.high) for diameter in diameters)
