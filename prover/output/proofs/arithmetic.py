"""The step `arithmetic_proof` in words: its first steps with their terms, and the size of the rest."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from prover.kernel.arithmetic import is_brief, to_text
from prover.kernel.claim import Binder
from prover.kernel.polynomials.logic import negate, relation
from prover.kernel.polynomials.polynomial import FALSE, ONE, RELATIONS, TRUE, Atom, Poly, Rational, add_up
from prover.kernel.rules.arithmetic.axioms import axiom
from prover.kernel.rules.arithmetic.refutation import Replay
from prover.kernel.step import Step

MAX_LINES = 60
MAX_TERM = 160  # characters
_AXIOMS = {  # those whose own name does not say it
    "true": "the truth of a condition",
    "false": "the falsity of a condition",
    "max": "the definition of max",
    "inverse": "the definition of 1/x",
    "square": "the sign of a square",
    "bernoulli": "Bernoulli's inequality",
    "binomial": "the formula for a binomial",
    "binomial_theorem": "the binomial theorem",
    "dominance": "the dominant term",
    **dict.fromkeys(["termwise>=", "termwise>", "termwise="], "comparing term by term"),
}


def _named(name: str) -> str:
    return _AXIOMS.get(name, f"the axiom {name.replace('_', ' ')}")


def _number(value: Rational) -> str:
    return to_text(value) if is_brief(value) else "(a number of over 40 digits)"


class _Writer:
    """Polynomials as text. The kernel numbers its variables; those of the leading binders get their names back."""

    def __init__(self, names: dict[str, str]) -> None:
        self._names = names

    def __call__(self, poly: Poly) -> str:
        words = self._sum(poly)
        return words if len(words) <= MAX_TERM else f"{words[:MAX_TERM]} ..."

    def statement(self, poly: Poly) -> str:
        return {TRUE: "a truth", FALSE: "a contradiction"}.get(poly) or self(poly)

    def _name(self, name: str) -> str:
        return self._names.setdefault(name, f"x{len(self._names) + 1}")

    def _sum(self, poly: Poly) -> str:
        if poly.is_atom:
            return self._atom(poly.atoms[0])
        words = ""
        for monomial, c in sorted(poly.terms.items(), key=lambda term: (term[1] < 0, not term[0], term[0])):
            factors = [self._power(atom, degree) for atom, degree in monomial]
            product = " * ".join([_number(max(c, -c))] * (abs(c) != 1 or not factors) + factors)
            words += (" - " if c < 0 else " + ") + product
        return f"-{words[3:]}" if words.startswith(" - ") else words[3:] or "0"

    def _power(self, atom: Atom, degree: int) -> str:
        is_tight = atom.kind in ("variable", "floor", "max", "factorial", "binomial", "sum", "product")
        is_tight |= atom.kind in ("exp", "power", "sign") and degree == 1
        base = self._atom(atom) if is_tight else f"({self._atom(atom)})"
        return base if degree == 1 else f"{base}^{_number(degree)}"

    def _operand(self, poly: Poly) -> str:
        words = self._sum(poly)
        return words if words.isalnum() else f"({words})"

    def _atom(self, atom: Atom) -> str:
        kind, args = atom.kind, atom.args
        if kind in RELATIONS:
            right = Poly({monomial: -c for monomial, c in args[0].terms.items() if c < 0})
            return f"{self._sum(args[0] + right)} {kind} {self._sum(right)}"
        match kind:
            case "variable":
                return self._name(atom.name)
            case "and" | "or":
                return f" {kind} ".join(self._sum(a) if a.kind in RELATIONS else self._operand(a) for a in args)
            case "for" | "exists":
                return f"{'for every' if kind == 'for' else 'for some'} {self._name(atom.name)}: {self._sum(args[0])}"
            case "sum" | "product":
                low, high, body = map(self._sum, args)
                return f"{kind}({body} for {self._name(atom.name)} in {low}..{high})"
            case "exp" | "power" | "sign":
                return "^".join(map(self._operand, (-ONE, *args)[-2:]))
            case "inverse":
                return f"1/{self._operand(args[0])}"
        return f"{kind}({', '.join(map(self._sum, args))})"


def _combination(kind: str, summands: list[Any], replay: Replay, write: _Writer) -> str:
    products, words = [], []
    for multiplier, *factors in summands:
        product = replay.term(multiplier)
        written = [f"({write(product)})" if not product.is_constant else write(product)] * (product != ONE)
        for sign, factor in factors:
            product *= replay.term(factor)
            written += [f"[{write(replay.term(factor))} {sign} 0]"] * (replay.term(factor) != ONE)
        products.append(product)
        words.append(" * ".join(written) or "1")
    total = " + ".join(words)
    shown = total if len(total) <= 2 * MAX_TERM else f"A sum of {len(words)} products of these facts"
    return f"{shown} gives {write.statement(relation(kind, add_up(products)))}."


def _line(step: list[Any], replay: Replay, write: _Writer) -> str:
    name, *args = step
    if name == "combine":
        return _combination(args[0], args[1:], replay, write)
    if name == "axiom":
        return f"By {_named(args[0])}, {write.statement(axiom(args[0], [replay.term(a) for a in args[1:]])[1])}."
    if name == "split":
        return f"Suppose that {write.statement(negate(replay.term(args[0])))}."
    first, second = replay.term(args[0]), write(replay.term(args[:2][-1]))
    return {
        "absurd": "That is absurd." if first.is_constant else f"Now this both holds and fails: {write(first)}.",
        "instance": f"Take {second} in: {write(first)}.",
        "witness": f"Let {second} be a witness of: {write(first)}.",
        "rewrite": f"Rewrite {write(first)} as {second}.",
        "substitute": f"Put {second} for {write(first)}.",
        "induction": f"By induction, take a case that is no longer one with {second} for {write(first)}.",
    }[name]


def _outline(steps: list[Any], replay: Replay, write: _Writer) -> Iterator[str]:
    pending: list[Poly] = []  # what each open supposition will have shown
    is_open = False
    for number, step in enumerate(steps):
        if step[0] == "value":
            if number:
                yield f"An inner binder has the value {step[1]}."
            if step[2:]:
                yield f"The deciding case is at {', '.join(step[2:])}."
            continue
        if not is_open:
            if step[0] == "absurd":  # there was nothing to prove
                continue
            yield "Assume, for a contradiction, that it is undefined or wrong somewhere."
        yield "  " * (len(pending) + 1) + _line(step, replay, write)
        is_open = step[0] != "absurd" or bool(pending)
        if step[0] == "split":
            pending.append(replay.term(step[1]))
        elif step[0] == "absurd" and pending:
            yield "  " * len(pending) + f"Hence {write.statement(pending.pop())}."


def summary(proof: Any) -> str:
    """The size of a checked proof, and what it rests on."""
    counts = Counter(step[0] for step in proof["steps"])
    axioms = dict.fromkeys(_named(step[1]) for step in proof["steps"] if step[0] == "axiom")
    size = f"{len(proof['steps']):,} steps: {counts['split']:,} splits, {counts['induction']:,} inductions"
    return f"In all {size}, {counts['combine']:,} sums of inequalities" + "".join(f"; {name}" for name in axioms) + "."


def describe(step: Step) -> list[str]:
    """The lines of a checked step's proof. Leading spaces show its structure."""
    proof, node = step.data["proof"], step.claim()
    names: dict[str, str] = {}
    kind = node.kind if isinstance(node, Binder) else None
    is_alone = sum(inner[0] == "value" for inner in proof["steps"]) == 1  # an inner binder numbers its own from 0
    while is_alone and isinstance(node, Binder) and node.kind == kind and kind != "limit":
        if node.variable in names.values():
            break
        names[f"{2 * len(names):03}"], node = node.variable, node.body
    lines: list[str] = []
    with suppress(RecursionError):  # the kernel accepts terms that are nested too deeply to write out
        for line in _outline(proof["steps"], Replay(proof), _Writer(names)):
            if len(lines) == MAX_LINES:
                break
            lines.append(line)
        else:
            return lines or ["That is plain from the normal forms of its terms."]
    return [*lines, "...", summary(proof)]
