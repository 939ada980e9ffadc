"""The reduction shows what follows from the lemmas, and nothing that is false or has no value."""

import itertools
import random

import pytest

import oracle
import prover
from prover.kernel.claim import Binder
from prover.kernel.ledger import LedgerView
from prover.kernel.rules.lemmas.base_cases import Prefix
from prover.kernel.trees import value_of
from prover.language import parse
from prover.search import tuning
from prover.search.lemmas import claims
from prover.search.lemmas.collector import Collector
from prover.search.lemmas.reduction import Reduction
from prover.search.lemmas.region import everywhere
from prover.search.portfolio.searcher import Searcher

CELLS = "x in C(n,k), y in C(n,k)"


def shows(claim):
    """With no witness and no fact. What is found is also given to the kernel."""
    node, context = parse(claim) if isinstance(claim, str) else claim, Searcher("auto", False)
    if not Reduction(LedgerView(), []).shows(node, everywhere()):
        return False
    assert claims.prove(node, context, Collector(context), Prefix.of(node).lows)
    return True


@pytest.mark.long(keep=5)
@pytest.mark.parametrize(
    "claim",
    [
        "d_n^k(K) = n - 1 and r_n^k(K) = ceil((n-1)/2) for n >= 1, k >= 1",
        "k >= d_n^k(R~) >= d_n^k(Q~) >= d_n^k(Q) for n >= 2, k >= 2",
        "r_n^k(N) <= d_n^k(N) <= 2 r_n^k(N) for n >= 1, k >= 1",
        "k - d_n^k(Q) >= 0 for n >= 1, k >= 1",
        "d_n^k(R~) = (if n = 1 then 0 else k) for n >= 1, k >= 1",
        "d_n^k(B~) < inf iff n = 1 for n >= 1, k >= 2",
        "d_n^k(completed(B)) = 2^k and metric(completed(B~), n, k) for n >= 2, k >= 2",
        "diameter(K, n x m) = max(n, m) - 1 for n >= 1, m >= 1",
        "d_n^k(Q) = k for k >= 2, n >= 3^(k(k-1))",
        "d_n^k(Q) = k for k >= 2, n >= 3^((k-1)k)",
        "d_n^k(Q) = k for k >= 2, n >= 3^(k^2)",
        "d_n^k(Q) = k for k >= 2, n >= 1 where n > 3^(k^2)",
        "d_n^k(Q~) <= (k + n - 1)/2 for n >= 1, k >= 1",
        "eccentricity(R, 3, diag(1, k)) = 2 for k >= 2",
        "metric(completed(Bbar), n, k) for n >= 1, k >= 1",
        "metric(P~, 1, k) and metric(P~, 3, k) for k >= 2",
        "distance(promoting(Q), n, x, x) = 0 for n >= 1, k >= 2, x in C(n,k)",
        f"distance(K, n, x, y) = max(abs(x[i] - y[i]) for i in 1..k) for n >= 1, k >= 1, {CELLS}",
        f"distance(R~, n, x, y) = count(x[j] != y[j] for j in 1..k) for n >= 1, k >= 1, {CELLS}",
        "reach(B, n, x, 1) union reach(R, n, x, 1) = reach(Q, n, x, 1) for n >= 1, k >= 2, x in C(n,k)",
        "reach(B, n, x, 1) intersect reach(R, n, x, 1) = {x} for n >= 1, k >= 2, x in C(n,k)",
        "intercepts(K, n, x, p) iff (x[2] >= p[2] and abs(x[1] - p[1]) < n - p[2]) for n >= 2, x, p in C(n,2)",
    ],
)
def test_true_claims_follow(claim):
    assert shows(claim)


@pytest.mark.long(keep=5)
@pytest.mark.parametrize(
    "claim",
    [
        "d_n^k(R~) = k for n >= 1, k >= 1",
        "d_n^k(Q) >= d_n^k(R~) for n >= 2, k >= 2",
        "d_n^k(Q) = k for k >= 2, n >= 2^(k-1)",
        "d_n^k(R*) <= d_n^k(R~) for n >= 2, k >= 1",
        "d_n^k(N) < d_n^k(N) + 1 for n >= 2, k >= 2",
        "diameter(Pbar, 1 x n) <= 2 radius(Pbar, 1 x n) for n >= 2",
        "d_n^k(Bbar) = inf for n >= 2, k >= 1",
        "not d_n^k(Q) < k for n >= 2, k >= 2",
        "-d_n^k(Q) <= -k for n >= 2, k >= 2",
        "(3 - n) * d_n^k(Q) <= (3 - n) * k for n >= 2, k >= 2",
        "k/d_n^k(Q) <= 1 for n >= 2, k >= 2",
        "d_n^k(Q) mod 2 = k mod 2 for n >= 2, k >= 2",
        "d_n^k(Q) = k implies n > 2 for n >= 1, k >= 1",
        "d_n^k(K) < 10^9 for n >= 1, k >= 1",
        "d_n^k(Q~) <= (k + n - 2)/2 for n >= 2, k >= 2",
        "eccentricity(R, 3, diag(1, k)) <= 2 for k >= 1",
        "metric(completed(Bbar), 2 x n) for n >= 2",
        "metric(completed(leaper(1,1)), n, 2) for n >= 2",
        f"distance(P~, n, x, y) = 0 for n >= 2, k >= 2, {CELLS}",
        f"eccentricity(N, n, x) <= eccentricity(N, n, y) for n >= 4, k >= 2, {CELLS}",
        f"distance(P, n, x, y) <= distance(P, n, y, x) for n >= 2, k >= 2, {CELLS}",
        f"distance(K, n, x, y) = sum(abs(x[i] - y[i]) for i in 1..k) for n >= 1, k >= 1, {CELLS}",
        f"reach(N, n, x, 1) subset reach(N, n, y, 1) for n >= 4, k >= 2, {CELLS}",
        "reach(N, n, x, 2) union reach(K, n, x, 2) = reach(N | K, n, x, 2) for n >= 1, k >= 2, x in C(n,k)",
        "reach(N, n, x, 1) intersect reach(rider(1,2), n, x, 1) = {x} for n >= 1, k >= 2, x in C(n,k)",
        "intercepts(K, n, x, p) iff distance(K, n, x, p) < n - p[2] for n >= 2, x, p in C(n,2)",
    ],
)
def test_false_claims_do_not(claim):
    assert not shows(claim)


@pytest.mark.parametrize(
    "claim",
    [
        "d_n^k(K) >= 0 for n >= 0, k >= 1",
        "d_n^k(K) >= 0 for n >= 1, k >= 0",
        "diameter(K, n/2, 2) >= 0 for n >= 2",
        "d_n^k(queen) <= k for n >= 2, k >= 2",
        "d_n^k(P~) >= 0 for n >= 2, k >= 1",
        "eccentricity(K, n, (0, 5)) >= 0 for n >= 5",
        "distance(K, n, diag(0,k), (0,0)) >= 0 for n >= 2, k >= 2",
        "d_n^k(N) - d_n^k(N) = 0 for n >= 2, k >= 2",
        "(n - 2) * d_n^k(N) >= 0 for n >= 2, k >= 2",
        "d_n^k(K) + 0/(n - 900) >= 0 for n >= 2, k >= 2",
        "d_n^k(B) - d_n^k(B) = 1 or n > 0 for n >= 2, k >= 2",
        "1/(n - 900) = 7 or d_n^k(K) >= 0 for n >= 2, k >= 2",
    ],
)
def test_claims_with_a_case_that_has_no_value_do_not(claim):
    assert not shows(claim)


def test_a_variable_bound_twice_is_not_taken_for_one():
    outer = parse("distance(K, n, x, (0,0)) = 0 for n >= 2, x in C(n,2) where x[1] + x[2] = 0")
    assert shows(outer)
    cells = outer.body
    inner = Binder("for", "x", cells.domain, None, cells.body)
    assert not shows(Binder("for", "n", outer.domain, None, Binder("for", "x", cells.domain, cells.where, inner)))


def test_base_cases_and_the_general_case_make_up_the_ranges():
    prefix = Prefix.of(parse("10a + b > 0 for a in 1..4, b in 2..5"))

    def points(claim, bindings):
        if not isinstance(claim, Binder):
            return [value_of(claim.args[0], bindings)]
        span = value_of(claim.domain)
        cases = ({**bindings, claim.variable: x} for x in range(span.low, span.high + 1))
        return [point for case in cases for point in points(claim.body, case)]

    for starts in itertools.product(range(1, 6), range(2, 7)):
        parts = [*prefix.base_cases(starts), prefix.starting(starts)]
        assert sorted(p for part in parts for p in points(part, {})) == points(prefix.starting(prefix.lows), {})


@pytest.mark.long
def test_no_perturbed_bound_is_shown_if_brute_force_refutes_it():
    rng, shown, refuted = random.Random(4), 0, 0
    models = [
        ("K", "diameter", "{0}n - {1}", (1, 1)),
        ("K", "radius", "floor((n + {0})/{1})", (0, 2)),
        ("R~", "radius", "{0}k + {1}", (1, 0)),
        ("Q~", "diameter", "ceil((k + {0})/{1})", (0, 2)),
        ("N", "diameter", "floor((k(n - 1) + {0})/{1})", (4, 3)),
        ("N", "radius", "ceil(k(n - {0})/{1})", (1, 6)),
        ("leaper(1)", "diameter", "k(n - {0}) + {1}", (1, 0)),
        ("completed(B~)", "radius", "{0}^k + {1}", (2, 0)),
    ]
    for _ in range(50):
        piece, name, template, numbers = rng.choice(models)
        bound = template.format(*(f"({x + rng.choice([-1, 0, 0, 1])})" for x in numbers))
        relation, n0, k0 = rng.choice(["=", "<=", ">=", ">=", "<", ">", "!="]), rng.randint(1, 4), rng.randint(1, 2)
        cubes = [(n, k) for n, k in [*itertools.product(range(1, 7), (1, 2)), (2, 3), (3, 3)] if n >= n0 and k >= k0]
        values = [(getattr(oracle, name)(piece, (n,) * k), n, k) for n, k in cubes]
        holds = all(
            value_of(parse(f"{v} {relation} {bound}", dict.fromkeys("nk", "number")), {"n": n, "k": k})
            for v, n, k in values
        )
        claim = f"{name}({piece}, n, k) {relation} {bound} for n >= {n0}, k >= {k0}"
        follows = shows(claim)
        assert holds or not follows, claim
        shown, refuted = shown + follows, refuted + (not holds)
    assert shown >= 5 and refuted >= 18


def test_a_generous_time_limit_lengthens_the_search_for_a_witness():
    statement = "d_n^4(Q) >= 4 for n >= 1000"
    with tuning.override(tuning.Lemmas, witness_time=0):
        assert prover.check(statement, timeout=600).evidence == "certified"
