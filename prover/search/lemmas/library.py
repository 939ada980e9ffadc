"""All that the lemmas, the witnesses and the ledger together say of a question, all over one region."""

from collections.abc import Iterator, Mapping, Sequence

from chess_encodings.clock import tick
from prover.kernel.claim import literal
from prover.kernel.ledger import LedgerView
from prover.kernel.quantities import METRICAL
from prover.kernel.trees import plain_value
from prover.search.counts import closed_forms
from prover.search.estimate import Estimate
from prover.search.lemmas import built, norms, words
from prover.search.lemmas.enclosure import Enclosure
from prover.search.lemmas.question import Question
from prover.search.lemmas.region import Region
from prover.search.lemmas.terms import INFINITY, ONE, ZERO, formula
from prover.search.lemmas.witnesses import EXTREMES, Witness

_METRICAL = [kind.name for kind in METRICAL]
TRUE, FALSE, EITHER = Enclosure.exactly(ONE), Enclosure.exactly(ZERO), Enclosure((ZERO,), (ONE,))


class Library:
    """Questions are well formed all over the region, and witnesses have been checked.

    `supposed` names the values of some distances, so that others can be bounded in terms of them.
    """

    def __init__(
        self,
        ledger: LedgerView,
        witnesses: Sequence[Witness],
        region: Region,
        supposed: Mapping[Question, Enclosure] | None = None,
    ) -> None:
        self.region = region
        self._ledger, self._witnesses, self._supposed = ledger, witnesses, supposed or {}
        self._own: dict[Question, Enclosure] = {}

    def enclose(self, question: Question) -> Enclosure:
        known = self._alone(question)
        if question.name in _METRICAL and not self._is_settled(question):
            known &= self._by_order(question)
        return known

    def _is_settled(self, question: Question) -> bool:
        return question.quantity is not None and self._ledger.bounds(question.quantity).is_point

    def _alone(self, question: Question) -> Enclosure:
        if question not in self._own:
            tick()
            quantity = question.quantity
            known = Enclosure.between(self._ledger.bounds(quantity)) if quantity else Enclosure((ZERO,))
            if not self._is_settled(question):
                known &= self._by_lemmas(question)
            self._own[question] = known & self._supposed.get(question, known)
        return self._own[question]

    def _by_lemmas(self, question: Question) -> Enclosure:
        if question.name not in _METRICAL:
            return self._by_formula(question) & self._by_extremes(question)
        if not question.has_rule:
            return built.enclose(question, self)
        known = Enclosure.from_estimates(self._estimates(question), self.region)
        return Enclosure.of(*(map(self.region.simplified, bounds) for bounds in (known.lows, known.highs)))

    def _estimates(self, question: Question) -> Iterator[Estimate]:
        yield from norms.estimates(question, self.region)
        for witness in self._witnesses:
            if witness.piece == question.piece and question.side is not None:
                if question.name in EXTREMES:
                    yield from witness.estimates(question.name, question.side, question.dimension, self)
                elif question.name == "distance":
                    yield from witness.between(question, self._ledger)
        for other, value in self._supposed.items():
            if other.has_rule and (factor := _factor(question, other)):
                faster = words.contains(question.rule, other.rule).condition(question.dimension)
                yield from (Estimate("Order", faster, None, formula("c * x", c=factor, x=x)) for x in value.highs)

    def _by_order(self, question: Question) -> Enclosure:
        """The radius is at most each eccentricity, and the diameter is at least everything."""
        diameter = self._alone(question.sibling("diameter"))
        if question.name == "distance":
            return Enclosure((), diameter.highs) & norms.by_parity(question, diameter.highs, self.region)
        known = Enclosure.of(self._alone(question.sibling("radius")).lows, diameter.highs)
        if diameter.is_infinite and question.has_rule and question.rule.sign_symmetric:
            return diameter
        return known

    def _by_formula(self, question: Question) -> Enclosure:
        known = Enclosure.from_estimates(closed_forms(question.node()), self.region)
        if question.quantity is None:
            return known
        values = ([x for x in map(plain_value, bounds) if x is not None] for bounds in (known.lows, known.highs))
        return Enclosure.of(*(map(literal, bounds) for bounds in values))

    def _by_extremes(self, question: Question) -> Enclosure:
        """What the least and greatest power say of one cell's, and the diameter of all pairs."""
        if question.name == "power":
            least, most = (self.enclose(question.sibling(name)) for name in ("min_power", "max_power"))
            return Enclosure(least.lows, most.highs)
        if question.name not in ("metric", "components", "mean_distance", "wiener", "open_tour", "closed_tour"):
            return Enclosure()
        diameter = self.enclose(question.sibling("diameter"))
        match question.name:
            case "metric" if diameter.is_infinite:
                return FALSE
            case "metric" if ZERO in diameter.highs:
                return TRUE
            case "metric" if not question.has_rule:
                return TRUE if built.is_metric(question, self) else EITHER
            case "metric":
                return TRUE if diameter.is_finite and question.rule.sign_symmetric else EITHER
            case "open_tour" | "closed_tour":
                return FALSE if diameter.is_infinite and question.rule.sign_symmetric else EITHER
            case "components" if diameter.is_finite:
                return TRUE
            case "components":
                two = (
                    [literal(2)] if any(self.region.proves(norms.joins_colour(question, j)) for j in (None, 2)) else []
                )
                return Enclosure.of([literal(2 if diameter.is_infinite else 1)], two)
        if diameter.is_infinite:
            return Enclosure.exactly(INFINITY)
        if question.name != "mean_distance":
            return Enclosure()
        averages = Enclosure.from_estimates(norms.means(question) if question.has_rule else (), self.region)
        return averages & Enclosure((), diameter.highs)


def _factor(question: Question, other: Question) -> int | None:
    """A c such that, for one piece, the question's value is at most c times the other's."""
    if question.sibling("diameter").axes != other.sibling("diameter").axes:
        return None
    if other.name == "diameter" or question.for_piece(other.piece) == other:
        return 1
    if other.name == "eccentricity" and (question.name == "radius" or question.rest[:1] == other.rest):
        return 1
    return 2 if other.name != "distance" and other.rule.sign_symmetric else None
