"""A forecast of whether the tactic `arithmetic` will succeed, so that an export is refused before it fails to build.

That tactic decides linear arithmetic on integers. It takes each quantity, each product of variables and each other
function for an unknown. So the same is done here, and what is left is decided.
"""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from prover.kernel.arithmetic import INF, RELATIONS
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, literal, walk
from prover.kernel.printer import text
from prover.kernel.rules.terms import ALWAYS, INFINITY, ZERO
from prover.kernel.trees import free_variables, is_quantity, plain_value
from prover.lean import statement
from prover.lean.refusal import NotExportable
from prover.lean.scopes import Scope
from prover.search.arithmetic.decide import decide

MAX_POWER = 8
LARGE, HUGE = 10**15, 10**60  # beyond each unknown, and what stands for ∞
Polynomial = Counter[tuple[str, ...]]  # by the sorted texts of its factors


class _Linear:
    def __init__(self, scope: Scope) -> None:
        self.scope, self.atoms, self.quantities = scope, dict[str, Node](), set[str]()

    def truth(self, node: Node) -> Node:
        match node:
            case Apply("and" | "or" | "not" | "implies" | "iff" | "if" as name, parts):
                return Apply(name, tuple(map(self.truth, parts)))
            case Apply("in", (member, Apply("range", (low, high)))):
                return self.truth(Apply("and", (Apply("<=", (low, member)), Apply("<=", (member, high)))))
            case Apply(name, sides) if name in RELATIONS and self.scope.sort(sides[0]) == "number":
                if not statement.unknowns(node, self.scope):
                    return Apply(name, tuple(map(self.number, sides)))
        raise NotExportable(f"{text(node)[:200]} is not a comparison that linear arithmetic takes")

    def number(self, node: Node) -> Node:
        terms = (
            Apply("*", (literal(factor), self._monomial(names)))
            for names, factor in self._expanded(node).items()
            if factor
        )
        return Apply("+", (ZERO, ZERO, *terms))

    def _monomial(self, names: tuple[str, ...]) -> Node:
        return Number(1) if not names else self.atoms[names[0]] if len(names) == 1 else Variable(" * ".join(names))

    def _expanded(self, node: Node) -> Polynomial:
        match node:
            case Number() | Apply("inf"):
                return Counter({(): HUGE if node == INFINITY else plain_value(node)})
            case Apply("+", parts):
                total: Polynomial = Counter()
                for part in parts:
                    total.update(self._expanded(part))
                return total
            case Apply("neg", (part,)):
                return _product([Counter({(): -1}), self._expanded(part)])
            case Apply("*", parts):
                return _product(list(map(self._expanded, parts)))
            case Apply("/", (above, below)) if (divisor := plain_value(below)) not in (None, INF):
                return _product([Counter({(): 1 / Fraction(divisor)}), self._expanded(above)])
            case Apply("^", (base, Number(exponent))) if exponent <= MAX_POWER:
                return _product([self._expanded(base)] * exponent)
            case Apply("^") if (value := plain_value(node)) is not None:
                return Counter({(): value})
        atom = self._atom(node)
        self.atoms[name := text(atom)] = atom
        return Counter({(name,): 1})

    def _atom(self, node: Node) -> Node:
        match node:
            case Apply("floor" | "ceil" | "abs" | "min" | "max" as name, parts):
                return Apply(name, tuple(map(self.number, parts)))
            case Apply("mod", (part, modulus)) if plain_value(modulus) is not None:
                return Apply("mod", (self.number(part), modulus))
            case Apply("if", (condition, then, otherwise)):
                return Apply("if", (self.truth(condition), self.number(then), self.number(otherwise)))
            case Apply("/"):
                raise NotExportable("a division by a variable is beyond linear arithmetic")
        written = statement.whole(node, self.scope).text
        if is_quantity(node):
            self.quantities.add(written)
        return Variable(written)


def _product(factors: list[Polynomial]) -> Polynomial:
    total: Polynomial = Counter({(): 1})
    for factor in factors:
        earlier, total = total, Counter()
        for ours, a in earlier.items():
            for theirs, b in factor.items():
                total[tuple(sorted(ours + theirs))] += a * b
    return total


def require_linear(goal: Node, facts: Sequence[Node], scope: Scope) -> None:
    """Raises NotExportable unless the goal follows from the facts by linear arithmetic."""
    linear = _Linear(scope)
    claim: Node = Apply("implies", (Apply("and", (ALWAYS, ALWAYS, *map(linear.truth, facts))), linear.truth(goal)))
    has_infinity = any(INFINITY in walk(part) for part in (goal, *facts))
    for name in sorted(free_variables(claim)):
        size = LARGE ** min(3, 1 + name.count(" * "))
        high = (HUGE if name in linear.quantities else size) if has_infinity else math.inf
        claim = Binder("for", name, Apply("range", (literal(-size), literal(high))), None, claim)
    if not decide(claim, locate=False).truth:
        raise NotExportable("it needs more than linear arithmetic and the library's lemmas")
