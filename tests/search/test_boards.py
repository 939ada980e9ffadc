"""Wrapped, holed and endless boards, and pieces by their vectors, past the reach of the oracle."""

import pytest
from pysat.formula import CNF
from pysat.solvers import Cadical195

import prover

GOLD = "moves((0,1), (1,1), (-1,1), (1,0), (-1,0), (0,-1))"


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("distance(N, lattice(2), (0,0), (10^12, -5))", 5 * 10**11 + 1),
        ("distance(N, box(inf, inf), (0,0), (1,1))", 4),
        ("distance(N, lattice(2), (0,0), (1,1))", 2),
        ("distance(camel, lattice(2), (0,0), (10^9, 1))", "inf"),
        ("distance(camel, torus(1000, 2), (0,0), (1,0))", "inf"),
        ("distance(Q, box(4, inf), (0,0), (3, 10^9))", 2),
        ("size(reach(N, lattice(2), (0,0), 3))", 109),
        ("diameter(N, torus(1000, 2))", 334),
        ("diameter(K, torus(10^9, 2))", 5 * 10**8),
        ("power(nightrider, torus(5, 2), (0,0))", 8),
        (f"diameter({GOLD}, 10^5, 2)", 199_998),
    ],
)
def test_values(expression, value):
    assert prover.value(expression, timeout=60).value == str(value)


def test_the_lemmas_take_the_new_pieces():
    assert prover.check("d_n^2(X) = n - 1 for X in {K, limited(queen, 1)}, n >= 1", timeout=60)
    assert prover.check(f"d_n^2({GOLD}) <= 2n - 2 for n >= 1", timeout=60)


@pytest.mark.parametrize(
    "statement",
    [
        "diameter(N, torus(5, 2)) >= 3",
        "diameter(N, C(4, 2) minus {b2}) >= 6",
        "distance(N, lattice(2), (0,0), (2,2)) <= 3",
        "distance(N, lattice(2), (0,0), (2,2)) <= 4",
    ],
)
def test_exported_formulas_say_what_check_does(statement):
    exported = prover.encode(statement)
    with Cadical195(bootstrap_with=CNF(from_string=exported).clauses) as solver:
        assert (solver.solve() == ("iff the statement is true" in exported)) == bool(prover.check(statement))


def test_a_picture_leaves_the_holes_blank():
    assert "\n1  1*    2\n" in prover.show("eccentricity(K, C(3, 2) minus {b2}, a1)").text()
