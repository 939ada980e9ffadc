from fractions import Fraction
from math import inf

import pytest

from prover.kernel.rules.arithmetic import proved_value, require_proved
from prover.language import parse
from prover.search.arithmetic.decide import Decision, decide, prove, prove_value, value

SQUARE = "for n >= 1, a in 0..n-1, b in 0..n-1, p in 0..n-1, q in 0..n-1"
CHASE = "(exists t in 0..n-1-b: max(abs(a-p), abs(b+t-q)) <= t)"


@pytest.mark.long(keep=10)
@pytest.mark.parametrize(
    "claim",
    [
        "binomial(floor((n-1)/2) + 3, 3) = (2n^3 + 15n^2 + 31n + 15 + 3(-1)^(n+1) * (n^2 + 5n + 5))/96 for n >= 1",
        "(2 * (n mod 4)) mod 6 = 4 for n >= 0 where n mod 4 = 2",
        "floor(floor(n/1000)/1000) = floor(n/10^6) for n >= -5",
        "floor(n/997) + floor((n+1)/1009) <= floor(n/500) + 1 for n >= 0",
        "ceil(k * ceil((n-1)/2)/3) >= ceil(k(n-1)/6) for n >= 4, k >= 2",
        "n mod k < k for n >= 0, k >= 1",
        "product(n+i for i in 0..k-1)/k! = binomial(n+k-1, k) = sum(binomial(j+k-2, k-1) for j in 1..n) "
        "for k >= 2, n >= 1",
        "2^n mod 7 != 3 for n >= 0",
        "2^n > n^50 for n >= 500",
        "2^n > n for n >= 10^15",
        "2 * 4^N/8^N = 2^(1-N) for N >= -3",
        "factorial(n) > n^5 for n >= 8",
        "(3 - 2/n)^k = (3n-2)^k/n^k for n >= 1, k >= 1",
        "(n+1)^k >= n^k + k for n >= 1, k >= 1",
        "a^2 + b^2 + c^2 >= a*b + b*c + a*c for a >= -3, b >= 0, c >= 0",
        "binomial(n+1, k+1) = binomial(n, k) + binomial(n, k+1) for n >= 0, k >= 0",
        "binomial(n, k) <= 2^n for n >= 0, k >= 0",
        "sum(binomial(i+k-2, k-1) for i in 1..n) = binomial(n+k-1, k) for n >= 1, k >= 1",
        "product(n+i for i in 0..k-1)/factorial(k) = binomial(n+k-1, k) for n >= 1, k >= 1",
        "sum(binomial(N,k) * sum(r^k for r in 1..7)/4^k for k in 2..N) = sum(r^N for r in 5..11)/4^N-7-7N for N >= 2",
        "sum(r * binomial(k,r) * (n-1)^r for r in 0..k)/n^k = k(n-1)/n for n >= 1, k >= 1",
        "sum(abs(a-b) for a in 0..n-1, b in 0..n-1) = (n^3 - n)/3 for n >= 1",
        "sum(floor(r/2) for r in 0..n) = floor(n^2/4) for n >= 0",
        "sum(1/r^2 for r in 1..n) <= 2 - 1/n for n >= 1",
        "sum(r^k for r in 1..n) = sum((n+1-r)^k for r in 1..n) for n >= 0, k >= 0",
        f"{CHASE} iff max(abs(a-p), n-1-q) <= n-1-b {SQUARE}",
        "(exists a >= 0, b >= 0: n = 3a + 5b) for n >= 8",
        "(exists m >= 1: 2^m > n) for n >= 1",
        "min(max(x, n-1-x) for x in 0..n-1) = ceil((n-1)/2) for n >= 1",
        "(least m >= 0: 3m >= n) = ceil(n/3) for n >= 0",
        "min(n, inf) = n and n/inf = 0 and (-inf)^(2n+1) < n for n >= 1",
        "n^2 mod 4 in {0, 1} and n in 0..inf for n >= 0",
        "n = 7 or 1/(n-7) != 0 for n >= 1",
        "n >= 3^(k(k-1)) and n >= 3^((k-1)k) and n >= 2 for k >= 2, n >= 3^(k^2)",
        "2^(2000n) > n for n >= 0",
        "2^n * (10^15 - n) > n for n in 1..10^15-1",
        "(n-5000)^2 * (n-90000)^2 >= 0 and n^3 - 10^9 * n^2 + 7 != 0 for n >= 0",
        "sum(binomial(n,r) * (2k)^r * (k+1)^(n-r) for r in 0..n) = (3k+1)^n for n >= 0, k >= 1",
        "sum(1 for r in 0..n where r = k) <= 1 for n >= 0, k >= 0",
        "((exists y >= 0: 2y = x or 2y + 1 = x) for x in 0..n) iff n >= 0 for n >= 0",
        "n + limit(1/k as k -> inf) >= (least m >= 1: m^2 > 50) for n >= 8",
    ],
)
def test_proves(claim):
    assert decide(parse(claim)) == Decision(True)
    require_proved(parse(claim), prove(parse(claim)))


@pytest.mark.long(keep=3)
@pytest.mark.parametrize(
    ("claim", "case"),
    [
        ("floor(n/1000) = 0 for n >= 1", {"n": 1000}),
        ("n^2 < 10^30 for n >= 1", {"n": 10**15}),
        ("2^n < n^50 for n >= 2", {"n": 439}),
        ("2^n * (10^15 - n) > n for n >= 1", {"n": 10**15}),
        ("factorial(n) < 100^n for n >= 1", {"n": 269}),
        ("sum(floor(i/30) for i in 1..n) = 0 for n >= 1", {"n": 30}),
        ("n mod 1009 != 1008 or n mod 1013 != 1012 for n >= 0", {"n": 1009 * 1013 - 1}),
        ("n * k < 10^12 for n >= 1, k >= 1", {"n": 1, "k": 10**12}),
        ("min(n, k)^2 <= 10^6 for n >= 1, k >= 1", {"n": 1001, "k": 1001}),
        ("(exists a >= 0, b >= 0: n = 3a + 5b) for n >= 5", {"n": 7}),
        ("1/(1000 - n) < 1/2 for n >= 1", {"n": 998}),
        (f"{CHASE} iff max(abs(a-p), abs(b-q)) <= n-1-b {SQUARE}", {"n": 3, "a": 0, "b": 1, "p": 0, "q": 0}),
    ],
)
def test_gives_the_first_counterexample(claim, case):
    assert decide(parse(claim)) == Decision(False, case, True)
    assert proved_value(parse(claim), prove_value(parse(claim), 0, case)) == 0
    assert prove(parse(claim)) is None


def test_exists():
    assert decide(parse("exists n >= 1: n^2 > 10^12")) == Decision(True, first=True, witness={"n": 10**6 + 1})
    assert decide(parse("exists n >= 1: n^2 = 2 * 10^12")) == Decision(False)


@pytest.mark.parametrize(
    ("body", "n"),
    [
        ("1/(n-1000) = 1/(n-1000)", 1000),
        ("0^(999-n) >= 0", 1000),
        ("binomial(n/2, 1) = n/2", 1),
        ("2^(n/2) > 0", 1),
        ("factorial(999-n) >= 1", 1000),
        ("0 * (5 mod (n-1000)) = 0", 1000),
        ("(n-1000) * inf != 0", 1000),
        ("(if n < 1000 then 0 else inf) - inf < 0", 1000),
        ("sum(0/(r-1000) for r in 1..n) = 0", 1000),
        ("1/(n-1000) != 0 or n = 1000", 1000),
        ("1/(n-1000) != 0 and n < 2000", 1000),
    ],
)
def test_no_verdict_on_a_claim_that_loses_its_value(body, n):
    assert decide(parse(f"{body} for n >= 0")) == Decision(doubtful={"n": n})


def test_a_name_that_is_bound_twice_is_not_captured():
    assert decide(parse("sum(sum(n for n in 1..r) for r in 1..n) = binomial(n+2, 3) for n >= 0")).truth is True


@pytest.mark.parametrize("claim", ["diameter(K, n, 2) >= 0 for n >= 1", "(n+1)^100000 != n + 7 for n >= 1"])
def test_leaves_open(claim):
    assert decide(parse(claim)).truth is None


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("limit((6^N + 2^N)/8^N as N -> inf)", 0),
        ("limit((floor(7k/3) + (if 7k mod 3 = 2 then 2 else 1))/k as k -> inf)", Fraction(7, 3)),
        ("limit(binomial(k, 2)/(k-5)^2 as k -> inf)", Fraction(1, 2)),
        ("limit(sum(1/2^r for r in 0..k) as k -> inf)", 2),
        ("limit(10^k - factorial(k) as k -> inf)", -inf),
        ("limit(floor(-1/k) as k -> inf)", -1),
        ("limit(min(k, 10^20) as k -> inf)", 10**20),
        ("limit((-1)^k/k as k -> inf)", 0),
        ("limit(factorial(k-2) * k^2/factorial(k) as k -> inf)", 1),
        ("limit(binomial(2k, 2k-2)/k^2 as k -> inf)", 2),
        ("limit((if k > 100 then inf else 0) as k -> inf)", inf),
        ("limit((-1)^k as k -> inf)", None),
        ("limit(k mod 10^6 as k -> inf)", None),
        ("limit(0/(k mod 2) as k -> inf)", None),
        ("least n >= 1: n^2 > 10^12", 10**6 + 1),
        ("least n >= 1: n^2 < 0", inf),
        ("sum(r^2 for r in 1..10^7)", 10**7 * (10**7 + 1) * (2 * 10**7 + 1) // 6),
        ("sum(0/(r - 10^6) for r in 1..10^7)", None),
        ("count(r mod 3 = 0 for r in 1..10^7)", 3333333),
        ("max(r(10^6 - r)/3 for r in 1..10^6)", Fraction(25 * 10**10, 3)),
        ("min(abs(3r - 10^6) for r >= 1)", 1),
    ],
)
def test_values(expression, expected):
    found = value(parse(expression))
    assert found == expected and type(found) is type(expected)
    if expected is not None:
        assert proved_value(parse(expression), prove_value(parse(expression), expected)) == expected


@pytest.mark.parametrize(
    "term", ["(-1)^n", "(-1)^(n * k)", "(if n > 3 then 1 else 0)", "(if n = k or n > 5 then 1 else 0)"]
)
def test_a_sign_or_a_truth_is_bounded_by_its_two_values(term):
    for body in (f"{term} <= 1", f"{term} >= -1", f"k * {term} <= k"):
        require_proved(claim := parse(f"{body} for n >= 0, k >= 0"), prove(claim))
