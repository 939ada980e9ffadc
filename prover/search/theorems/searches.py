"""Which searches may give a bound on a term, the quickest first."""

from collections.abc import Iterator
from itertools import product

from prover.kernel import quantities as kinds
from prover.kernel.claim import Apply, Node
from prover.kernel.quantities import KINDS
from prover.kernel.query import is_over_sets
from prover.kernel.rules.theorems.lines import COLOURED, DOMINATING
from prover.search import tuning
from prover.search.tactic import ProofContext
from prover.search.theorems import distances, joining, lines, periodic, sequences
from prover.search.theorems.requests import BOTH, Citation, Lack, Search, cite

# The theorems that need no search, by the name of the term that they are about, with the witnesses to try.
_PLAIN: dict[str, list[tuple[str, list[object]]]] = {
    "size": [("ball", [])],
    **{kind.name: [("near_pairs", [])] for kind in (kinds.PAIRS_AT, kinds.WIENER, kinds.MEAN_DISTANCE)},
    kinds.CLOSED_TOUR.name: [("odd_board", [])],
    kinds.DISTANCE.name: [("one_move", []), ("up_to_two", [False]), ("up_to_two", [True])],
}


def _plain(context: ProofContext, term: Node) -> Iterator[Citation]:
    return (Citation(theorem, term, witness, BOTH) for theorem, witness in _PLAIN.get(getattr(term, "name", ""), []))


def _by_names(context: ProofContext, lack: Lack) -> Iterator[Citation]:
    """For a comparison with other distances, once those have names."""
    yield from (cite("reversal", lack), cite("triangle", lack, 0), cite("triangle", lack, 1))


def _periodic(lack: Lack, needs_a_set: bool) -> Iterator[Search]:
    kind = KINDS.get(getattr(lack.term, "name", ""))
    for margin, period in product((0, tuning.Theorems.margin), range(1, tuning.Theorems.longest_period + 1)):
        if needs_a_set:
            yield periodic.stretching, (lack, period, margin)
        elif kind is kinds.INDEPENDENCE and not margin:
            yield periodic.tiling, (lack, period)
        elif kind in DOMINATING:
            yield periodic.packing, (lack, period, margin, 1)
    if kind in DOMINATING and not needs_a_set:
        yield periodic.packing, (lack, 1, tuning.Theorems.margin, tuning.Theorems.packed_weight)


def searches(lack: Lack, claim: Node | None) -> Iterator[Search]:
    term, kind = lack.term, KINDS.get(getattr(lack.term, "name", ""))
    yield _plain, (term,)
    if kind is kinds.DISTANCE:
        if lack.upper and not lack.goal:
            yield _by_names, (lack,)
        yield from ((find, (lack,)) for find in (distances.runs, distances.normal_words, distances.potential))
        return
    if kind is kinds.COMPONENTS:
        yield joining.seeds, (lack,)
    if kind in kinds.TOURS and not lack.upper:
        yield joining.splicing, (lack,)
    is_least = kind in DOMINATING or getattr(term, "kind", "") == "min"
    needs_a_set = lack.upper == is_least
    if kind in (kinds.INDEPENDENCE, *DOMINATING, *COLOURED) or is_over_sets(term):
        if needs_a_set and claim is not None:
            yield lines.users_sets, (lack, claim)
        finders = [lines.segments, lines.latin_cube] if needs_a_set else [lines.labels, lines.grids, lines.missed_line]
        yield from ((find, (lack,)) for find in finders)
    if isinstance(term, Apply) or is_over_sets(term):
        yield sequences.formula_for, (lack._replace(upper=True, goal=None),)
    if kind not in COLOURED and (is_over_sets(term) or (kind and kind.definition)):
        yield from _periodic(lack, needs_a_set)
    yield from ((lines.smaller_box, (lack, side)) for side in (2, 4, 8) if not lack.upper)
