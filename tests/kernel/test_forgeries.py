"""Each forgery offers a proof for a statement that is false."""

import itertools

import pytest

from forging import claiming, parts, status
from prover.kernel.codec import decode_piece, encode_node, encode_subject
from prover.kernel.quantities import KINDS
from prover.kernel.quantity import Quantity
from prover.language import parse


def subject(name, piece, board, *cells):
    piece = decode_piece(encode_node(parse(f"radius({piece}, 2, 2)").args[0]))
    return encode_subject(Quantity(KINDS[name], piece, board, cells))


def step(rule, about, low, high, **data):
    return {"rule": rule, "subject": about, "bounds": [str(low), str(high)], "data": data}


def offered(statement, *steps):
    return status(claiming({"proof": list(steps)}, statement))


@pytest.mark.parametrize("engine", ["sweep", "sat", "cpsat"])
def test_a_swapped_claim_or_verdict(engine):
    manifest, files = parts("r_8^3(Q~) >= 3", engine)
    assert status(manifest, files) == "accepted"
    assert status({**manifest, "verdict": "refuted"}, files) == "rejected"
    assert status({**manifest, "statement": "r_8^3(Q) >= 3"}, files) == "rejected"
    for false in ("r_8^3(Q) >= 3", "r_7^3(Q~) >= 3", "r_8^3(Q~) >= 4"):
        assert status(claiming(manifest, false), files) == "rejected"


@pytest.mark.parametrize("engine", ["sweep", "sat"])
def test_a_bound_off_by_one(engine):
    manifest, files = parts("r_8^3(Q~) >= 3", engine)
    manifest["proof"][-1]["bounds"] = ["4", "inf"]
    assert status(claiming(manifest, "r_8^3(Q~) >= 4"), files) == "rejected"


def test_a_refutation_of_another_formula_or_cut_off():
    manifest, files = parts("d_4^2(N) <= 5", "sat")
    assert files and status(manifest, files) == "accepted"
    assert status(manifest, {name: text[: len(text) // 2] for name, text in files.items()}) == "rejected"
    assert status(manifest, dict.fromkeys(files, b"")) == status(manifest, {}) == "rejected"
    manifest["proof"][-1]["bounds"][1], manifest["proof"][-1]["data"]["moves"] = "4", 4
    assert status(claiming(manifest, "d_4^2(N) <= 4"), files) == "rejected"


def test_paths():
    def walk(target, bound, *moves):
        about = subject("distance", "N", (4, 4), (0, 0), target)
        moves = [[times, list(enumerate(vector))] for times, vector in moves]
        return offered(f"distance(N, 4, (0,0), {target}) <= {bound}", step("path", about, 0, bound, moves=moves))

    assert walk((3, 3), 2, (1, (1, 2)), (1, (2, 1))) == "accepted"
    assert walk((1, 1), 1, (1, (1, 1))) == "rejected"  # not a knight's move
    assert walk((1, 1), 2, (1, (2, -1)), (1, (-1, 2))) == "rejected"  # off the board
    assert walk((1, 1), 1, (1, (1, 2))) == "rejected"  # ends elsewhere
    assert walk((3, 3), 0, (1, (1, 2)), (-1, (-2, -1))) == "rejected"  # a move made -1 times


def test_a_symmetry_that_the_rule_lacks():
    descending = [(a, b, c) for a in range(2) for b in range(a + 1) for c in range(b + 1)]
    forged = step("landmarks", subject("radius", "P | N", (3, 3, 3)), "inf", "inf", sources=descending)
    assert offered("r_3^3(P | N) = inf", forged) == "rejected"
    sources = [cell[::-1] for cell in itertools.combinations_with_replacement(range(3), 5)]
    assert (
        offered("d_5^5(R) <= 3", step("landmarks", subject("diameter", "R", (5,) * 5), 0, 3, sources=sources))
        == "rejected"
    )


def test_the_triangle_inequality_is_not_used_one_way():
    top = step("search", subject("depth", "Pbar", (1, 3), (0, 0)), 1, 1)
    twice = step(
        "order", subject("diameter", "Pbar", (1, 3)), 0, 2, other=subject("eccentricity", "Pbar", (1, 3), (0, 0))
    )
    assert offered("eccentricity(Pbar, 1x3, (0,0)) = 1", top) == "accepted"
    assert offered("diameter(Pbar, 1x3) <= 2", top, twice) == "rejected"
    sweep = step("landmarks", subject("diameter", "Pbar", (1, 3)), 0, 2, sources=[(0, 0)])
    assert offered("diameter(Pbar, 1x3) <= 2", sweep) == "rejected"


def test_inclusion_runs_one_way():
    manifest, _ = parts("d_4^3(Q) = 2", "sweep")
    borrowed = step("inclusion", subject("diameter", "R~", (4, 4, 4)), 0, 2, piece=["Q"])
    assert offered("d_4^3(R~) <= 2", *manifest["proof"], borrowed) == "rejected"
    assert offered("d_4^3(R~) >= 2", *manifest["proof"], {**borrowed, "bounds": ["2", "inf"]}) == "accepted"


def test_a_set_that_a_move_leaves():
    about = subject("distance", "N", (4, 4), (0, 0), (1, 1))
    forged = step("enclosure", about, "inf", "inf", cells=[(0, 0), (1, 2), (2, 1)])
    assert offered("distance(N, 4, a1, b2) = inf", forged) == "rejected"


def test_a_case_left_out_or_outside_the_range():
    manifest, _ = parts("d_n^3(Q) = 2 for n in 3..5")
    assert status(claiming(manifest, "d_n^3(Q) = 2 for n in 3..6")) == "rejected"
    assert status(claiming(manifest, "d_n^3(Q) = 2 for n >= 3")) == "rejected"
    for statement, value in [
        ("exists n >= 1: n = 0", 0),
        ("exists n >= 1: 2n = 3", ["/", 3, 2]),
        ("exists n >= 1 where n > 9: n = 1", 1),
    ]:
        assert (
            offered(statement, step("case", {"claim": encode_node(parse(statement))}, 1, 1, value=value)) == "rejected"
        )
    later = step("case", {"claim": encode_node(parse("least n >= 1: n > 3"))}, 5, 5, value=5)
    assert offered("(least n >= 1: n > 3) = 5", later) == "rejected"


def test_a_bound_that_allows_infinity_decides_no_arithmetic():
    for statement in ("0 * d_3^2(N) = 0", "d_3^2(N) - d_3^2(N) <= inf", "d_3^2(N) < inf", "1 / d_1^2(N) >= 0"):
        assert offered(statement) == "rejected"


def test_a_solvers_word_is_not_a_step():
    assert offered("d_8^2(N) = 5", step("reported", subject("diameter", "N", (8, 8)), 5, 5, engine="sat")) == "rejected"
