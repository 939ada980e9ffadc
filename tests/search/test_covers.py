"""The search for covers ends in the right bound or in a far pair, under either solver."""

import itertools
import random

import pytest

import forging
import oracle
import prover
from chess_encodings.cnf.cover import Escape
from chess_encodings.model.pieces import Piece, rule_of
from chess_encodings.model.templates import Cover, axes_of, routes
from prover.backends import sat
from prover.backends.answers import Solution
from prover.faults import Fault
from prover.kernel.rules.distance.covers import every_dimension
from prover.kernel.step import TRUE
from prover.language import parse
from prover.search import tuning
from prover.search.distance import covers, move_multisets
from prover.search.distance.cover_search import Covered, FarPair, Question, search
from prover.search.portfolio.searcher import Searcher
from prover.search.tactic import Goal

SLIDING = [*oracle.SLIDERS, "K", "K | R~", "N | Q", "rider(1,2) | R~", "Pbar | R~"]


def after_search(engine, text, moves):
    context = Searcher("auto", trust_solver=False)
    goal = Goal(context.quantity(parse(f"{text} = 0").args[0], {}), moves)
    next(tactic for tactic in covers.TACTICS if tactic.engine == engine).run(goal, context)
    return context.bounds(goal.quantity)


def rules_of(statement, engine="auto"):
    manifest, files = forging.parts(statement, engine)
    assert manifest["verdict"] == "proved" and forging.status(manifest, files) == "accepted"
    return {step["rule"] for step in manifest["proof"]}


@pytest.mark.parametrize("piece", SLIDING)
def test_the_search_decides_as_the_oracle_does(piece):
    rng = random.Random(piece)
    for engine in ("sat", "sat", "cpsat"):
        board, moves = oracle.random_board(rng, 64), rng.randint(0, 3)
        place, cell = oracle.board_text(board), oracle.random_cell(rng, board)
        frame = place if len(board) > 1 else board[0]
        for text, truth in [
            (f"diameter({piece}, {place})", oracle.diameter(piece, board)),
            (f"eccentricity({piece}, {frame}, {oracle.cell_text(cell)})", oracle.eccentricity(piece, board, cell)),
        ]:
            bounds = after_search(engine, text, moves)
            assert bounds.low <= truth <= bounds.high and not bounds.low <= moves < bounds.high, (text, moves)
        assert after_search(engine, f"radius({piece}, {place})", moves).high >= oracle.radius(piece, board)


@pytest.mark.parametrize("name", ["Q", "BS", "Qeven", "B", "R*", "P"])
def test_the_formula_is_satisfiable_exactly_if_a_pair_escapes(name):
    rng, rule = random.Random(name), rule_of(Piece(name))
    for board in [(3, 3, 3), (4, 4), (2, 2, 2, 2), (4, 2, 2), (1, 1)]:
        axes = axes_of(rule, board, None)
        cover, formula = Cover(rule, axes), Escape(rule, axes)
        options = [(g, length) for g, automaton in enumerate(rule.automata) for length in automaton.lengths(board)] or [
            (0, 1)
        ]
        templates = list(itertools.product(options, repeat=3 if name != "Q" else 2))
        for template in rng.sample(templates, min(len(templates), 8)):
            cover.add(template)
            formula.exclude(template)
            assert isinstance(sat.solve(formula, False), Solution) == any(cover.escapes(axes))


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
def test_four_queen_moves_are_needed_from_side_18(engine):
    assert after_search(engine, "d_17^4(Q)", 3).high == 3
    assert after_search(engine, "d_18^4(Q)", 3).low == 4


def test_after_the_smaller_cube_the_far_pair_spans_an_axis():
    (far,) = prover.check("d_n^4(Q) <= 3 for n in 16..18", engine="sat").counterexample["quantities"]
    assert far["value"] == "4" and (0, 17) in zip(*far["cells"], strict=True)


@pytest.mark.parametrize(
    ("statement", "rule"),
    [
        ("d_28^9(Q) <= 4", "cover"),
        ("r_27^1000(Q) <= 3", "cover"),
        ("d_8^100(BS) <= 3", "cover"),
        ("d_n^5(Q) <= 4 for n in 29..31", "spanning_cover"),
        ("d_10^k(Q) <= 3 for k >= 1", "cover_every_dimension"),
        ("r_9^k(Q) < 3 for k >= 1", "cover_every_dimension"),
    ],
)
def test_boards_too_large_to_list(statement, rule):
    assert rule in rules_of(statement)


def test_one_search_from_the_middle_bounds_a_radius():
    manifest, _ = forging.parts("r_13^4(Q~) <= 3", "sweep")
    assert [step["rule"] for step in manifest["proof"]] == ["search", "order"]


def test_a_search_goes_on_from_earlier_templates():
    rule = rule_of(Piece("Q"))
    question = Question(rule, axes_of(rule, (13,) * 4, None), 3)
    *found, ending = search("sat", question)
    assert found
    *more, resumed = search("sat", question, ending.templates)
    assert not more and set(ending.templates) <= set(resumed.templates)


@pytest.mark.parametrize("axis", [(9, range(5)), (12, range(6)), (11, range(5, 6))])
def test_multisets_close_each_choice_of_gaps_that_some_template_closes(axis):
    rule, (side, starts) = rule_of(Piece("Q")), axis

    def closed(template):
        taken = {shift: bits for (_, _, shift), bits in routes(rule, template, axis).items()}
        pairs = itertools.product(enumerate(starts), range(side))
        return set(range(side)) - {abs(y - x) for (row, x), y in pairs if not taken.get(y - x, 0) >> row & 1}

    def choices(templates):
        return {gaps for template in templates for gaps in itertools.combinations(sorted(closed(template)), 3)}

    found = list(move_multisets.Multisets(rule, 0, axis, 2).templates_for_gaps(3, []))
    assert choices(found) == choices(itertools.product([(0, length) for length in range(1, side)], repeat=2))


@pytest.mark.parametrize(("side", "ending"), [(17, Covered), (18, FarPair)])
def test_the_search_by_multisets_ends_as_the_others_do(monkeypatch, side, ending):
    for name, value in {"first_templates": 0, "second_templates": 0, "last_pool": 0.02}.items():
        monkeypatch.setattr(tuning.CoverSearch, name, value)
    rule = rule_of(Piece("Q"))
    assert isinstance(list(search("sat", Question(rule, axes_of(rule, (side,) * 4, None), 3)))[-1], ending)


def test_facts_for_every_dimension():
    context = Searcher("auto", trust_solver=False)
    assert covers.bound_every_dimension(context, "diameter", Piece("BS"), 8, 3, 3)
    assert context.ledger.fact(parse("d_8^k(BS) <= 3 for k >= 3")) == TRUE
    for name, side, moves, first in [("BS", 8, 3, 2), ("BS", 8, 2, 3), ("Q", 11, 3, 1), ("Q~", 3, 3, 1)]:
        assert not covers.bound_every_dimension(context, "diameter", Piece(name), side, moves, first)
        assert context.ledger.fact(every_dimension("diameter", Piece(name), side, moves, first)) is None


def test_a_bound_that_fails_in_a_later_dimension_is_refuted():
    assert prover.check("d_6^k(Q) <= 2 for k >= 1", timeout=60).verdict == "refuted"


def test_a_false_cover_is_a_fault(monkeypatch):
    monkeypatch.setattr(covers, "_search", lambda *job: Covered([((0, 1), (0, 3))]))
    with pytest.raises(Fault):
        after_search("sat", "d_6^3(Q)", 2)


def test_a_false_far_pair_proves_nothing(monkeypatch):
    monkeypatch.setattr(covers, "_search", lambda *job: FarPair([(0, 1), (0, 2), (0, 3)]))
    assert after_search("sat", "d_5^3(Q)", 2).low <= 2
