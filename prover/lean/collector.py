"""The facts that a `lemma_proof` cites, as Lean theorems.

The kernel's own replay leads through the proof. Only its leaves are kept: what it does in between is linear arithmetic,
which Lean does again by itself.
"""

from typing import Any, NamedTuple

from prover.kernel.arithmetic import from_text
from prover.kernel.claim import Apply, Binder, Node, Variable, literal, walk
from prover.kernel.quantities import METRICAL
from prover.kernel.rules.lemmas.replay import Replay, cited
from prover.kernel.rules.lemmas.scope import Scope as KernelScope
from prover.kernel.rules.terms import ALWAYS, INFINITY, op, tree
from prover.kernel.trees import free_variables, is_quantity
from prover.lean import literals, statement
from prover.lean.comparisons import Prover
from prover.lean.document import tactics
from prover.lean.lemmas import LEMMAS, Stated, Use
from prover.lean.linear import require_linear
from prover.lean.refusal import NotExportable
from prover.lean.scopes import Scope
from prover.lean.shapes import Shape, node
from prover.lean.steps.task import Bound
from prover.search.arithmetic.decide import decide


class Fact(NamedTuple):
    """A theorem that states the tree for all integer values of the variables."""

    name: str
    variables: tuple[str, ...]
    node: Node


def given(facts: list[Fact], scope: Scope) -> tuple[list[str], list[Node]]:
    """The tactics that bring in those facts whose variables are in scope, and what they state."""
    usable = [fact for fact in dict.fromkeys(facts) if set(fact.variables) <= set(scope.domains) - set(scope.values)]
    lines = [f"have := {' '.join([fact.name, *map(literals.variable, fact.variables)])}" for fact in usable]
    return lines, [fact.node for fact in usable]


class Collector(Replay):
    def __init__(self, prover: Prover) -> None:
        super().__init__(prover.bounds.ledger, iter(()))
        self.prover, self.facts = prover, list[Fact]()
        self._named: list[Node] = []  # the quantities that steps have given names, as the goal writes them

    def discharge(self, scope: KernelScope, statement: Node) -> None:
        """The kernel has checked it."""

    def shows(self, node: Node, scope: KernelScope, proof: Any) -> None:
        match proof:
            case ["fact"] if not any(isinstance(part, Binder) for part in walk(node)):
                self.facts.append(Fact(self.prover.prove(node, True, Scope()), (), node))
            case ["name", place, *_]:
                self._named[len(scope.values) :] = [list(filter(is_quantity, walk(node)))[place]]
        super().shows(node, scope, proof)

    def bound(self, term: Node, upper: bool, scope: KernelScope, proof: Any) -> Node:
        match proof:
            case ["theorem", name, *_]:
                raise NotExportable(f"the library does not have the theorem '{name}'")
            case ["lemma", name, *_] if name not in LEMMAS or scope.question(term).kind not in METRICAL:
                raise NotExportable(f"the library does not have the lemma '{name}' for this quantity")
            case ["lemma", name, witness, condition, inner]:
                assert isinstance(term, Apply)
                stated = cited(scope.question(term), name, witness, scope)
                outer, self.facts = self.facts, []
                self.shows(stated.condition, scope, condition)
                arguments = [self._named[witness[0]]] if name == "comparison" else witness
                self.facts = [*outer, self._lemma(name, arguments, term, upper, scope)]
                if not upper:
                    self._nonnegative(term, scope)
                return self.bound(tree(stated.high if upper else stated.low), upper, scope, inner)
            case ["fact", value]:
                self._from_the_ledger(term, upper, from_text(value))
            case ["trivial" | "named", *_]:
                self._nonnegative(term, scope)
        return super().bound(term, upper, scope, proof)

    def _from_the_ledger(self, term: Node, upper: bool, value: Any) -> None:
        assert isinstance(term, Apply)
        name = self.prover.bounds.prove(Bound(self.prover.evaluator.quantity(term, {}), upper, value))
        self.facts.append(Fact(name, (), node("<=", *[term, literal(value)][:: 1 if upper else -1])))

    def _nonnegative(self, term: Node, scope: KernelScope) -> None:
        assert isinstance(term, Apply)
        if term.name not in literals.QUANTITIES:
            raise NotExportable(f"the library has no lemma about {term.name}")
        variables = tuple(span.variable for span in scope.spans if span.variable in free_variables(term))
        self.prover.bounds.document.use("Distance" if scope.question(term).kind in METRICAL else "Witnesses")
        written = statement.places(_scope_of(variables)).arguments(term)
        self.facts.append(self._theorem(variables, [], node("<=", 0, term), [f"exact {term.name}_nonneg {written}"]))

    def _lemma(self, name: str, arguments: list[Any], term: Apply, upper: bool, scope: KernelScope) -> Fact:
        spans = [span for span in scope.spans if " " not in span.variable]  # the others are names of quantities
        variables = tuple(span.variable for span in spans)
        ends = [
            (relation, span.variable, end) for span in spans for relation, end in ((">=", span.low), ("<=", span.high))
        ]
        hypotheses = [node(relation, Variable(name), tree(end)) for relation, name, end in ends if end != INFINITY]
        hypotheses += (part for part in scope.assumptions if part != ALWAYS and free_variables(part) <= set(variables))
        shape = Shape(term, _scope_of(variables), lambda claim: bool(decide(scope.claim(claim), locate=False).truth))
        self.prover.bounds.document.use("Gaps")
        stated: Stated = LEMMAS[name](Use(self.prover, shape, upper), *arguments)
        lines, known = given(self.facts if stated.needs else [], shape.scope)
        for need in stated.needs:
            require_linear(need, [*hypotheses, *known], shape.scope)
        return self._theorem(variables, hypotheses, stated.fact, [*lines, *stated.lines, "arithmetic"])

    def _theorem(self, variables: tuple[str, ...], hypotheses: list[Node], fact: Node, lines: list[str]) -> Fact:
        for hypothesis in reversed(hypotheses):
            fact = Apply("implies", (hypothesis, fact))
        names, text = list(map(literals.variable, variables)), statement.proposition(fact, _scope_of(variables))
        introduced = [f"intro {' '.join([*names, *'_' * len(hypotheses)])}"] * bool(names or hypotheses)
        text = f"∀ {' '.join(names)} : Int, {text}" if names else text
        return Fact(self.prover.bounds.document.add("lemma", text, tactics(*introduced, *lines)), variables, fact)


def _scope_of(variables: tuple[str, ...]) -> Scope:
    return Scope(dict.fromkeys(variables, op("range", 0, INFINITY)), polarity=None)
