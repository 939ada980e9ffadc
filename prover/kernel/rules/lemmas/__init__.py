"""Proofs from lemmas about pieces, for every side or dimension at once. docs/lemmas.md has the grammar of a proof."""

from chess_encodings.errors import BadInput, PastLimit, TooLarge
from prover.kernel.arithmetic import Interval, exactly
from prover.kernel.claim import Apply, Binder, literal
from prover.kernel.ledger import LedgerView
from prover.kernel.quantity import Quantity
from prover.kernel.rules.lemmas.base_cases import Prefix
from prover.kernel.rules.lemmas.goals import denial
from prover.kernel.rules.lemmas.replay import Replay
from prover.kernel.rules.lemmas.scope import Scope, Span
from prover.kernel.rules.terms import INFINITY
from prover.kernel.step import Rejected, Step, as_integer
from prover.kernel.trees import value_of

MAX_BASE_CASES = 10_000  # for one variable


def lemma_proof(ledger: LedgerView, step: Step) -> Interval:
    """Replay a proof whose leaves are lemmas, facts of the ledger, and the proofs of `arithmetic` statements.

    A `for` is true, or an `exists` is false, if that has a `proof` from the `starts` on, and each base case is a fact.
    A quantity lies between the bounds that `low` and `high` prove. So does the body of a limit from `start` on, and
    if those bounds have the stated limit, so has the body.
    """
    try:
        return conclude(Replay(ledger, iter(step.items("arithmetic"))), step)
    except (PastLimit, RecursionError):
        raise TooLarge("the proof is past a limit on size or on nesting") from None
    except BadInput as error:
        raise Rejected(error.cause) from None


def conclude(replay: Replay, step: Step) -> Interval:
    scope, (below, above) = Scope(replay.discharge), (step.data.get("low"), step.data.get("high"))
    match node := step.subject:
        case Quantity() if node.kind.is_stated:
            low, high = replay.bound(node.node(), False, scope, below), replay.bound(node.node(), True, scope, above)
            return Interval(value_of(low), value_of(high))
        case Binder("limit", variable, Apply("range", (first, Apply("inf"))), None, body):
            scope.whole(first)
            span = Span(variable, step.integer("start"), INFINITY)
            for upper, proof in [(False, below), (True, above)]:
                if (bound := replay.bound(body, upper, scope.with_spans([span]), proof)) != INFINITY:
                    bound = span.over(bound, "limit")
                scope.need(Apply("=", (bound, literal(step.bounds.low))))
            return exactly(step.bounds.low)
        case Binder("for" | "exists" as kind):
            prefix = Prefix.of(node)
            listed = zip(step.items("starts", len(prefix.lows)), prefix.lows, strict=True)
            starts = [as_integer(start, low, low + MAX_BASE_CASES) for start, low in listed]
            if prefix.has_general_case(starts):
                general = prefix.starting(starts)
                replay.shows(general if kind == "for" else denial(general), scope, step.data.get("proof"))
            for case in prefix.base_cases(starts):
                replay.shows(case if kind == "for" else Apply("not", (case,)), scope, ["fact"])
            return exactly(int(kind == "for"))
    raise Rejected("the rule is about a for, an exists, a limit or a quantity that can be stated")
