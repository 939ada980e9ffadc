"""Steps by themselves, on a ledger whose premises are the oracle's values."""

import oracle
from chess_encodings.errors import BadInput
from prover.kernel.arithmetic import Interval, exactly
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.quantities import KINDS
from prover.kernel.quantity import Quantity
from prover.kernel.rules import CHECKERS
from prover.kernel.step import Rejected, Step
from prover.language import parse


def quantity(name, piece, board, *cells):
    parsed = Evaluator().quantity(parse(f"diameter({piece}, 2, 2)"), {}).piece
    return Quantity(KINDS[name], parsed, tuple(board), tuple(map(tuple, cells)))


def true_value(asked):
    return getattr(oracle, asked.name)(str(asked.piece), asked.board, *asked.cells)


class Omniscient(LedgerView):
    """Knows every value but the subject's, of which it knows `known`."""

    def __init__(self, subject, known):
        super().__init__()
        self.subject, self.known = subject, known

    def bounds(self, asked):
        return self.known if asked == self.subject else exactly(true_value(asked))


def justified(rule, subject, least=0, **data):
    """The bounds that the step gives, or None if it is refused."""
    try:
        return CHECKERS[rule](Omniscient(subject, Interval(least)), Step(rule, subject, Interval(), data))
    except (Rejected, BadInput):
        return None
