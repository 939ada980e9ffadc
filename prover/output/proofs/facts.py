"""What the steps of a checked certificate had established at each point, and that in words."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce

from chess_encodings.model.board import ENDLESS, Cell, Sides
from chess_encodings.model.pieces import Piece
from chess_encodings.model.sweep import DistanceMap
from prover.kernel.arithmetic import INF, Interval
from prover.kernel.claim import Binder, Node, sort_of
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.quantities import DEPTH, DISTANCE, ECCENTRICITY, INTERCEPTS
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query
from prover.kernel.step import Step, Subject
from prover.output.documents.phrases import Phrase, node_of, say

_READ_OFF_A_SEARCH = (DISTANCE, ECCENTRICITY, INTERCEPTS)
History = dict[Subject, list[tuple[int, Interval]]]  # the places of the steps about each subject, with their bounds


def history_of(steps: Sequence[Step]) -> History:
    history: History = defaultdict(list)
    for place, step in enumerate(steps):
        history[step.subject].append((place, step.bounds))
    return dict(history)


class Facts(LedgerView):
    """The ledger as it was before some step, so that no explanation leans on a later one. It checks nothing."""

    def __init__(self, history: History, before: int, final: LedgerView) -> None:
        super().__init__()
        self._history, self._before, self._final = history, before, final
        self.read: dict[Subject, Interval] = {}  # the answers that have been given
        self.is_itemised = True  # whether those are all, as no whole map of distances was handed out

    @property
    def knows_claims(self) -> bool:
        return self._final.knows_claims

    def _entries(self, subject: Subject) -> list[tuple[int, Interval]]:
        return [entry for entry in self._history.get(subject, ()) if entry[0] < self._before]

    def fact(self, subject: Subject) -> Interval | None:
        if not (entries := self._entries(subject)):
            return None
        return self.read.setdefault(subject, reduce(Interval.__and__, (bounds for _, bounds in entries)))

    def bounds(self, quantity: Quantity | Query) -> Interval:
        is_itemised = self.is_itemised
        self.read.pop(quantity, None)
        self.read[quantity], self.is_itemised = super().bounds(quantity), is_itemised
        return self.read[quantity]

    def distances(self, piece: Piece, board: Sides, source: Cell) -> DistanceMap:
        self.is_itemised = False
        return self._final.distances(piece, board, source)

    def givers(self, subject: Subject, upper: bool | None = None) -> frozenset[int]:
        """The places of the steps that gave the upper bound, the lower one, or both."""
        if isinstance(subject, Quantity) and subject.kind in _READ_OFF_A_SEARCH and subject.board.kind != ENDLESS:
            subject = subject.search if self._entries(subject.search) else subject
        if not (entries := self._entries(subject)):
            return frozenset()
        best = {False: max(entries, key=lambda x: x[1].low), True: min(entries, key=lambda x: x[1].high)}
        sides = [False, True] if upper is None else [upper]
        return frozenset(best[side][0] for side in sides)

    def behind(self, statement: Node) -> frozenset[int]:
        """The places of the steps that an evaluation of the statement reads."""
        Evaluator(fresh := Facts(self._history, self._before, self._final)).truth(statement, {})
        return frozenset[int]().union(*map(fresh.givers, fresh.read))

    def low(self, quantity: Quantity) -> Phrase:
        return stated(quantity, Interval(self.bounds(quantity).low))

    def high(self, quantity: Quantity) -> Phrase:
        return stated(quantity, Interval(0, self.bounds(quantity).high))

    def both(self, quantity: Quantity | Query) -> Phrase:
        return stated(quantity, self.bounds(quantity))


def stated(subject: Subject, bounds: Interval) -> Phrase:
    """That the subject lies within the bounds."""
    if isinstance(subject, Quantity) and subject.kind is DEPTH:
        return say("{X} from {x} on {B}", X=subject.piece, x=subject.cells[0], B=subject.board)
    values = {"q": node_of(subject), "low": bounds.low, "high": bounds.high}
    if subject.is_predicate if isinstance(subject, Quantity | Query) else sort_of(subject) == "truth":
        denial = "it is false that {q}" if isinstance(values["q"], Binder) else "{q} is false"
        return say("{q}" if bounds.low > 0 else denial if bounds.high < 1 else "{q} is true or false", **values)
    if bounds.is_point:
        return say("${q} = {low}$", **values)
    if bounds.high == INF:
        return say("${q} >= {low}$", **values)
    is_plain = bounds.low == -INF or (bounds.low == 0 and isinstance(subject, Quantity))
    return say("${q} <= {high}$" if is_plain else "${low} <= {q} <= {high}$", **values)
