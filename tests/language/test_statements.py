import random
import re

import pytest

import fuzz
import prover
from prover.kernel.printer import text
from prover.language import parse


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("2^3^2", "512"),
        ("-2^2", "-4"),
        ("2^-1", "1/2"),
        ("1/2(3)", "3/2"),
        ("2 * 7 mod 4 * 3", "6"),
        ("-7 mod 3", "2"),
        ("floor((1-4)/2)", "-2"),
        ("sum(3(-1)^n + k(n-1) + kn for n in 1..2, k in 1..n)", "13"),
        ("if 1 < 2 then 1 else 2 + 3", "1"),
        ("least n in 1..30: n^2 > 1000", "inf"),
        ("binomial(-2, 3) + binomial(2, 3) + binomial(1200, 1199) + 3!", "1202"),
        ("1/inf + 0^0 + (-1)^(10^30)", "2"),
        ("count(x[1] < x[2] for x in C(3x4))", "6"),
        ("product(r for r in 1..5) + sum(r for r in 1..0)", "120"),
        ("cell(i^2 for i in 1..3)", "(1, 4, 9)"),
        ("reach(K, 8, a1, 1) minus {b2}", "{(0, 0), (0, 1), (1, 0)}"),
        ("10^5000 - (10^5000 - 1)", "1"),
    ],
)
def test_values(expression, expected):
    assert prover.value(expression).value == expected


@pytest.mark.parametrize(
    ("statement", "truth"),
    [
        ("1 < 2 <= 2 != 3", True),
        ("{3} = 3..3 and {3} = 3", True),
        ("not 1 = 2 and 1 = 2", False),
        ("1 = 1 or 1 = 1 and 1 = 2", True),
        ("1 = 2 implies 1 = 1 implies 1 = 2", True),
        ("1 = 2 implies 1 = 2 iff 1 = 2", False),
        ("exists m in 1..3: m = n for n in 1..3", False),
        ("(exists m in 1..3: m = n) for n in 1..3", True),
        ("n = 0 or 1/n > 0 for n in 0..3", True),
        ("r^2 + d e S >= 2 for r, d, e, S in 1..2", True),
        ("N != n for N in 1..2, n in 3..4", True),
        ("d_N^2(N) = 5 for N in 4..4", True),
        ("x != y for x, y in C(2,2) where x[1] < y[1]", True),
    ],
)
def test_precedence_and_scope(statement, truth):
    assert bool(prover.check(statement)) is truth


@pytest.mark.parametrize(
    ("statement", "cause", "place"),
    [
        ("r_8^3(Qbr) >= 3", "nearest: Qbar", "Qbr"),
        ("raduis(Q, 8, 3) = 2", "nearest: radius", "raduis"),
        ("d_n^2(N) = 6", "n is unbound", "n"),
        ("e_4^3(N; 4,0,0) = 3", "off the board", "e_4^3(N; 4,0,0)"),
        ("power(K, n, (3,3)) > 0 for n in 2..5", r"off the board.*at n = 2", "power(K, n, (3,3))"),
        ("d_n^2(K) = 0 for n in 5..4", "range of n is empty", "5..4"),
        ("1/(n-2) != 7 for n in 1..3", r"division by zero \(at n = 2", "1/(n-2)"),
        ("d_3^2(N) - d_3^2(N) = 0", "inf - inf", None),
        ("0 * d_3^2(N) = 0", r"0 \* inf", None),
        ("2 (3 + 1 = 8", "never closed", "("),
        ("2 3 = 6", "operator is missing", "3"),
        ("radius(Q, 8) = 2", "expected a board", "8"),
        ("power(P~, 4, a1) = 1", "needs a piece with moves", None),
        ("components(Pbar, 4, 2) = 4", "weak or the strong", None),
        ("(1,2) + 1 = 2", "takes", "(1,2) + 1"),
        ("d_8^2(N)", "not a statement", "d_8^2(N)"),
        ("__import__('os') = 1", "unexpected", None),
    ],
)
def test_bad_input_names_the_cause_and_the_place(statement, cause, place):
    with pytest.raises(prover.BadInput, match=cause) as caught:
        prover.check(statement)
    assert place in (None, statement[slice(*caught.value.span)])


PAST_A_LIMIT = [
    "9^9^9^9 = 1",
    "factorial(10^12) > 0",
    "binomial(10^9, 10^8) > 0",
    "product(2^100000 for n in 1..1000) > 0",
    "d_8^100001(Q) = 3",
    "d_{10^18+1}^2(Q) = 2",
    "n > 0 for n in 1..10^15",
    "n > 0 for n in 1..10^5, k in 1..10^5",
    "exists x in C(8,100): x[1] = 9",
    "(" * 5000 + "1" + ")" * 5000 + " = 1",
    "-" * 5000 + "1 = 1",
    "2^" * 5000 + "1 = 1",
    "1" + "/1" * 5000 + " = 1",
    "not " * 5000 + "1 = 1",
    r"\frac{" * 5000 + "1" + "}{1}" * 5000 + " = 1",
    "diameter(" + "completed(" * 500 + "N" + ")" * 500 + ", 4, 2) = 1",
    "1 = 1" + " " * 1_000_000,
    "9" * 900_000 + " = 1",
]


@pytest.mark.long(keep=5)
@pytest.mark.parametrize("statement", PAST_A_LIMIT, ids=lambda statement: statement[:24])
def test_past_a_limit_is_bad_input(statement):
    with pytest.raises(prover.BadInput, match=r"limit|at most"):
        prover.check(statement)


@pytest.mark.long
def test_mangled_statements_are_read_or_refused():
    rng = random.Random(1)
    extras = [
        *"()[]{}|_^,.:;!$\\≥₈⌈",
        r"\frac",
        r"\sum",
        " for ",
        " if ",
        "...",
        r"\begin{cases}",
        r"\end{cases}",
        "x3",
    ]
    read, statements = 0, [fuzz.statement_of(seed) for seed in range(150)]
    for _ in range(5000):
        words = re.findall(r"\w+|.", rng.choice(statements))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(words))
            words[at : at + rng.randint(0, 2)] = [rng.choice([*extras, *words])] * rng.randint(0, 1) or [" "]
        try:
            node = parse("".join(words))
        except prover.BadInput as error:
            assert str(error)
            continue
        assert parse(text(node)) == node
        read += 1
    assert read > 100


@pytest.mark.long
def test_long_lists_of_coordinates():
    cell = ", ".join(str(axis % 8) for axis in range(30_000))
    claim = parse(f"e_8^30000(K; {cell}) = distance(K, 8, ({cell}), diag(0, 30000))")
    assert parse(text(claim)) == claim
    assert prover.value(f"max({cell}) + size({{{cell}}})").value == "15"
