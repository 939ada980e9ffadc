"""Each lemma, on small boards and with true and false witnesses: where its condition holds, so do its bounds."""

import itertools
import random

import pytest

import oracle
from chess_encodings.errors import BadInput
from prover.kernel.claim import Binder
from prover.kernel.evaluate import Evaluator
from prover.kernel.quantities import METRICAL
from prover.kernel.rules.lemmas.gaps import MEASURES
from prover.kernel.rules.lemmas.reductions import comparison
from prover.kernel.rules.lemmas.registry import LEMMAS
from prover.kernel.rules.terms import tree
from prover.kernel.step import Rejected
from prover.language import parse
from prover.search.lemmas.region import everywhere
from prover.search.portfolio.searcher import Searcher

RULES = ["K", "N", "R~", "R", "B~", "BS", "Bbar", "B", "Q~", "Qbar", "Q", "P", "leaper(1)", "leaper(2,2)", "N | K"]
BUILT = ["completed(B~)", "completed(B)", "completed(N)", "completed(P)", "P~", "promoting(Q, N)"]
BOARDS = [(1, 1), (2, 2), (3, 3), (4, 4), (7, 7), (9, 9), (2, 2, 2), (3, 3, 3), (2,) * 4, (4,), (1, 4), (2, 5)]
OFFSETS = [None, 0, 4]
WITNESSES = {
    "counting": [[measure] for measure in MEASURES],
    "axiswise": [[measure] for measure in MEASURES],
    "templates": [[[], [1]], [[1, 1], [1]], [[], []]],
    "colours": [[0, 2], [2, 2], [1, 2], [0, 3]],
    "bishops": [[0], [2], [1]],
    "completed_bishops": [[0], [2]],
    "slide": [["Q"], ["B"], ["Bbar"], ["K"]],
    "near_wall": [[0], [1], [2]],
    "off_corner": [[0], [1], [2]],
    "stranded": [[2], [3]],
    "displacement": [[[1, 2]], [[1, 1]], [[0, 2]], [[1, 2, 2]]],
    "premise": [[2, 1]],
    "room": [[3], [4]],
    "projection": [[[image], axes] for image in ("Q", "K", "N") for axes in (1, 2)],
    "blocks": [[width, moves, 1, offset] for width, moves in [(1, 1), (2, 1), (2, 2)] for offset in OFFSETS],
    "margins": [[*leap, offset] for leap in [(1, 2, 4), (1, 1, 2), (1, 2, 2), (2, 2, 4)] for offset in OFFSETS],
    "completed_metric": [["connected"], ["short"], ["slides"]],
    "detour_metric": [["short"], ["pairing"]],
}


class Exhaustive(Evaluator):
    """Takes each quantity from the kernel's sweeps and counts, or from SAT. Those use no lemma."""

    searcher, solver = Searcher("sweep", False), Searcher("sat", False)

    def measure(self, quantity):
        if quantity.name in ("diameter", "radius", "eccentricity", "distance"):
            return getattr(oracle, quantity.name)(str(quantity.piece), tuple(quantity.board), *quantity.cells)
        return self.searcher.measure(quantity)

    def at_least(self, quantity, least):
        if quantity.name == "metric":
            return oracle.metric(str(quantity.piece), tuple(quantity.board))
        if quantity.name in ("open_tour", "closed_tour"):
            return self.solver.at_least(quantity, least)
        return self.searcher.at_least(quantity, least)

    def binder(self, node: Binder, bindings):
        """A premise about every dimension is only ever used for the dimension at hand."""
        if node.kind != "for":
            return super().binder(node, bindings)
        return all(self.truth(node.body, {node.variable: k}) for k in range(1, self.dimension + 1))


def questions(kinds, pieces, rng):
    for kind, piece, board in itertools.product(kinds, pieces, BOARDS):
        cells = [oracle.cell_text(oracle.random_cell(rng, board)) for _ in range(kind.cells)]
        try:
            yield everywhere().question(parse(f"{kind.name}({', '.join([piece, oracle.board_text(board), *cells])})"))
        except (Rejected, BadInput):
            continue


def is_informative(state, question, *witness):
    """Asserts what the lemma says, if anything."""
    truth = Exhaustive()
    truth.dimension = question.dimension
    try:
        stated = state(question, *witness)
        if not truth.truth(stated.condition, {}):
            return False
        low, high = truth.value(tree(stated.low), {}), truth.value(tree(stated.high), {})
    except (Rejected, BadInput):
        return False
    assert low <= truth.value(question.node(), {}) <= high, (question.node(), witness)
    return (low, high) != (0, oracle.INF)


@pytest.mark.long
@pytest.mark.parametrize("name", LEMMAS)
def test_a_lemma_holds_and_applies(name):
    function, kinds = LEMMAS[name]
    asked = questions(kinds, RULES + BUILT, random.Random(name))
    assert sum(is_informative(function, q, *witness) for q in asked for witness in WITNESSES.get(name, [[]]))


@pytest.mark.long
def test_comparison_holds_and_applies():
    rng = random.Random(0)
    asked = list(questions(METRICAL, ["K", "Q", "R~", "P", "Pbar", "N", "completed(B)"], rng))
    assert sum(is_informative(comparison, rng.choice(asked), rng.choice(asked)) for _ in range(20_000)) > 100
