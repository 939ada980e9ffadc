"""Claims about numbers alone, over ranges of any size. docs/arithmetic.md has the format and the argument.

`translate` turns a tree into polynomials, `obligations` says which statements must have no solution, and `refutation`
replays the proofs of that, from `axioms`.
"""

from typing import Any

from chess_encodings.errors import BadInput, PastLimit, TooLarge
from prover.kernel.arithmetic import Exact, Interval, exactly
from prover.kernel.claim import BINDERS, Binder, Node
from prover.kernel.ledger import LedgerView
from prover.kernel.rules.arithmetic.obligations import obligations
from prover.kernel.rules.arithmetic.refutation import Replay, as_exact
from prover.kernel.rules.arithmetic.translate import Translator
from prover.kernel.step import Rejected, Step, as_list, require
from prover.kernel.trees import free_variables


def proved_value(node: Node, proof: Any) -> Exact:
    """The value that the proof establishes for a statement or a binder, which has to be well sorted.

    Its steps are ["value", number, *case], then a proof in this form for each new inner binder that the translation
    needs the value of, and then a refutation of each obligation.
    """
    values: dict[Node, Exact] = {}

    def value_of(tree: Node) -> Exact:
        if tree not in values:
            heading = as_list(next(replay.steps, None))
            require(len(heading) > 1 and heading[0] == "value", "a value is missing")
            value, *case = map(as_exact, heading[1:])
            for statement in obligations(tree, value, case, Translator(value_of)):
                replay.refute(statement)
            values[tree] = value
        return values[tree]

    require(not free_variables(node), "the claim has a free variable")
    try:
        replay = Replay(proof)
        value_of(node)
    except (RecursionError, PastLimit):
        raise TooLarge("a term of the proof is too large") from None
    except BadInput as error:
        raise Rejected(str(error)) from None
    require(not list(replay.steps), "the proof goes on after its end")
    return values[node]


def require_proved(claim: Node, proof: Any) -> None:
    """Return only if the proof shows that a statement with no free variable and no quantity is defined and true."""
    require(not isinstance(claim, Binder) or BINDERS[claim.kind][1] == "truth", "the claim is not a statement")
    require(proved_value(claim, proof) == 1, "the proof refutes the claim")


def arithmetic_proof(ledger: LedgerView, step: Step) -> Interval:
    """A binder that names no quantity has the value that `proof` establishes."""
    require(isinstance(node := step.claim(), Binder), "the rule is about quantifiers, sums and limits")
    return exactly(proved_value(node, step.data.get("proof")))
