"""The logic of a statement whose variables all have values: connectives, and ranges case by case."""

from collections.abc import Callable, Iterable
from functools import partial, reduce
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.model.pieces import Piece
from prover.kernel import sets
from prover.kernel.arithmetic import INF, RELATIONS
from prover.kernel.claim import Apply, Binder, Node, substitute
from prover.kernel.codec import decode_node
from prover.kernel.evaluate import Evaluator
from prover.kernel.printer import text
from prover.kernel.query import is_over_sets
from prover.kernel.step import Step
from prover.kernel.trees import is_quantity, value_of
from prover.lean import comparisons, evaluation, general, literals, statement
from prover.lean.bounds import Bounds, refusal
from prover.lean.document import by_check, check
from prover.lean.places import member_text, unstated
from prover.lean.refusal import NotExportable
from prover.lean.scopes import Scope
from prover.lean.steps.task import Bound
from prover.search.arithmetic.decide import decide

FEW_CASES = 64  # with more, one evaluation is tried first
MAX_CASES = 1000  # of one range, each with a theorem of its own


def _nested(parts: Iterable[str], join: Callable[[str, str], str]) -> str:
    """Folded from the right, as Lean groups `∧` and `∨`."""
    return reduce(lambda later, part: join(part, later), reversed(list(parts)))


class Claims:
    def __init__(self, bounds: Bounds) -> None:
        self.bounds, self.document, self.evaluator = bounds, bounds.document, Evaluator(bounds.ledger)
        bounds.exporters["lemma_proof"] = (partial(general.one_quantity, self),)

    def goal(self, node: Node, truth: bool, scope: Scope) -> str:
        return (
            statement.proposition(node, scope)
            if truth
            else statement.proposition(Apply("not", (node,)), scope.negated())
        )

    def prove(self, node: Node, truth: bool, scope: Scope) -> str:
        """The name of a theorem that states it, or its negation."""
        tick()
        goal = self.goal(node, truth, scope)
        return self.document.find(goal) or self.document.add("case", goal, self.proof(node, truth, scope))

    def proof(self, node: Node, truth: bool, scope: Scope) -> str:
        if proof := self._by_evaluation(node, truth, scope):
            return proof
        match node:
            case Binder(kind):
                return (
                    self._by_one_case(node, truth, scope)
                    if truth == (kind == "exists")
                    else self._by_all_cases(node, truth, scope)
                )
            case Apply("not", (operand,)):
                inner = self.prove(operand, not truth, scope.negated())
                return inner if truth else f"not_not_intro {inner}"
            case Apply("and" | "or" | "implies" | "iff"):
                return self._connective(node, truth, scope)
            case Apply("if"):
                return self.proof(statement.as_connectives(node), truth, scope)
            case Apply("in", (_, Apply("reach"))):
                return self.proof(statement.as_distance(node, scope), truth, scope)
            case Apply(name) if name in RELATIONS and scope.sort(node.args[0]) == "number":
                return comparisons.compared(self, node, truth, scope)
            case Apply() if is_quantity(node):
                return self.bounds.prove(Bound(self.evaluator.quantity(node, scope.values), not truth, int(truth)))
        raise unstated(node)

    def _by_evaluation(self, node: Node, truth: bool, scope: Scope) -> str | None:
        """A proof by running the statement. Not if a quantity has a name, as `v1`: that ranges over all integers."""
        estimate = evaluation.work(node, scope.values, self.evaluator)
        if evaluation.needs_facts(node) and (estimate.cases <= FEW_CASES or "v1 " in self.goal(node, truth, scope)):
            return None
        return evaluation.evaluated(node, estimate, self.document)

    def _connective(self, node: Apply, truth: bool, scope: Scope) -> str:
        parts = list(statement.operands(node, scope))

        def part(at: int, wanted: bool) -> str:
            return self.prove(parts[at][0], wanted, parts[at][1])

        def first(wanted: bool) -> int:
            return next(
                at for at, (operand, _) in enumerate(parts) if self.evaluator.truth(operand, scope.values) is wanted
            )

        match node.name, truth:
            case "and", True:
                return f"⟨{', '.join(part(at, True) for at in range(len(parts)))}⟩"
            case "or", False:
                return _nested((part(at, False) for at in range(len(parts))), lambda a, b: f"not_or.2 ⟨{a}, {b}⟩")
            case "and", False:
                at = first(False)
                return f"fun h => {part(at, False)} h{'.2' * at}{'.1' * (at < len(parts) - 1)}"
            case "or", True:
                at = first(True)
                return f"{'.inr <| ' * at}{'.inl ' * (at < len(parts) - 1)}{part(at, True)}"
            case "implies", False:
                return f"fun h => {part(1, False)} (h {part(0, True)})"
        left = self.evaluator.truth(parts[0][0], scope.values)
        if node.name == "implies":
            return f"fun h => absurd h {part(0, False)}" if left is False else f"fun _ => {part(1, True)}"
        a, b = part(0, bool(left)), part(1, left == truth)
        if truth:
            return f"iff_of_{str(left).lower()} {a} {b}"
        return f"fun h => {b} (h.1 {a})" if left else f"fun h => {a} (h.2 {b})"

    def _steps(self, node: Binder, scope: Scope) -> list[Step]:
        subject = self.evaluator.query(node, scope.values) if is_over_sets(node) else substitute(node, scope.values)
        return self.bounds.steps_about(subject)

    def _deciding(self, node: Binder, scope: Scope) -> list[Any]:
        """A witness or a counterexample: the values of this variable, and perhaps of some that follow it."""
        for step in self._steps(node, scope):
            if step.rule == "case":
                return [value_of(decode_node(step.data["value"], "number", "cell", "piece"))]
            if step.rule == "solution":
                return [frozenset(map(tuple, cells)) for cells in step.items("sets")]
            if step.rule == "arithmetic_proof" and (found := decide(substitute(node, scope.values))).truth is not None:
                return list((found.counterexample or found.witness or {}).values())
            raise refusal(step, "the library has no checker for that rule")
        domain = self.evaluator.exact(node.domain, scope.values)
        cases = self.evaluator.cases(node, domain, scope.values)
        return [
            next(
                case[node.variable]
                for case in cases
                if self.evaluator.truth(node.instance, case) is (node.kind == "exists")
            )
        ]

    def _by_one_case(self, node: Binder, truth: bool, scope: Scope, members: list[Any] | None = None) -> str:
        member, *later = members or self._deciding(node, scope)
        inner, value = scope.case(node, member), member_text(member)
        if later and isinstance(body := node.body, Binder):  # so that `prove` finds it there
            self.document.add("case", self.goal(body, truth, inner), self._by_one_case(body, truth, inner, later))
        rest, inside = self.prove(node.instance, truth, inner), self._membership(node, member, scope)
        return f"⟨{value}, {inside}, {rest}⟩" if truth else f"fun h => {rest} (h {value} {inside})"

    def _membership(self, node: Binder, member: Any, scope: Scope) -> str:
        domain = self.evaluator.exact(node.domain, scope.values)
        if isinstance(member, Piece):
            return f"({'.tail _ <| ' * domain.index(member)}.head _)"
        if isinstance(domain, sets.Subsets):
            return f"(List.isSublist_iff_sublist.1 {by_check(float(sets.size(domain.cells)) * 5e-3)})"
        if isinstance(domain, sets.AllCells):
            self.document.use("Boards")
        return (
            f"(mem_range.2 {by_check()})" if isinstance(domain, sets.Range) and domain.high is not None else by_check()
        )

    def _by_all_cases(self, node: Binder, truth: bool, scope: Scope) -> str:
        for step in self._steps(node, scope):
            try:
                return general.proof(self, node, scope, step)
            except NotExportable as error:
                raise refusal(step, error) from None
        domain = self.evaluator.exact(node.domain, scope.values)
        if (count := sets.size(domain)) == INF or count > MAX_CASES:
            raise NotExportable(f"{text(node)[:200]} has too many cases for Lean to go through")
        members = list(sets.members(domain))
        self.document.use("Cases")
        cases = [self.prove(node.instance, truth, scope.case(node, member)) for member in members]
        each = " <| ".join([*(f"all_cons {case}" for case in cases), "all_nil"])
        if isinstance(domain, sets.Range | sets.AllCells):
            each = f"all_of_list {literals.listed(members)} (by {check(len(members) * 2e-3)}) <| {each}"
        return each if truth else f"none_of_all <| {each}"
