"""A tactic cannot cause a wrong verdict by writing to anything that it is handed."""

import dataclasses
import io
import operator
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import prover
from chess_encodings.model.automata import build_automaton
from chess_encodings.model.board import BOX, ENDLESS, EVERY, LINE, REGION, WRAPPED, Axis, Board
from chess_encodings.model.graph import move_graph
from chess_encodings.model.pieces import Piece, rule_of
from forging import claiming, pack, parts
from prover.kernel.arithmetic import Interval, exactly
from prover.kernel.ledger import Ledger, LedgerView
from prover.kernel.quantities import DIAMETER, DISTANCE
from prover.kernel.quantity import Quantity
from prover.kernel.rules import CHECKERS
from prover.kernel.step import Rejected, Step
from prover.search.portfolio.planner import Planner

KNIGHT, KING, BOARD, CORNER = Piece("N"), Piece("K"), Board.cube(4, 2), (0, 0)


def scribble(target, donor, depth=3):
    """Overwrite all that the target's public names lead to with the donor's."""
    for name in [name for name in dir(target) if not name.startswith("_")] if depth else ():
        with suppress(Exception):
            own, other = getattr(target, name), getattr(donor, name)
            if hasattr(own, "update"):
                own.update(other)
            elif not callable(own):
                scribble(own, other, depth - 1)
        with suppress(Exception):
            setattr(target, name, getattr(donor, name))


def store_the_kings_map(context):
    wrong = context.ledger.distances(KING, BOARD, CORNER)
    scribble(context.ledger.distances(KNIGHT, BOARD, CORNER), wrong)
    with suppress(AttributeError):
        context.ledger.maps.keep((KNIGHT, BOARD, CORNER, 0), wrong)


def answer_for_the_ledger(context):
    for holder in (context.ledger, context.trace):
        for name in ("fact", "bounds"):
            with suppress(AttributeError):
                setattr(holder, name, lambda subject: exactly(3))
    with suppress(AttributeError):
        context.trace = None
    vars(context.trace).pop("bounds", None)


@pytest.mark.parametrize("attack", [store_the_kings_map, answer_for_the_ledger])
def test_a_tactic_that_writes_gets_no_false_claim_certified(monkeypatch, attack):
    pursue = Planner.pursue

    def after_the_attack(planner, *args):
        attack(next(value for value in vars(planner).values() if hasattr(value, "ledger")))
        return pursue(planner, *args)

    monkeypatch.setattr(Planner, "pursue", after_the_attack)
    assert prover.check("eccentricity(N, 4, a1) = 3", engine="sweep").verdict == "refuted"


def test_the_view_has_no_way_to_write():
    view = Ledger(CHECKERS).view
    assert not hasattr(view, "admit")
    with pytest.raises(AttributeError):
        view.bounds = None
    found = view.distances(KNIGHT, BOARD, CORNER)
    found.counts.clear()
    with pytest.raises(dataclasses.FrozenInstanceError):
        found.reached = 0
    assert sum(view.distances(KNIGHT, BOARD, CORNER).counts.values()) == 16


@pytest.mark.parametrize(
    "cached",
    [
        lambda: rule_of(KNIGHT).automata[0].edges[0],
        lambda: move_graph(KNIGHT, BOARD).successors[0],
        lambda: move_graph(Piece("P"), BOARD).predecessors[5],
        lambda: move_graph(Piece("P"), BOARD).adjacent,
    ],
)
def test_what_the_kernel_caches_is_immutable(cached):
    with pytest.raises(TypeError):
        operator.setitem(cached(), 0, 0)


def test_a_step_cannot_change_the_formula_that_it_refutes():
    def spoil(formula, proof):
        formula.clauses[0] = ()

    class Meddling(Step):
        def refutations(self, formula, cases):
            spoil(formula, self.lrat)
            return [([], self.lrat)]

    near = Quantity(DISTANCE, KING, BOARD, (CORNER, (1, 1)))
    fields = "no_path", near, Interval(2), {"moves": 1, "width": 0}, lambda: io.BytesIO(b"9999 0 1 0\n")
    for step in (Meddling(*fields), Step(*fields, observer=spoil)):
        with pytest.raises(Rejected):
            Ledger(CHECKERS).admit(step)


def of_vectors(vectors, slides):
    letters = {step for vector in vectors for step in vector}
    return build_automaton(
        (), letters, lambda word, m: (*word, m) if len(word) < 2 else None, vectors.__contains__, slides
    )


def test_a_sliding_automaton_needs_its_longest_letter_in_every_word():
    assert of_vectors({(1, 0), (1, 2)}, slides=False).reach == 2
    assert of_vectors({(2, 1), (1, 2)}, slides=True).reach == 2
    with pytest.raises(ValueError, match="longest letter"):
        of_vectors({(1, 0), (1, 2)}, slides=True)


def test_an_automaton_has_to_accept_standing_still():
    automaton = rule_of(KING).automata[0]
    with pytest.raises(ValueError, match="words of zeros"):
        dataclasses.replace(automaton, accepting=frozenset())


OF_EACH_KIND = {
    BOX: BOARD,
    WRAPPED: Board.of([Axis(4, wraps=True)] * 2),
    REGION: Board.of_cells({(0, 0), (1, 1), (3, 2)}),
    ENDLESS: Board.of([LINE] * 2),
}
UNDECLARED = [
    (rule, kind) for rule in CHECKERS for kind in EVERY if kind not in getattr(CHECKERS[rule], "boards", [BOX])
]


@pytest.mark.parametrize(("rule", "kind"), UNDECLARED)
def test_a_rule_is_refused_on_a_board_that_it_does_not_declare(rule, kind):
    subject = Quantity(DISTANCE, KING, OF_EACH_KIND[kind], (CORNER, (1, 1)))
    with pytest.raises(Rejected, match="does not hold on such a board"):
        Ledger(CHECKERS).admit(Step(rule, subject, Interval()))


@pytest.mark.parametrize("board", ["torus(n, 2)", "wrap(C(n, 2), 1)", "C(n, 2) minus {a1}"])
def test_the_lemmas_are_refused_on_other_boards(board):
    manifest, _ = parts("diameter(K, n, 2) <= n for n >= 3")
    manifest = claiming(manifest, f"diameter(K, {board}) <= n for n >= 3")
    manifest["proof"][-1]["subject"] = {"claim": manifest["claim"]}
    assert "plain boxes" in prover.verify(pack(manifest)).reason


def test_a_fact_about_a_box_says_nothing_of_its_torus():
    ledger = Ledger({"given": lambda ledger, step: step.bounds})
    ledger.admit(Step("given", Quantity(DIAMETER, KING, BOARD), exactly(3)))
    wrapped = Quantity(DIAMETER, KING, Board.of([Axis(4, wraps=True), Axis(4)]))
    assert ledger.view.bounds(wrapped) == LedgerView().bounds(wrapped) == Interval()
    assert ledger.view.bounds(Quantity(DIAMETER, KING, Board.of(BOARD.axes))) == exactly(3)


def test_only_the_rules_that_a_certificate_names_are_loaded():
    path = Path(__file__).parents[1] / "certificates" / "tour.zip"
    program = f"import sys, prover.kernel.__main__ as k; k.check_file({str(path)!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in loaded if name.startswith("prover.kernel.rules.")] == ["prover.kernel.rules.tours"]
