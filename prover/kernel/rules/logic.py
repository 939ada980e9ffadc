"""Steps about quantifiers."""

from dataclasses import replace

from prover.kernel import sets
from prover.kernel.arithmetic import Interval, exactly
from prover.kernel.claim import Apply, Binder, literal
from prover.kernel.codec import decode_node
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.step import FALSE, TRUE, Rejected, Step, require


def case(ledger: LedgerView, step: Step) -> Interval:
    """One member of the domain refutes a `for` or proves an `exists`, however large the domain is.

    It is the value of a `least` if it is so for the range that ends there.
    """
    node, evaluator = step.claim(), Evaluator(ledger)
    if not isinstance(node, Binder) or node.kind not in ("for", "exists", "least"):
        raise Rejected("the rule is about for, exists and least")
    domain = evaluator.exact(node.domain, {})
    member = evaluator.exact(decode_node(step.data.get("value"), "number", "cell", "piece"), {})
    require(member in domain, "the case is not in the domain")
    if node.kind == "least":
        require(isinstance(domain, sets.Range), "the domain is not a range")
        shortened = replace(node, domain=Apply("range", (literal(domain.low), literal(member))))
        require(evaluator.exact(shortened, {}) == member, "the case is not the least")
        return exactly(member)
    wanted = node.kind == "exists"
    require(evaluator.truth(node.instance, {node.variable: member}) is wanted, "the case does not decide the claim")
    return TRUE if wanted else FALSE
