"""Claims and numbers that name no chess quantity, over ranges of any size. An answer is exact, or else None.

`decide`, `value` and `limit` are quick and untrusted. `prove` and `prove_value` write a proof for the kernel.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from prover.kernel.arithmetic import INF, Exact, to_text
from prover.kernel.claim import Apply, Binder, Node
from prover.kernel.polynomials.logic import at_least, both, conjuncts, either, equal, negate
from prover.kernel.polynomials.polynomial import FALSE, TRUE, Atom, Poly, constant
from prover.kernel.polynomials.terms import substitute
from prover.kernel.rules.arithmetic import proved_value
from prover.kernel.rules.arithmetic.obligations import Prefix, obligations
from prover.kernel.rules.arithmetic.translate import Translator
from prover.search import tuning
from prover.search.arithmetic import sums
from prover.search.arithmetic.budget import Stuck, allowance, spend
from prover.search.arithmetic.limit_proofs import refute_divergence, start_of
from prover.search.arithmetic.limits import limit_of
from prover.search.arithmetic.models import Model, at, holds, integer_at
from prover.search.arithmetic.proofs import Proof, Refutation, absurd, as_json, one_of
from prover.search.arithmetic.search import Answer, answer, refute, solve
from prover.search.arithmetic.signs import first_after


@dataclass(frozen=True)
class Decision:
    """Each case gives values to the variables of the leading `for`s or `exists`s, the outermost first."""

    truth: bool | None = None
    counterexample: dict[str, int] | None = None  # of a false `for`
    first: bool = False  # whether no earlier case would do
    witness: dict[str, int] | None = None  # of a true `exists`
    doubtful: dict[str, int] | None = None  # with no verdict: a case in which some part may have no value


_recent: deque[tuple[Poly, Refutation]] = deque(maxlen=tuning.Arithmetic.most_recent)


def _recalled(statement: Poly) -> Refutation | None:
    return next((refutation for refuted, refutation in tuple(_recent) if refuted == statement), None)


def _solve(statement: Poly) -> Model | None:
    """A verdict is often followed by a call for its proof, which then need not search again."""
    if isinstance(found := answer(statement), dict):
        return found
    _recent.append((statement, found))
    return None


def _inner_value(node: Binder) -> Exact:
    if (found := value(node)) is None:
        raise Stuck
    return found


class _Cases(Prefix):
    def __init__(self, node: Node, kind: str) -> None:
        super().__init__(node, kind, Translator(_inner_value))

    def find(self, wanted: Poly) -> Model | None:
        """If the answer is not quick, the early cases are tried before more work goes into an argument."""
        with allowance(tuning.Arithmetic.quick_work):
            return _solve(wanted)
        with allowance(2 * tuning.Arithmetic.quick_work):
            side = {1: 1000, 2: 32, 3: 10}.get(len(self.indices), 4)
            for steps in product(range(side), repeat=len(self.indices)):
                model: Model = {}
                for (index, low), step in zip(self.indices.values(), steps, strict=True):
                    model[index.name] = integer_at(low, model) + step
                if (truth := holds(wanted, model)) is None:
                    break
                if truth:
                    return model
        return _solve(wanted)

    def earliest(self, wanted: Poly, model: Model) -> tuple[dict[str, int], bool]:
        """The first solution, or with False one that may not be."""
        first = False
        with allowance(tuning.Arithmetic.first_work):
            lowered = True
            fixed: dict[Atom, Poly] = {}
            for index, low in self.indices.values():
                lowered &= _lower(substitute(wanted, fixed), index, integer_at(low, model), model)
                fixed[index] = constant(model.get(index.name, 0))
            first = lowered
        return self.case_in(model), first

    def case_in(self, model: Model) -> dict[str, int]:
        """The values of the leading variables, by the claim's names for them."""
        return {name: model.get(index.name, 0) for name, (index, _) in self.indices.items()}


def _lower(wanted: Poly, index: Atom, low: int, model: Model) -> bool:
    """Change the model to a solution with a smaller index. True if it is then the least."""
    cleared = low - 1  # there is no solution up to here

    def reachable(most: int) -> bool:
        nonlocal cleared
        if model.get(index.name, 0) <= most:
            return True
        with allowance(tuning.Arithmetic.first_work // 2):
            found = solve(both(wanted, at_least(constant(most), index.poly), at_least(index.poly, cleared + 1)))
            if found is None:
                cleared = max(cleared, most)
                return False
            model.update({name: found.get(name, 0) for name in wanted.free | {index.name}})
            return True
        return False

    with allowance(tuning.Arithmetic.quick_work):
        while wanted.free == {index.name} and (truth := holds(wanted, {index.name: cleared + 1})) is not None:
            if truth:
                model[index.name] = cleared + 1
                return True
            cleared += 1
            spend(tuning.Arithmetic.quick_work // 500)
    if model.get(index.name, 0) > cleared + 1:
        reachable(model.get(index.name, 0) - 1)  # often the model is the least already
        first_after(cleared, None, reachable)
    return cleared == model.get(index.name, 0) - 1


def decide(claim: Node, locate: bool = True) -> Decision:
    """Whether a statement with no free variable holds. Unless told to `locate`, any deciding case is given."""
    kind = "exists" if isinstance(claim, Binder) and claim.kind == "exists" else "for"
    with allowance(tuning.Arithmetic.conjuncts_work):  # solved together, they get in each other's way
        if len(parts := _conjuncts(claim)) > 1 and all(decide(part, locate=False).truth for part in parts):
            return Decision(True)
    with allowance(tuning.Arithmetic.work + tuning.Arithmetic.first_work):
        cases = _Cases(claim, kind)
        wanted = both(cases.reached, cases.body.poly if kind == "exists" else negate(cases.body.poly))
        if (model := solve(cases.undefined)) is not None:
            case, first = cases.earliest(either(cases.undefined, wanted), model)
            point = {index.name: case[name] for name, (index, _) in cases.indices.items()}
            if not first or solve(at(cases.undefined, point)) is not None:
                return Decision(doubtful=case)
        elif (model := cases.find(wanted)) is None:
            return Decision(kind == "for")
        elif locate:
            case, first = cases.earliest(wanted, model)
        else:
            case, first = cases.case_in(model), False
        if kind == "for":
            return Decision(False, case or None, first)
        return Decision(True, None, first, case or None)
    return Decision()


def _conjuncts(claim: Node) -> list[Node]:
    if isinstance(claim, Binder) and claim.kind == "for":
        return [replace(claim, body=part) for part in _conjuncts(claim.body)]
    return list(claim.args) if isinstance(claim, Apply) and claim.name == "and" else [claim]


def limit(node: Binder) -> Exact | None:
    """The value of a `limit` with no free variable. None if there is none, or none was found."""
    with allowance(tuning.Arithmetic.work):
        cases = _Cases(node, "limit")
        [(index, _)] = cases.indices.values()
        if node.where is not None or not _eventually(both(cases.reached, negate(cases.undefined)), index):
            return None
        for infinity, condition in ((INF, cases.body.plus), (-INF, cases.body.minus)):
            if _eventually(condition, index):
                return infinity
        return limit_of(cases.body.poly, index) if _eventually(cases.body.finite, index) else None
    return None


def _eventually(statement: Poly, index: Atom) -> bool:
    """True only if it holds for every large index."""
    return start_of(statement, index) is not None


def value(node: Binder) -> Exact | None:
    """The number that a binder with no free variable stands for."""
    if node.kind == "limit":
        return limit(node)
    if method := _VALUES.get(node.kind):
        with allowance(tuning.Arithmetic.work):
            return method(node)
    return None


def _least(node: Binder) -> Exact | None:
    body = Apply("not", (Apply("not", (node.body,)),))  # so that an `exists` in the body does not join the prefix
    decision = decide(Binder("exists", node.variable, node.domain, node.where, body))
    if decision.truth is False:
        return INF
    return decision.witness[node.variable] if decision.witness and decision.first else None


def _total(node: Binder) -> Exact | None:
    meaning = Translator(_inner_value).meaning(node, {})
    total, _ = sums.evaluated(meaning.poly)
    return total.offset if total.is_constant and solve(negate(meaning.defined)) is None else None


def _extreme(node: Binder) -> Exact | None:
    """Of values that are multiples of one fraction, by bisection. One that is not attained is not found."""
    cases, sign = _Cases(node, node.kind), 1 if node.kind == "max" else -1
    scale = sign * cases.body.poly.denominator
    whole = cases.body.poly * scale
    if not whole.is_whole or cases.body.infinite != FALSE or solve(cases.undefined) is not None:
        return None
    if (model := solve(cases.reached)) is None:
        return -sign * INF

    def is_too_much(bound: int) -> bool:
        return solve(both(cases.reached, at_least(whole, bound))) is None

    low = integer_at(whole, model)
    high = next((low + 2**bits for bits in (0, 4, 16, 64, 256) if is_too_much(low + 2**bits)), None)
    return None if high is None else constant(Fraction(first_after(low, high, is_too_much) - 1, scale)).offset


_VALUES: dict[str, Callable[[Binder], Exact | None]] = {
    "least": _least,
    "sum": _total,
    "product": _total,
    "min": _extreme,
    "max": _extreme,
}


def prove(claim: Node) -> Any | None:
    """A proof for `require_proved`, as JSON values, or None."""
    return prove_value(claim, 1)


def prove_value(node: Node, claimed: Exact, case: dict[str, int] | None = None) -> Any | None:
    """A proof that the kernel accepts of the value of a statement or a binder, or None.

    `case` is one that settles a `for` or an `exists`, if that is known already.
    """
    with allowance(tuning.Arithmetic.proof_work):
        proof = proof_of(node, claimed, case)
        return proof if proved_value(node, proof) == claimed else None
    return None


def proof_of(node: Node, claimed: Exact, case: dict[str, int] | None = None) -> Any:
    """Not checked yet. Raises Stuck."""
    steps: list[Proof] = []
    values: dict[Node, Exact] = {}

    def inner(tree: Binder) -> Exact:
        if tree not in values:
            values[tree] = establish(tree, _inner_value(tree), None)
        return values[tree]

    def establish(tree: Node, number: Exact, known: dict[str, int] | None) -> Exact:
        members = list(known.values()) if known else _attaining(tree, number)
        steps.append(Proof(("value", *map(to_text, (number, *members)))))
        is_limit = isinstance(tree, Binder) and tree.kind == "limit"
        statements = obligations(tree, number, members, Translator(inner))
        steps.extend(map(refute_divergence if is_limit else _refutation, statements))
        return number

    establish(node, claimed, case)
    return as_json(steps)


def _attaining(node: Node, number: Exact) -> list[int]:
    """The case that has to be shown with this value, if any."""
    kind = node.kind if isinstance(node, Binder) else "for"
    if (kind, number) in (("for", 0), ("exists", 1)):
        decision = decide(node, locate=False)
        if decision.truth != number:
            raise Stuck
        return list((decision.counterexample or decision.witness or {}).values())
    if kind not in ("min", "max") or isinstance(number, float):
        return []
    cases = _Cases(node, kind)
    if (model := solve(both(cases.reached, equal(cases.body.poly, constant(number))))) is None:
        raise Stuck
    return list(cases.case_in(model).values())


def _refutation(statement: Poly) -> Proof:
    if statement.kind == "!=" and not statement.free:
        evaluated, lemma = sums.evaluated(statement)
        return lemma(refute(evaluated))
    found = _recalled(statement) or _part_by_part(statement)
    if found is None:
        with allowance(tuning.Arithmetic.work + tuning.Arithmetic.first_work):
            found = answer(statement)
    if found is None or isinstance(found, dict):
        raise Stuck
    return found()


def _part_by_part(statement: Poly) -> Answer | None:
    """If a conjunction is claimed, its parts are first taken one by one: together they get in each other's way."""
    if statement == TRUE or (choice := conjuncts(statement)[-1]).kind != "or":
        return None
    with allowance(tuning.Arithmetic.conjuncts_work):
        refuted = []
        for option in choice.args:
            part = both(*conjuncts(statement)[:-1], option)
            if isinstance(found := _recalled(part) or answer(part), dict):
                return found
            refuted.append((option, found))
        return partial(one_of, refuted, partial(absurd, choice))
    return None
