"""The step `arithmetic_proof` in words: line by line if it is short, and else by its size."""

from collections import Counter
from contextlib import suppress
from typing import Any

from prover.kernel.arithmetic import Exact
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, literal
from prover.kernel.polynomials.logic import negate, relation
from prover.kernel.polynomials.polynomial import FALSE, ONE, RELATIONS, TRUE, Atom, Poly, add_up
from prover.kernel.rules.arithmetic.axioms import axiom
from prover.kernel.rules.arithmetic.obligations import obligations
from prover.kernel.rules.arithmetic.refutation import Replay, as_exact
from prover.kernel.rules.arithmetic.translate import Translator
from prover.kernel.rules.terms import joined
from prover.output.documents.blocks import Block, Paragraph, indented, paragraph
from prover.output.documents.phrases import Phrase, listed, phrase_of, say
from prover.output.proofs.reason import Checked, Reason, because
from prover.output.proofs.terms import symbol_count

MAX_STEPS = 40
MAX_SYMBOLS = 150  # of one term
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
    "antisymmetry": "antisymmetry",
    "telescoping": "telescoping",
    **dict.fromkeys(["termwise>=", "termwise>", "termwise="], "comparing term by term"),
}


class _TooLong(Exception):
    """A term is too long for anyone to read."""


def _named(name: str) -> str:
    return _AXIOMS.get(name, f'the axiom "{name.replace("_", " ")}"')


class _Writer:
    """Polynomials as trees. The kernel numbers its variables; those of the leading binders get their names back."""

    def __init__(self, node: Node) -> None:
        self._names: dict[str, str] = {}
        kind = node.kind if isinstance(node, Binder) else None
        while isinstance(node, Binder) and node.kind == kind and node.variable not in self._names.values():
            self._names[f"{2 * len(self._names):03}"], node = node.variable, node.body

    def __call__(self, poly: Poly) -> Node:
        if len(poly.key) > 100 * MAX_SYMBOLS or symbol_count(node := self._sum(poly)) > MAX_SYMBOLS:
            raise _TooLong
        return node

    def statement(self, poly: Poly) -> Phrase:
        return phrase_of({TRUE: "a truth", FALSE: "a contradiction"}.get(poly) or self(poly))

    def _name(self, name: str) -> str:
        spare = (letter for letter in "ijlmpqrstuvw" if letter not in self._names.values())
        return self._names.setdefault(name, next(spare, f"z_{len(self._names)}"))

    def _sum(self, poly: Poly) -> Node:
        terms = []
        for monomial, c in sorted(poly.terms.items(), key=lambda term: (term[1] < 0, not term[0], term[0])):
            factors = [self._power(atom, degree) for atom, degree in monomial]
            size = literal(max(c, -c) if c.denominator > 1 else abs(int(c)))
            product = joined("*", [size] * (abs(c) != 1 or not factors) + factors)
            terms.append(Apply("neg", (product,)) if c < 0 else product)
        return joined("+", terms or [Number(0)])

    def _power(self, atom: Atom, degree: int) -> Node:
        return self._atom(atom) if degree == 1 else Apply("^", (self._atom(atom), literal(degree)))

    def _atom(self, atom: Atom) -> Node:
        if (kind := atom.kind) in RELATIONS:
            right = Poly({monomial: -c for monomial, c in atom.args[0].terms.items() if c < 0})
            sides = self._sum(atom.args[0] + right), self._sum(right)
            return Apply(kind.replace(">", "<"), sides[::-1]) if isinstance(sides[0], Number) else Apply(kind, sides)
        if kind == "variable":
            return Variable(self._name(atom.name))
        match kind, args := tuple(map(self._sum, atom.args)):
            case "for" | "exists", (body,):
                return Binder(kind, self._name(atom.name), Variable("integers"), None, body)
            case "sum" | "product", (low, high, body):
                return Binder(kind, self._name(atom.name), Apply("range", (low, high)), None, body)
            case "exp" | "power" | "sign", _:
                return Apply("^", (literal(-1), *args)[-2:])
            case "inverse", _:
                return Apply("/", (Number(1), *args))
        return Apply(kind, args)


def _combination(kind: str, summands: list[Any], replay: Replay, write: _Writer) -> Phrase:
    products, terms, used = [], [], dict[Poly, None]()
    for multiplier, *pairs in summands:
        factors = [factor for factor in map(replay.term, (multiplier, *(x for _, x in pairs))) if factor != ONE]
        used |= dict.fromkeys(relation(sign, replay.term(factor)) for sign, factor in pairs)
        product = ONE
        for factor in factors:
            product *= factor
        products.append(product)
        terms.append(joined("*", [write(factor) for factor in factors or [ONE]]))
    facts = listed((write(fact) for fact in used if fact != TRUE), " and ")
    total, result = Apply(kind, (joined("+", terms), Number(0))), write.statement(relation(kind, add_up(products)))
    if facts == result:
        return Phrase()
    if len(summands) == 1 and len(summands[0]) == 2:
        return say("As {F}, we get {R}.", F=facts, R=result)
    return say("As {F}, we have {T}, which gives {R}.", F=facts, T=total, R=result)


def _line(step: list[Any], replay: Replay, write: _Writer) -> Phrase:
    name, *args = step
    if name == "combine":
        return _combination(args[0], args[1:], replay, write)
    if name == "axiom":
        found = axiom(args[0], [replay.term(argument) for argument in args[1:]])[1]
        return say("By {name}, {S}.", name=_named(args[0]), S=write.statement(found))
    if name == "split":
        return say("Suppose that {S}.", S=write.statement(negate(replay.term(args[0]))))
    first, second = replay.term(args[0]), write(replay.term(args[:2][-1]))
    words = {
        "absurd": "That is absurd." if first.is_constant else "Now this both holds and fails: {a}.",
        "rewrite": "Rewrite {a} as {b}.",
        "substitute": "Put {b} for {a}.",
        "induction": "By descent, we may suppose that {F}, but that this fails with {b} in the place of {a}.",
    }[name]
    facts = joined("and", [write(replay.term(fact)) for fact in args[3:]]) if name == "induction" else None
    return say(words, a=write(first), b=second, F=facts)


def _refutation(statement: Poly, replay: Replay, write: _Writer) -> list[Block]:
    """Reads the steps that refute the statement."""
    lines: list[Block] = [paragraph("Suppose that {S}.", S=write.statement(statement))]
    pending: list[Poly] = []  # what each open supposition will have shown
    for step in replay.steps:
        if line := _line(step, replay, write):
            lines += indented([Paragraph(line)], len(pending) + 1)
        if step[0] == "split":
            pending.append(replay.term(step[1]))
        elif step[0] == "absurd" and not pending:
            break
        elif step[0] == "absurd":
            lines += indented([paragraph("Hence {S}.", S=write.statement(pending.pop()))], len(pending) + 1)
    return [] if statement == FALSE else lines


def _outline(claim: Node, replay: Replay) -> list[Block]:
    """In the order of the kernel's `proved_value`."""
    lines: list[Block] = []
    values: dict[Node, Exact] = {}

    def value_of(node: Node) -> Exact:
        if node not in values:
            value, *case = map(as_exact, next(replay.steps)[1:])
            write, conditions = _Writer(node), obligations(node, value, case, Translator(value_of))
            refuted = [line for condition in conditions for line in _refutation(condition, replay, write)]
            words = "First, ${node} = {value}$. " * (node != claim) + "The deciding case is at {case}. " * bool(case)
            words += "This could be wrong only if integers met a condition below, and none do." * bool(refuted)
            words += "This is plain once the terms are in normal form." * (not refuted)
            lines.extend([paragraph(words, node=node, value=value, case=listed(case)), *refuted])
            values[node] = value
        return values[node]

    value_of(claim)
    return lines


def _summary(proof: Any) -> Reason:
    counts = Counter(step[0] for step in proof["steps"])
    axioms = dict.fromkeys(_named(step[1]) for step in proof["steps"] if step[0] == "axiom")
    return because(
        "Machine check: a proof in exact arithmetic of {n} step(s), with {s} split(s) into cases, {i} induction(s) and "
        "{c} sum(s) of inequalities." + " It uses {A}." * bool(axioms),
        n=len(proof["steps"]),
        s=counts["split"],
        i=counts["induction"],
        c=counts["combine"],
        A=listed(axioms),
    )


def arithmetic_proof(step: Checked) -> Reason:
    names = [name for name, *_ in step["proof"]["steps"]]
    if len(names) <= MAX_STEPS and not {"instance", "witness"}.intersection(names):  # nested quantifiers read badly
        with suppress(RecursionError, _TooLong):  # the kernel accepts terms that are nested too deeply to write out
            lines = _outline(step.step.claim(), Replay(step["proof"]))
            return because("").showing(lambda: lines, stands_alone=True)
    return _summary(step["proof"])
