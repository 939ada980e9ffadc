"""What has to be refuted to show that a tree with no free variable has a value."""

from collections.abc import Sequence

from prover.kernel.arithmetic import INF, Exact
from prover.kernel.claim import Apply, Binder, Node, literal
from prover.kernel.polynomials.logic import above, at_least, both, either, equal, negate
from prover.kernel.polynomials.polynomial import FALSE, TRUE, Atom, Poly, fresh
from prover.kernel.polynomials.terms import quantify
from prover.kernel.rules.arithmetic.translate import Meaning, Scope, Translator, compare, enter
from prover.kernel.step import Rejected, require


class Prefix:
    """The leading binders of one kind over ranges, with their variables set free.

    `reached` says that the variables are a case of the binders, and `undefined` that something has no value there.
    """

    def __init__(self, node: Node, kind: str, translator: Translator) -> None:
        self.indices: dict[str, tuple[Atom, Poly]] = {}  # by name, each with the start of its range
        self.reached, self.undefined = TRUE, FALSE
        scope: Scope = {}
        while isinstance(node, Binder) and node.kind == kind and node.variable not in scope:
            if not isinstance(node.domain, Apply) or node.domain.name != "range" or (scope and kind == "limit"):
                break
            span = translator.range(node.domain, scope)
            index, scope = enter(node, scope)
            self.indices[node.variable] = index, span.low
            self._restrict(Meaning(span.holds(index.poly), span.defined))
            if node.where is not None:
                self._restrict(translator.meaning(node.where, scope))
            node = node.body
        require(self.indices or kind in ("for", "exists"), "the binder is not over a range")
        self.body = translator.meaning(node, scope)
        self._restrict(Meaning(TRUE, self.body.defined))

    def _restrict(self, condition: Meaning) -> None:
        self.undefined = either(self.undefined, both(self.reached, negate(condition.defined)))
        self.reached = both(self.reached, condition.poly)

    def never(self, statement: Poly, among: Poly = TRUE) -> list[Poly]:
        """Refuting these shows that every such case has a value, and that the statement fails in it."""
        return [both(among, self.undefined), both(among, self.reached, statement)]

    def at(self, case: Sequence[Exact], statement: Poly) -> list[Poly]:
        """Refuting this shows that these values are a case, that it has a value, and that the statement holds in it."""
        values = [value for value in case if isinstance(value, int)]
        require(len(values) == len(case) == len(self.indices), "a case has one whole number for each variable")
        here = (equal(index.poly, value) for (index, _), value in zip(self.indices.values(), values, strict=True))
        return [both(*here, either(self.undefined, negate(both(self.reached, statement))))]


def obligations(node: Node, value: Exact, case: Sequence[Exact], translator: Translator) -> list[Poly]:
    """If none of these has a solution, the tree has the value, where a statement's is 1 or 0.

    A value that some case has to attain comes with that case. As in the rule `case`, one member then settles a `for`
    or an `exists`, whether or not the others have a value.
    """
    kind, target = node.kind if isinstance(node, Binder) else "for", translator.meaning(literal(value), {})
    if kind in ("sum", "product"):
        total = translator.meaning(node, {})
        return [negate(total.defined), compare("!=", total, target)]
    prefix = Prefix(node, kind, translator)
    body = prefix.body
    match kind:
        case "for" | "exists" if value in (0, 1):
            deciding = both(body.poly) if kind == "exists" else negate(both(body.poly))
            return prefix.never(deciding) if value == (kind == "for") else prefix.at(case, deciding)
        case "least":
            [(index, _)] = prefix.indices.values()
            earlier = prefix.never(body.poly, among=compare("<", Meaning(index.poly), target))
            return earlier if value == INF else earlier + prefix.at([value], body.poly)
        case "min" | "max":
            beyond, of_nothing = (">", -INF) if kind == "max" else ("<", INF)
            bounded = prefix.never(compare(beyond, body, target))
            return bounded if value == of_nothing else bounded + prefix.at(case, compare("=", body, target))
        case "limit" if isinstance(node, Binder) and node.where is None:
            return [_divergence(prefix, value, target.poly)]
    raise Rejected("the tree cannot have this value")


def _divergence(prefix: Prefix, value: Exact, target: Poly) -> Poly:
    """For some m, there are arbitrarily late terms that have no value, or are further than 1/m from a finite limit,
    or have not passed m on the way to an infinite one."""
    [(n, _)] = prefix.indices.values()
    m, body = fresh(n.free), prefix.body
    if isinstance(value, float):
        far = compare("<" if value > 0 else ">", body, Meaning(m.poly))
    else:
        far = either(body.infinite, above(m.poly * (body.poly - target), 1), above(m.poly * (target - body.poly), 1))
    start = fresh(n.free | m.free)
    late = both(at_least(n.poly, start.poly), either(prefix.undefined, negate(prefix.reached), far))
    return quantify("for", start, quantify("exists", n, late))
