"""From a claim about pieces to claims of arithmetic: each quantity gives way to a bound on the side that is safe."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput
from chess_encodings.model.automata import Rule
from chess_encodings.model.pieces import Piece, rule_of
from prover.kernel.arithmetic import OPERATIONS, RELATIONS
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, walk
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.limits import MAX_SIDE
from prover.kernel.quantities import METRICAL
from prover.kernel.trees import OPPOSITE, free_variables, is_quantity, plain_value, replaced, value_of
from prover.search.counts import closed_forms
from prover.search.lemmas import balls, words
from prover.search.lemmas.enclosure import Enclosure, Open, combined
from prover.search.lemmas.library import Library
from prover.search.lemmas.question import Question
from prover.search.lemmas.region import Region, Span
from prover.search.lemmas.scope import Scope, promotion_race
from prover.search.lemmas.terms import INFINITY, NEVER, ONE, ZERO, folded, is_finite_number
from prover.search.lemmas.witnesses import Witness

_METRICAL = [kind.name for kind in METRICAL]
MAX_SUPPOSED = 4
_NOT_RISING = ("neg", "abs", "mod", "/", "^", "binomial")
PAWN_STEP = Rule(rule_of(Piece("Pbar")).automata[:1])
Signed = tuple[Node, bool]  # a statement, and the truth value that is wanted of it


@dataclass(frozen=True)
class Want:
    """A better bound on this question might have helped: from above or from below, and perhaps to this number."""

    question: Question
    above: bool
    target: int | None = None


class Reduction:
    def __init__(self, ledger: LedgerView, witnesses: Sequence[Witness]) -> None:
        self.wants: dict[Want, None] = {}
        self._ledger, self._witnesses = ledger, witnesses
        self._libraries: dict[Region, Library] = {}

    def shows(self, node: Node, truth: bool, scope: Scope) -> bool:
        """Whether the statement is shown to be defined, and to have this truth value, all over the scope."""
        tick()
        with suppress(Open):
            if self._shows(node, truth, scope):
                return True
        return scope.region.proves(NEVER)

    def _shows(self, node: Node, truth: bool, scope: Scope) -> bool:
        if scope.is_arithmetic(node):
            return scope.region.proves(node if truth else Apply("not", (node,)))
        if not free_variables(node):
            with suppress(BadInput):
                if (known := Evaluator(self._ledger).truth(node, {})) is not None:
                    return known is truth
        match node:
            case Binder(kind) if kind == ("for" if truth else "exists"):
                return all(self.shows(case, truth, inner) for inner, case in scope.entering(node))
            case Apply("not", (operand,)):
                return self.shows(operand, not truth, scope)
            case Apply("and" | "or" | "implies" as name, args):
                parts = [(part, truth != (name == "implies" and place == 0)) for place, part in enumerate(args)]
                if truth == (name == "and"):
                    return all(self.shows(*part, scope) for part in parts)
                return self._shows_one(parts, scope)
            case Apply("iff", (left, right)):
                return all(self._shows_one([(left, not x), (right, x == truth)], scope) for x in (True, False))
            case Apply("in", (member, Apply("reach", (piece, frame, source, moves)))):
                within = Apply("<=", (Apply("distance", (piece, frame, source, member)), moves))
                scope.require_whole(moves, 0)
                return self.shows(within, truth, scope)
            case Apply("legal", (piece, frame, Apply("path", cells) as path)) if not free_variables(path):
                for cell in cells:  # once the cells are on the board, its size does not matter
                    scope.question(Apply("distance", (piece, frame, cells[0], cell)))
                with suppress(BadInput):
                    return value_of(Apply("legal", (piece, Apply("side", (Number(MAX_SIDE),)), path))) is truth
        if isinstance(node, Apply) and balls.is_about_balls(node):
            return truth and self.shows(balls.sufficient(node, scope), True, scope)
        if choice := _choice(node, scope):
            condition = choice.args[0]
            branches = zip((condition, Apply("not", (condition,))), choice.args[1:], strict=True)
            return all(self.shows(replaced(node, {choice: x}), truth, scope.assuming(c)) for c, x in branches)
        if isinstance(node, Apply) and node.name in RELATIONS:
            return self._relation(node.name if truth else OPPOSITE[node.name], node.args[0], node.args[1], scope)
        return isinstance(node, Apply) and is_quantity(node) and self._predicate(node, truth, scope)

    def _shows_one(self, parts: list[Signed], scope: Scope) -> bool:
        """Arithmetic alternatives are assumed to fail, and then one of the others has to hold throughout."""
        for place, (part, truth) in enumerate(parts):
            if scope.is_arithmetic(part):
                scope = scope.assuming(Apply("not", (part,)) if truth else part)
            elif place < len(parts) - 1:
                self._require_defined(part, scope)
        return any(self.shows(part, truth, scope) for part, truth in parts if not scope.is_arithmetic(part))

    def _require_defined(self, node: Node, scope: Scope) -> None:
        if scope.is_arithmetic(node):
            scope.assuming(node)
        elif isinstance(node, Apply) and node.name in ("and", "or", "not", "implies", "iff"):
            for part in node.args:
                self._require_defined(part, scope)
        elif isinstance(node, Apply) and node.name in RELATIONS:
            for side in node.args:
                self.enclose(side, scope)
        elif isinstance(node, Apply) and is_quantity(node):
            scope.question(node)
        else:
            raise Open

    def _predicate(self, node: Apply, truth: bool, scope: Scope) -> bool:
        question = scope.question(node)
        if question.name == "intercepts":
            follows = words.contains(question.rule, PAWN_STEP).condition(question.dimension)
            return scope.region.proves(follows) and self.shows(promotion_race(question), truth, scope)
        self.wants[Want(question, truth)] = None
        known = self._library(scope.region).enclose(question)
        return ONE in known.lows if truth else ZERO in known.highs

    def _relation(self, relation: str, left: Node, right: Node, scope: Scope) -> bool:
        if relation == "=":
            with suppress(Open):  # an equation is often easier than its two halves
                exact = [self.enclose(side, scope).formula for side in (left, right)]
                if exact[0] and exact[1] and scope.region.proves(Apply("=", (exact[0], exact[1]))):
                    return True
            return self._below(left, "<=", right, scope) and self._below(right, "<=", left, scope)
        if relation == "!=":
            if self._below(left, "<", right, scope) or self._below(right, "<", left, scope):
                return True
            values = tuple(self.enclose(side, scope).value(scope.region) for side in (left, right))
            return scope.region.proves(Apply("!=", values))
        if relation in (">", ">="):
            return self._below(right, relation.replace(">", "<"), left, scope)
        return self._below(left, relation, right, scope)

    def _below(self, left: Node, relation: str, right: Node, scope: Scope) -> bool:
        with suppress(Open):
            if self.enclose(left, scope).is_below(self.enclose(right, scope), relation, scope.region):
                return True
        if self._below_by_comparison(left, relation, right, scope):
            return True
        for side, other, above in [(left, right, True), (right, left, False)]:
            bound = plain_value(other) if is_quantity(side) else None
            strict = (relation == "<") * (-1 if above else 1)
            self.note_wants(side, above, scope, bound + strict if isinstance(bound, int) else None)
        return False

    def _below_by_comparison(self, left: Node, relation: str, right: Node, scope: Scope) -> bool:
        """Give a name to each distance on the right, finite or not, and bound those on the left by these names."""
        larger = [q for q in dict.fromkeys(self._questions(right, scope)) if q.name in _METRICAL]
        if not 0 < len(larger) <= MAX_SUPPOSED or not self._questions(left, scope):
            return False
        region, options = scope.region, []
        for number, question in enumerate(larger):
            known, name = self._library(scope.region).enclose(question), f"distance {number}"
            region = region.with_span(Span(name, ZERO, INFINITY))
            values = [Variable(name)] * (not known.is_infinite) + [INFINITY] * (not known.is_finite)
            options.append([Enclosure.exactly(value) for value in values])
        for chosen in product(*options):
            library = Library(self._ledger, self._witnesses, region, dict(zip(larger, chosen, strict=True)))
            try:
                smaller, greater = (self._enclose(side, scope, library) for side in (left, right))
            except Open:
                return False
            if not smaller.is_below(greater, relation, region):
                return False
        return True

    def _questions(self, node: Node, scope: Scope) -> list[Question]:
        if isinstance(node, Apply) and is_quantity(node):
            with suppress(Open):
                return [scope.question(node)]
        elif isinstance(node, Apply) and node.name in OPERATIONS:
            return [question for part in node.args for question in self._questions(part, scope)]
        return []

    def note_wants(self, term: Node, above: bool, scope: Scope, target: int | None = None) -> None:
        rising = not any(
            isinstance(p, Apply) and p.name in _NOT_RISING and self._questions(p, scope) for p in walk(term)
        )
        for question in self._questions(term, scope):
            for side in [above] if rising else [True, False]:
                self.wants[Want(question, side, target)] = None

    def _library(self, region: Region) -> Library:
        if region not in self._libraries:
            self._libraries[region] = Library(self._ledger, self._witnesses, region)
        return self._libraries[region]

    def enclose(self, term: Node, scope: Scope) -> Enclosure:
        """Raises Open unless the term is shown to be a number, or +inf, all over the scope."""
        return self._enclose(term, scope, self._library(scope.region))

    def _enclose(self, term: Node, scope: Scope, library: Library) -> Enclosure:
        region = library.region
        if term == INFINITY:
            return Enclosure.exactly(term)
        if scope.is_arithmetic(term):
            if not is_finite_number(term) or not region.is_defined(term):
                raise Open
            return Enclosure.exactly(term if free_variables(term) else folded(term))
        if isinstance(term, Apply) and term.name in OPERATIONS:
            return combined(term.name, [self._enclose(part, scope, library) for part in term.args], region)
        if isinstance(term, Apply) and is_quantity(term):
            if not free_variables(term.args[0]):
                return library.enclose(scope.question(term))
            _require_slider(term, scope)
            known = Enclosure.from_estimates(closed_forms(term) if not scope.cells else [], region)
            if known.lows:
                return known
        raise Open


def _require_slider(quantity: Apply, scope: Scope) -> None:
    """That it is well formed, with a variable `slider`. A closed form would cancel parts that have no value."""
    piece, *rest = quantity.args
    if not isinstance(piece, Apply) or piece.name != "slider":
        raise Open
    for count in piece.args:
        scope.require_whole(count, 1)
    scope.question(Apply(quantity.name, (Apply("slider", (ONE,)), *rest)))


def _choice(node: Node, scope: Scope) -> Apply | None:
    """An outermost `if` that arithmetic cannot take whole."""
    if not isinstance(node, Apply) or scope.is_arithmetic(node):
        return None
    return node if node.name == "if" else next(filter(None, (_choice(part, scope) for part in node.args)), None)
