"""The step `lemma_proof` in words. The proof is replayed, so that each lemma appears with its terms."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from prover.kernel.arithmetic import from_text
from prover.kernel.claim import Apply, Binder, Node, Variable, literal, sort_of, walk
from prover.kernel.evaluate import Evaluator
from prover.kernel.rules.lemmas import conclude
from prover.kernel.rules.lemmas.base_cases import Prefix
from prover.kernel.rules.lemmas.replay import Replay, applied, cited, supposing
from prover.kernel.rules.lemmas.scope import Scope
from prover.kernel.rules.question import Bound, Question
from prover.kernel.rules.terms import INFINITY, both, tree
from prover.kernel.trees import free_variables, is_quantity, mentions_pieces, plain_value
from prover.output.documents.blocks import Block, Paragraph, indented, paragraph
from prover.output.documents.phrases import Math, Phrase, Steps, listed, say
from prover.output.proofs import lemma_reasons, theorems
from prover.output.proofs.reason import Checked, Reason, because
from prover.output.proofs.terms import conditions_in, neat, symbol_count

MAX_LINES = 300
MAX_SYMBOLS = 60  # of a condition that is shown
_MEASURE = re.compile(r"(\w+)\((., .)\)")
_ALWAYS_ORDERED = {("odd", "moving"), ("moving", "total"), ("widest", "total")}
_MIRRORED = {"<": ">", "<=": ">="}


class _Narrator(Replay):
    """The step has been checked, so its facts and its arithmetic are taken on trust."""

    def __init__(self, step: Checked) -> None:
        super().__init__(step.facts, iter(()))
        self.lines: list[Block] = []
        self._step, self._depth = step, 0
        self._assumed: list[Node] = []  # what the enclosing headings have said

    def _say(self, template: str, /, **values: Any) -> None:
        self.lines += indented([paragraph(template, **values)], self._depth)

    @contextmanager
    def _inside(self, assumed: list[Node] | None = None) -> Iterator[None]:
        outer, self._assumed, self._depth = self._assumed, [*self._assumed, *(assumed or [])], self._depth + 1
        yield
        self._assumed, self._depth = outer, self._depth - 1

    def discharge(self, scope: Scope, statement: Node) -> None:
        pass

    def shows(self, node: Node, scope: Scope, proof: Any) -> None:
        match proof, node:
            case ["fact"], _:
                if self._depth and mentions_pieces(node):
                    self._say("By {R}, {S}.", R=_by(self._step.facts.behind(node)), S=node)
            case ["below", *_], Apply(_, (_, right)) if right == INFINITY and node.name == "<=":
                pass  # only that a term has a value
            case ["below" | "values" | "predicate", *_], _:
                self._comparison(node, scope, proof)
            case ["name", place, *proofs], _:
                self._cases(node, list(filter(is_quantity, walk(node)))[place], scope, proofs)
            case ["absurd", place, _], _:
                self._say("That cannot be: {q} would be less than itself, as follows.", q=scope.values[place][0].node())
                super().shows(node, scope, proof)
            case _:
                if proof[0] == "all" and (words := _unfolded(node)):
                    self._say(words, S=node)
                super().shows(node, scope, proof)

    def _comparison(self, node: Node, scope: Scope, proof: Any) -> None:
        new = [x for x in conditions_in(both(*scope.assumptions)) if x not in self._assumed and not _is_general(x)]
        start, goal = len(self.lines), _quantity_first(node)
        self._say("Where {C}, we show that {G}." if new else "We show that {G}.", C=both(*new), G=goal)
        with self._inside(new):
            if proof[0] == "below" and isinstance(node, Apply):
                high, low = (self.bound(node.args[at], not at, scope, proof[1 + at]) for at in (0, 1))
                if new and plain_value(Apply(node.name, (high, low))) is False:  # and yet it holds in every case
                    del self.lines[start:]
                    self.lines += indented(
                        [paragraph("By arithmetic, no case has {C}.", C=both(*new))], self._depth - 1
                    )
                    return
                if neat(high) != neat(low) and INFINITY not in (high, low):
                    is_short = symbol_count(last := Apply(node.name, (neat(high), neat(low)))) <= MAX_SYMBOLS
                    self._say("By arithmetic, {L}." if is_short else "Arithmetic shows that this is enough.", L=last)
            else:
                super().shows(node, scope, proof)
        if len(self.lines) == start + 1:
            self.lines[start:] = indented([paragraph("It is immediate that {G}.", G=goal)], self._depth) * (not new)
        elif len(self.lines) == start + 2 and not new and not free_variables(node):
            self.lines[start:] = indented(self.lines[-1:], -1)  # it only cites an earlier step

    def _cases(self, node: Node, distance: Node, scope: Scope, proofs: list[Any]) -> None:
        for case, proof in zip(supposing(distance, scope), proofs, strict=True):
            words = (
                "Now let ${q} = inf$."
                if (value := case.values[-1][1]) == INFINITY
                else "First let ${q} = {v}$ be finite."
            )
            self._say(words, q=distance, v=value)
            with self._inside():
                start = len(self.lines)
                self.shows(node, case, proof)
                if len(self.lines) == start:
                    self._say("Then there is nothing to prove.")

    def quantity(self, question: Question, upper: bool, scope: Scope, proof: Any) -> Node:
        if proof[0] == "fact":
            value, subject = literal(from_text(proof[1])), Evaluator().quantity(question.node(), {})
            givers = _by(self._step.facts.givers(subject, upper))
            self._say("By {R}, {S}.", R=givers, S=_bounded(question.node(), upper, value, question.kind.is_predicate))
            return value
        if proof[0] != "lemma":
            return super().quantity(question, upper, scope, proof)
        _, name, witness, condition, inner = proof
        title, why = lemma_reasons.argument(name, question, witness)
        use = question.node(), cited(question, name, witness, scope), question.kind.is_predicate
        return self._apply(title, why, use, upper, scope, (condition, inner))

    def bound(self, term: Node, upper: bool, scope: Scope, proof: Any) -> Node:
        if proof[0] != "theorem":
            return super().bound(term, upper, scope, proof)
        _, name, witness, condition, inner = proof
        use = term, applied(term, name, witness, scope), sort_of(term, scope.sorts) == "truth"
        title, why = f'the theorem "{name.replace("_", " ")}"', theorems.argument(name, term, scope, witness)
        return self._apply(title, why, use, upper, scope, (condition, inner))

    def _apply(
        self, title: str, why: Reason, use: tuple[Node, Bound, bool], upper: bool, scope: Scope, proofs: tuple[Any, Any]
    ) -> Node:
        """State a lemma or a theorem, give its argument, and go on to its condition and to the terms in its bound."""
        term, stated, is_truth = use
        end = tree(stated.high if upper else stated.low)
        needs = list(filter(_is_readable, conditions_in(stated.condition)))
        is_final = not mentions_pieces(end) and "theorem" not in str(proofs[1])  # nothing more will be cited for it
        known = self.bound(end, upper, scope, proofs[1]) if is_final else None
        link = ", provided that {C}" if any(map(mentions_pieces, needs)) else ", as {C}" * bool(needs)
        conclusion = _bounded(term, upper, neat(known or end), is_truth)
        self._say(f"By {{title}}, {{S}}{link}.", title=title, S=conclusion, C=both(*needs))
        with self._inside():
            if why.phrase not in self._step.told or why.figures:
                self._step.told.add(why.phrase)
                self.lines += indented([Paragraph(why.phrase), *(why.figures() if why.figures else ())], self._depth)
            self.shows(stated.condition, scope, proofs[0])
            bound = known or self.bound(end, upper, scope, proofs[1])
            if not known and bound != end:
                self._say("So {S}.", S=_bounded(term, upper, neat(bound), is_truth))
        return bound

    def value(self, term: Node, scope: Scope, proof: Any) -> Node:
        """Where both bounds have one proof, as with a closed form, that is told once."""
        if proof[0] != proof[1] or not is_quantity(term) or proof[0][:2] != ["lemma", "closed_form"]:
            return super().value(term, scope, proof)
        question, (_, name, witness, *_) = scope.question(term), proof[0]
        title, why = lemma_reasons.argument(name, question, witness)
        value = tree(cited(question, name, witness, scope).high)
        self._say("By {title}, ${q} = {v}$. {why}", title=title, q=term, v=neat(value), why=why.phrase)
        start, value = len(self.lines), super().value(term, scope, proof)
        del self.lines[start:]
        return value


def _by(places: frozenset[int]) -> Steps | str:
    return Steps(places) if places else "evaluation"


def _is_readable(condition: Node) -> bool:
    """Whether it is short, and binds none of the kernel's own variables."""
    binders = (part for part in walk(condition) if isinstance(part, Binder))
    return symbol_count(condition) <= MAX_SYMBOLS and not any("#" in binder.variable for binder in binders)


def _bounded(term: Node, upper: bool, end: Node, is_truth: bool) -> Phrase:
    if is_truth:
        return say("{q} is false" if upper else "{q} holds", q=term)
    relation = "=" if end == INFINITY and not upper else "<=" if upper else ">="
    return say(f"${{q}} {relation} {{b}}$", q=term, b=end)


def _quantity_first(node: Node) -> Node:
    match node:
        case Apply("<=", (left, right)) if left == INFINITY:
            return Apply("=", (right, left))
        case Apply("<" | "<=" as name, (left, right)) if not mentions_pieces(left):
            return Apply(_MIRRORED[name], (right, left))
    return node


def _is_general(condition: Node) -> bool:
    """Whether it only says what is true of the gaps between any two cells."""
    match condition:
        case Apply("<=", (Variable(left), Variable(right))) if (a := _MEASURE.match(left)) and (
            b := _MEASURE.match(right)
        ):
            return (a[1], b[1]) in _ALWAYS_ORDERED and a[2] == b[2]
    return False


def _unfolded(node: Node) -> str | None:
    """Why a goal that is no comparison holds, or what it comes to."""
    match node:
        case Apply("subset", (Apply("reach" | "union"), Apply("reach" | "union"))):
            return "Each move of the left side is a move of the right side, where as many may be made. So {S}."
        case Apply("=", (Apply("intersect"), _)):
            return "The two pieces share no move, so {S}."
        case Apply("not", (Apply("subset", (Apply("reach" | "union"), Apply("reach" | "union"))),)):
            return "The two pieces share no move. So if the first has a move from there, {S}."
        case Apply("attacks") | Apply("not", (Apply("attacks"),)):
            return "For {S}: a piece attacks the cells that are one move away."
        case Apply("legal", (*_, path)) | Apply("not", (Apply("legal", (*_, path)),)) if free_variables(path):
            return "For {S}: a path is legal if each cell is one move from the one before."
        case Apply("legal") | Apply("not", (Apply("legal"),)):
            return "A path is legal on all the boards that hold it or on none, and move by move, {S}."
        case Apply("intercepts") | Apply("not", (Apply("intercepts"),)):
            return (
                "For {S}: the piece has the pawn's step, so it can follow a pawn that it has met. So it meets the pawn "
                "exactly if it gets to the promotion cell in no more moves than the pawn."
            )
    return None


def _opening(step: Checked) -> Iterator[Block]:
    if isinstance(node := step.step.subject, Binder) and node.kind == "limit":
        words = "For ${v} >= {s}$ the term lies between two bounds. By arithmetic, both have this limit."
        yield paragraph(words, v=Variable(node.variable), s=step["start"])
    elif isinstance(node, Binder) and (prefix := Prefix.of(node)).lows != step["starts"]:
        starts = [
            (Variable(v), s) for v, low, s in zip(prefix.variables, prefix.lows, step["starts"], strict=True) if low < s
        ]
        words = "The cases with {B} are evaluated on their own, with the facts above."
        words += " Now let {G}." * prefix.has_general_case(step["starts"])
        below, general = ([Apply(sign, (v, literal(s))) for v, s in starts] for sign in ("<", ">="))
        yield paragraph(words, B=listed(below, " or "), G=listed(general, " and "))


def _measures(lines: list[Block]) -> Iterator[Block]:
    """The meaning of each name such as `widest(x, y)` that the lines have."""
    formulas = (part for line in lines if isinstance(line, Paragraph) for part in line.phrase.parts)
    trees = (x for formula in formulas if isinstance(formula, Math) for x in formula.parts if not isinstance(x, str))
    for name in sorted({name for node in trees for name in free_variables(node)}):
        if found := _MEASURE.fullmatch(name):
            yield paragraph("Write {v} for {M}.", v=Variable(name), M=lemma_reasons.MEASURES[found[1]])


def _lines(step: Checked) -> Iterator[Block]:
    conclude(narrator := _Narrator(step), step.step)
    yield from (*_opening(step), *_measures(narrator.lines), *narrator.lines[:MAX_LINES])
    if len(narrator.lines) > MAX_LINES:
        yield paragraph("The proof goes on for {n} more such line(s).", n=len(narrator.lines) - MAX_LINES)
    if proofs := [proof for _, _, proof in step["arithmetic"]]:
        yield paragraph(
            "Machine check: the conditions and the comparisons above come to {n} statement(s) of exact arithmetic, "
            "with proofs of {m} step(s) in all.",
            n=len(proofs),
            m=sum(len(proof["steps"]) for proof in proofs),
        )


def lemma_proof(step: Checked) -> Reason:
    return because("").showing(lambda: _lines(step), stands_alone=True)
