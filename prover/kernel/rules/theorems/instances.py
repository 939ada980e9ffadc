"""An instance of a statement that has been proved for all values of its variables."""

from typing import Any

from prover.kernel.claim import Apply, Binder, Node, Variable
from prover.kernel.codec import decode_node
from prover.kernel.rules.lemmas.base_cases import Prefix
from prover.kernel.rules.lemmas.scope import Scope
from prover.kernel.rules.question import Bound
from prover.kernel.rules.terms import both, op
from prover.kernel.step import Rejected, require
from prover.kernel.trees import free_variables, has_binder, replaced


def _matches(pattern: Node | None, term: Node | None, found: dict[Node, Node], bound: frozenset[str]) -> bool:
    """Whether some values of the pattern's free variables, which are added to `found`, make it the term."""
    match pattern, term:
        case Variable(name), _ if name not in bound:
            return (
                term is not None and not bound & free_variables(term) and found.setdefault(Variable(name), term) == term
            )
        case Apply(name, parts), Apply(other, others) if (name, len(parts)) == (other, len(others)):
            return all(_matches(*pair, found, bound) for pair in zip(parts, others, strict=True))
        case Binder(kind, variable, domain, where, body), Binder() as b if (kind, variable) == (b.kind, b.variable):
            inside = (_matches(*pair, found, bound | {variable}) for pair in ((where, b.where), (body, b.body)))
            return _matches(domain, b.domain, found, bound) and all(inside)
    return not isinstance(pattern, Apply | Binder) and pattern == term


def known(term: Node, scope: Scope, statement: Any, truth: Any) -> Bound:
    """The statement is `T = F` or `T iff F`, for all of some ranges without end. With `iff`, T gets this `truth`."""
    claim, values = decode_node(statement, "truth"), dict[Node, Node]()
    if not (isinstance(claim, Binder) and claim.kind == "for"):
        raise Rejected("the statement is not a 'for'")
    prefix = Prefix.of(claim)
    match prefix.body:
        case Apply("=" | "iff" as relation, (left, right)) if _matches(left, term, values, frozenset()):
            is_whole = len(values) == len(prefix.variables) and all(span.high is None for span in prefix.ranges)
            require(is_whole and not has_binder(right), "the statement has another form")
            sizes = (scope.whole(values[Variable(name)]) for name in prefix.variables)
            inside = both(claim, *(op(">=", size, low) for size, low in zip(sizes, prefix.lows, strict=True)))
            value = replaced(right, values)
            if relation == "=":
                return Bound(inside, scope.number(value), value)
            return Bound(both(inside, value if truth else op("not", value)), int(bool(truth)), int(bool(truth)))
    raise Rejected("the statement is not about this term")
