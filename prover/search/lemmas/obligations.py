"""Completing a proof: replay it as the kernel will, and prove each statement of arithmetic that comes up."""

from dataclasses import replace
from typing import Any

from chess_encodings.errors import BadInput
from prover.faults import Fault
from prover.kernel.arithmetic import Interval
from prover.kernel.claim import Binder, Node, walk
from prover.kernel.ledger import LedgerView
from prover.kernel.rules.lemmas import conclude
from prover.kernel.rules.lemmas.replay import Replay
from prover.kernel.rules.lemmas.scope import Scope
from prover.kernel.step import Rejected, Step, Subject
from prover.search.arithmetic.decide import prove
from prover.search.lemmas.region import constant_starts, is_true, widened
from prover.search.lemmas.tactic import ENGINE
from prover.search.tactic import ProofContext


class _Unproved(Exception):
    """Arithmetic gave no proof of a statement that the quick test had passed."""


class _Recorder(Replay):
    def __init__(self, ledger: LedgerView) -> None:
        super().__init__(ledger, iter(()))
        self.obligations: list[Any] = []

    def obligation(self, scope: Scope, statement: Node) -> Any:
        full, starts = scope.claim(statement), constant_starts(scope)
        bare = replace(scope, assumptions=()).claim(statement)
        bound = {part.variable for part in walk(bare) if isinstance(part, Binder)}
        wider = widened(scope).claim(statement)
        if wider != full and is_true(wider) and (proof := prove(wider)) is not None:
            entry = [[], [[at, start] for at, start in starts.items() if scope.spans[at].variable in bound], proof]
        elif (proof := prove(full)) is not None:
            entry = [list(range(len(scope.assumptions))), [], proof]
        else:
            raise _Unproved
        self.obligations.append(entry)
        return entry


def admit(context: ProofContext, subject: Subject, bounds: Interval, outline: dict[str, Any]) -> bool:
    """Admit the `lemma_proof` whose data is the outline and its arithmetic. False if some of that has no proof."""
    recorder = _Recorder(context.ledger)
    try:
        conclude(recorder, Step("lemma_proof", subject, bounds, outline))
    except (_Unproved, BadInput):  # a statement may be past the limit on nesting
        return False
    except Rejected as error:
        raise Fault(f"the kernel rejected the outline of a 'lemma_proof' step: {error}") from None
    context.credit(ENGINE)
    context.admit(Step("lemma_proof", subject, bounds, {**outline, "arithmetic": recorder.obligations}))
    return True
