"""Claims as papers write them."""

import itertools
import random
from contextlib import suppress

import pytest

import prover
from prover.batch.reading import collect
from prover.kernel.evaluate import Evaluator
from prover.language import parse, read
from prover.language.preamble import Part

S, T = "d_n^2(K) = n - 1", "d_2^k(Q) = 1"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (rf"$n\geq 4\Rightarrow {S}$", f"{S} for n >= 4"),
        (rf"If $n > 3$, then ${S}$.", f"{S} for n >= 4"),
        (rf"Assume $n\ge 4$. Then we have ${S}$.", f"{S} for n >= 4"),
        (rf"for any given $k\geq 2$, ${T}$", f"{T} for k >= 2"),
        (rf"\forall k \in \mathbb{{Z}}^+: {T}", f"{T} for k >= 1"),
        (rf"${S}$ holds for every positive integer $n$", f"{S} for n >= 1"),
        (rf"${S}$ as long as $3 < n < 8$", f"{S} for n in 4..7"),
        (rf"$${S}, \qquad n = 2, 3, \dots$$", f"{S} for n >= 2"),
        (rf"{S} \quad (n \in \{{1, 5\}}).", f"{S} for n in {{1, 5}}"),
        (rf"{S} \qquad n \geq 1", f"{S} for n >= 1"),
        (f"{S} for every even n >= 2", f"{S} for n >= 2 where n mod 2 = 0"),
        (f"{S} if n >= 2 is an odd integer", f"{S} for n >= 2 where n mod 2 = 1"),
        ("for positive n, k * n >= 1 where k >= 0", "k * n >= 1 for n >= 1, k >= 0"),
        ("for positive n, k d_n^2(K) >= 0 where k >= 0", "k * d_n^2(K) >= 0 for n >= 1, k >= 0"),
        (f"for positive n, k we have {S} and {T}", f"{S} and {T} for n >= 1, k >= 1"),
        (
            f"{S} and {T} for odd n, k in 1..3",
            f"{S} and {T} for n in 1..3, k in 1..3 where n mod 2 = 1 and k mod 2 = 1",
        ),
        (f"{S} if n >= 1 and n != 40", f"{S} for n >= 1 where n != 40"),
        (f"{S} and {T}, n, k >= 2", f"{S} and {T} for n >= 2, k >= 2"),
        (f"{S}, {T} for any n - 1, k - 2 in 0..inf", f"{S} and {T} for n >= 1, k >= 2"),
        (f"{S} for any pair (n, k): n >= 4 and k >= 2", f"{S} for n >= 4"),
        (f"{S} for n >= 4 and {T} for k >= 2", f"({S} for n >= 4) and ({T} for k >= 2)"),
        (f"n >= 4 => {S}, and k >= 2 => {T}", f"({S} for n >= 4) and ({T} for k >= 2)"),
        (f"{S} whenever 1 <= k <= n <= 5", f"{S} for k in 1..5, n in 1..5 where k <= n"),
        (f"n >= k/2 and k >= 2 implies {S}", f"{S} for k >= 2, n >= ceil(k/2)"),
        (f"for n >= 4 such that d_n^2(N) = 5, {S}", f"d_n^2(N) = 5 implies {S} for n >= 4"),
        ("for any n >= 1, n^2 >= n, n^3 >= n", "n^2 >= n and n^3 >= n for n >= 1"),
        (
            r"$d_1^2(K)=0$, $d_2^2(K)=1$, and $d_{n\geq 3}^2(Q)=2$",
            "d_1^2(K) = 0 and d_2^2(K) = 1 and (d_n^2(Q) = 2 for n >= 3)",
        ),
        (
            r"n = \begin{cases} 1 & n = 1 \\ 2 & n > 40 \end{cases}",
            "n = (if n = 1 then 1 else (if n > 40 then 2 else undefined)) for n >= 1 where n = 1 or n > 40",
        ),
        (r"x \in C(8,2) \Rightarrow e_8^2(K; x) >= 4", "e_8^2(K; x) >= 4 for x in C(8, 2)"),
        (r"\gamma(Q_8) = \alpha(N_{3 \times 4})", "domination(Q, 8, 2) = independence(N, 3x4)"),
        (r"\gamma_t(K_{m,n}) > 0, m, n > 1", "total_domination(K, box(m, n)) > 0 for m >= 2, n >= 2"),
        ("i(B_1) > 0 for i in 1..2, B in C(2, 2)", "i * B[1] > 0 for i in 1..2, B in C(2, 2)"),
        (f"assume n >= 4, k >= 2; {S}", f"{S} for n >= 4"),
        (f"assume n >= 4; n > 1 implies {S}", f"{S} for n >= 2"),
        (f"assume n >= 4; {S} for any n <= 9", f"{S} for n in 4..9"),
        (f"assume n >= 4; {S} for n in 1..2", f"{S} for n in 1..2"),
        (f"assume n >= 4, k >= 2; assume n >= 1; {S} and {T}", f"{S} and {T} for n >= 1, k >= 2"),
        (f"assume n >= 1; {S} iff n = 2", f"{S} iff n = 2 for n >= 1"),
        (f"for n >= 1, {S} if and only if n >= 5 is odd", f"{S} iff n mod 2 = 1 and n >= 5 for n >= 1"),
        (f"for all n >= 1, k >= 1, n = k iff {S}", f"n = k iff {S} for n >= 1, k >= 1"),
        (f"{S} and {T} for k >= 2, n = 2 or n = 3", f"{S} and {T} for k >= 2, n in 2..3"),
        (f"{S} for odd n >= 1 and n mod 3 = 1", f"{S} for n >= 1 where n mod 2 = 1 and n mod 3 = 1"),
        (f"if n >= 3, then {S}, and if k >= 2, then {T}", f"({S} for n >= 3) and ({T} for k >= 2)"),
        ("d_n^2(K) = m where m = n - 1, n >= 2", "d_n^2(K) = m for n >= 2, m in {n - 1}"),
        (f"assume n >= 1; {S} and {T} for any n, k > n", f"{S} and {T} for k >= 2, n >= 1 where k > n"),
        (f"{S} and {T} for all n, k = 1..2", f"{S} and {T} for n in 1..2, k in 1..2"),
        (f"assume k >= 1; {S} for n >= 4, n + k >= 7", f"{S} for n >= 4, k >= 1 where n + k >= 7"),
        (f"If n is an odd integer >= 5, then {S}", f"{S} for n >= 5 where n mod 2 = 1"),
        (f"{S} for odd n, n >= 5", f"{S} for n >= 5 where n mod 2 = 1"),
        (f"if n = 4k + 1 for k >= 1, then {S}", f"{S} for k >= 1, n in {{4 * k + 1}}"),
        (f"assume n >= 1; {S} iff n is odd", f"{S} iff n mod 2 = 1 for n >= 1"),
        (rf"{S} for $n \geq 1$, $n \ne 3, 11$", f"{S} for n >= 1 where not n in {{3, 11}}"),
        (rf"{S} for $n \geq 1$, $n \equiv 1, 5 \pmod 6$", f"{S} for n >= 1 where n mod 6 in {{1, 5}}"),
        (
            "assume n, k >= 1; d_n^2(K) >= k where k = floor(n/3)",
            "d_n^2(K) >= k for n >= 1, k in {floor(n/3)}",
        ),
        (f"assume n >= 1; n is odd => {S}", f"{S} for n >= 1 where n mod 2 = 1"),
        (f"assume n >= 1; n is odd <=> {S}", f"n mod 2 = 1 iff {S} for n >= 1"),
        ("assume X in {K, N}; r_8^2(X) > 0", "r_8^2(X) > 0 for X in {K, N}"),
        ("let f(n) = d_n^2(K); n >= 1 implies f(n) < n", "let f(n) = d_n^2(K); f(n) < n for n >= 1"),
    ],
)
def test_the_echo_shows_the_range(written, expected):
    assert read(written).text() == expected
    assert parse(expected) == parse(written)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (S, "n is unbound"),
        (f"n <= 5 implies {S}", "n is unbound"),
        (f"n != 1 implies {S}", "n is unbound"),
        (f"n >= 4 or k >= 2 implies {S}", "unbound"),
        (f"{S} iff n >= 2", "n is unbound"),
        (f"{S} for any n", "n is unbound"),
        (r"n = \begin{cases} 1 & n = 1 \\ n & \text{otherwise} \end{cases}", "n is unbound"),
        (f"n > 3 and n < 2 implies {S}", "no value of n"),
        (f"{S} and n >= 4", "a condition or a claim"),
        (f"{S} for 1 <= n, k <= 5", "both may lie between"),
        ("1 <= r_8^2(N), d_8^2(N) <= 6", "both may lie between"),
        ("d_8^2(N) > 5,5 > 1", "may be in a number"),
        ("r_8^2(N), d_8^2(N) <= 6", "this is a term"),
        (f"assume n >= 1; n >= 4 => {S}, d_n^3(N) = n", "the one before, or the assumed one"),
        (f"if n < 5 and n > 0, {S}, and if n > 2, {S}", "add to the earlier condition, or replace it"),
        (f"{S} if n > 0 and d_n^2(N) = 5", "part of the condition, or another claim"),
        (f"{S} for some n >= 4", "unknown name|expected"),
        (f"{S} if n = 3 and k = 2 or n = 4 and k = 3", "may bind more tightly"),
        (f"n >= 1 and n <= 2 iff {S}", "n is unbound"),
        (f"{S} for n, k >= 1, n + k even", "unknown name|expected"),
        (f"{S} for n, k even", "n is unbound"),
        (f"{S} for n >= 4, k >= 2 or n = 3, k = 1", "may bind more tightly"),
        (f"{S} for n = 1 or even n >= 6", "may bind more tightly"),
        (f"{S} for even n >= 4 and odd n >= 7", "a further case"),
        (f"{S} for n = 2, 4, 9 and 3 <= n <= 5", "a further case"),
        (f"assume n >= 1; {S} when n ≡ 1 (mod 4) and n ≡ 2 (mod 4)", "no small case"),
        (f"{S} for n >= 1, n != 2m, m >= 1", "inside the condition"),
        (f"{S} for n >= 1 if n > m for all m in 1..3", "inside the condition"),
        (f"if d_n^2(K) > 2 for all n >= 4, then {S}", "inside the condition"),
        (f"assume n, k >= 1; {S} iff n = 2, k = 3", "go on with the conclusion"),
        (f"for n >= 1, if {S} then n >= 5, n != 6", "go on with the conclusion"),
        (f"assume n, k >= 1; n = 2, k = 3 iff {S}", "part of the claim"),
        (f"for n >= 1, n >= 5 is odd iff {S}", "part of the claim"),
        (f"assume n, k >= 1; n = 2 and k = 3 or {S}", "part of the claim"),
        (f"assume n, k >= 1; if {S}, {T}, then n > 0", "part of the condition, or a claim"),
        (f"assume n, k >= 1; if {S}, {T}, d_n^3(K) > 0", "part of the condition, or a claim"),
        (f"assume n, k >= 1; d_n^3(K) > 0 if {S}, {T}", "part of the condition, or a claim"),
        (f"assume n, k >= 1; {S} if n = 3 or {T}", "part of the condition, or a claim"),
        (f"assume n, k >= 1; {S}, with {T}", "part of the condition, or a claim"),
        (f"assume n, k >= 1; {S} if n > 2, then {T}", "the claim before it, or with the next"),
        (f"assume n, k >= 1; if n > 2 then {S}, and if k = 2 then d_n^k(K) > 1", "may hold here too"),
        (f"assume n >= 1; {S} if n is even, n if n is odd", "a further case"),
        ("d_n^2(K) = 2 for n = 3, 4 for n = 4", "a further case"),
        (f"assume n >= 1; {S}; d_n^2(Q) = 2 for n >= 3", "the last claim, or for each"),
        (f"for n >= 3, {S}, and d_n^2(Q) = 2 for n even", "the last claim, or for each"),
        (f"assume n >= 1; {S} (d_n^2(Q) = 2 for n >= 3)", "this remark alone"),
        ("assume n >= 1; d_n^2(K) = n - e, where e in {0, 1}", "each such value, or of some"),
        ("assume n >= 1; d_n^2(K) = n - e with e = 0, 1", "each such value, or of some"),
        ("assume n >= 1; d_n^2(K) <= c n, c > 0", "each such value, or of some"),
        (f"assume n, k >= 1; {S}, n + k >= 7", "a condition or a claim"),
        (f"assume n, k >= 1; for n >= 4, 2k >= 7, and {S}", "a condition or a claim"),
        ("assume k >= 1; n * k > 5 for n >= 1, n + k >= 7", "the claim before it, or with the next"),
        (f"For n >= 4, {S}; for n >= 8, d_n^2(N) > 5", "the claim before it, or with the next"),
        (f"assume k >= 1; if n >= 3 and k >= 3 are odd, then {S}", "describe both variables"),
        (f"{S} and {T} for odd integers n >= 3 and k >= 3", "describe both variables"),
        (f"{S} for n = 6k + 1 and n = 6k + 5, k >= 1", "no small case"),
        (f"{S} for n even and n = 5, 7", "no small case"),
        (f"assume n >= 1; {S} for n <= 8 and odd n <= 21", "a further case"),
        (f"assume n >= 1; {S} iff n = 3 and n = 11", "write 'or'"),
        (f"assume n >= 1; {S} for n != 3 or n != 11", "write 'and'"),
        (f"assume n, k >= 1; if {S}, then n = 4k + 3", "each k, or of some"),
        (f"assume n >= 1; if {S}, then n = 3 (mod 4) with n <= 11", "go on with the conclusion"),
        (f"assume n >= 1; {S} for n >= 4 if and only if n = 11", "about the whole claim"),
        (f"assume n >= 1; {S} for odd n >= 5 only if n = 11", "about the whole claim"),
        (f"assume n, k >= 1; {S} iff {T} iff n <= 3", "a chain"),
        (f"assume k >= 1; n >= 8 => {S} => {T}", "a chain"),
        ("d_8^2(N) = 5, d_8^2(N) = 6 or d_8^2(N) = 7", "for 'and' or for 'or'"),
        (f"for n >= 4, {S} and d_n^2(N) > 5 for n >= 8", "the last claim, or for each"),
        (f"assume n, k >= 1; for n = 2, {S}, and for k = 2, d_n^k(K) > 0", "may hold here too"),
        (f"{S} for $n = 4$--$8$", "a range or a difference"),
        (f"assume n >= 1; In general, {S}", "unexpected|unknown name"),
        (f"assume n, k >= 1; {S} and {T} for 4 <= n, k where n != k", "may hold of it too"),
        (f"{S} and {T} for all n and k = 2", "the value of both variables"),
        (f"{S} and {T} for odd n, k = 3", "the value of both variables"),
        (f"assume k >= 1; {S} for n >= 4 k >= 3", "start another range"),
        (f"assume n, k >= 1; {S} for n odd k >= 4", "the variable before it"),
        (f"assume n, k >= 1; {S} for even n + k >= 4", "unknown name"),
        (f"{S} for n = 2:8", "expected a range"),
        (f"{S} as n -> inf", "in a limit"),
        (f"assume n >= 1; {S} iff n = 1 and n >= 4", "write 'or'"),
        (r"d_n^2(K) = \begin{cases} n & n \ge 1 \\ 1 & n = 2 \end{cases}", "an earlier row covers"),
        (f"assume n >= 1; {S} for n even and d_n^3(K) > 0 for n odd, n >= 4", "the last claim, or for each"),
        (f"assume n >= 1; d_n^2(K) >= 0 and {S} only if n = 3", "two claims, or two hypotheses"),
        (f"assume n >= 1; {S} and {T} for n <= 4, k = 3 and n >= 3, k <= 3", "a further case"),
        (f"assume n >= 1; {S} for n = 0 or n = 1, 5 (mod 6)", "each equation, or with the last"),
        (f"assume n >= 1; {S} for n != 1,200", "expected a range"),
        (f"for n >= 4, n^2 > 30, {S}", "a condition or a claim"),
        (r"\beta(Q_8) = 8", "vertex cover"),
        (r"\gamma(Q_8^t) = 4", "a torus"),
        ("d_8^2(N) = 6, n", "expected a range"),
        ("a, d_8^2(N) = 6", "expected a range"),
        ("assume n >= 1, k >= 1; d_n^2(K) = 1, k", "expected a range"),
        (f"assume k >= 1; {S} for n = 1, k", "expected a range"),
        (f"assume n >= 1; {S} for a n", "expected a range"),
        ("assume n; 1 = n", "n is unbound"),
    ],
)
def test_what_has_no_range_or_two_readings_is_refused(written, cause):
    with pytest.raises(prover.BadInput, match=cause):
        read(written)


@pytest.mark.parametrize("text", ["1" + "+1" * 30_000, "9" * 400_000, "(" * 200, "-" * 200 + "1"], ids=len)
def test_a_text_past_a_limit_is_not_read_again(text, monkeypatch):
    monkeypatch.delattr(Part, "in_few_words")
    with pytest.raises(prover.BadInput, match="past the limit"):
        read(text)


def test_a_sentence_in_a_batch_gets_the_definition_that_hides_a_piece():
    (entry,) = collect(["let N = K;", "Suppose n >= 4. Then d_n^2(N) = n - 1"])
    assert parse(entry.statement) == parse(f"{S} for n >= 4")


@pytest.mark.long
def test_the_range_of_a_random_hypothesis_has_just_the_integers_that_it_allows():
    def condition(rng, depth):
        if depth and rng.random() < 0.7:
            parts = condition(rng, depth - 1), condition(rng, depth - 1)
            return rng.choice(["({} and {})", "({} and {})", "({} or {})", "not ({} or {})"]).format(*parts)
        name, number = rng.choice("nnk"), rng.randint(-3, 9)
        other = rng.choice([number, number, f"{number}/2", "k", "2n", f"k + {number}"])
        relation = rng.choice(["<", "<=", "=", "!=", ">", ">="])
        forms = [f"{name} {relation} {other}", f"{other} {relation} {name} - 1", f"{name} in {{{number}, 1, 7}}"]
        return rng.choice(forms)

    counted, numbers = 0, {"n": "number", "k": "number"}
    for seed in range(150):
        rng = random.Random(seed)
        hypothesis = f"{condition(rng, 2)} and {condition(rng, 1)} and -4 < n < 9 and -4 < k < 9"
        holds = Evaluator().code(parse(hypothesis, numbers))
        allowed = {(n, k) for n, k in itertools.product(range(-3, 9), repeat=2) if holds({"n": n, "k": k})}
        for n, k in [*rng.sample(sorted(allowed), min(2, len(allowed))), (rng.randint(-3, 8), rng.randint(-3, 8))]:
            try:
                claim = parse(f"{hypothesis} implies n != {n} or k != {k}")
            except prover.BadInput as error:
                assert not allowed or "the same for every" in error.cause, hypothesis
            else:
                assert Evaluator().truth(claim, {}) is ((n, k) not in allowed), hypothesis
                counted += (n, k) in allowed
    assert counted > 100


def test_assumptions_of_a_batch(tmp_path):
    (file := tmp_path / "claims.toml").write_text(
        f"assume = 'n >= 3'\n[[claim]]\nstatement = '{S} and {T}'\n[[claim]]\nstatement = '{S}'\nassume = 'n in 1..2'\n"
        "[[claim]]\nstatement = '1 = 1'\n"
    )
    rows = list(prover.run_batch(file, tmp_path / "out", assume="n >= 9, k >= 2", jobs=1))
    assert [row["statement"] for row in rows] == [f"{S} and {T} for n >= 3, k >= 2", f"{S} for n in 1..2", "1 = 1"]
    assert rows[2]["input"] == "1 = 1" and prover.verify(tmp_path / "out")
    assert prover.check(S, assume="n in 2..4").statement == f"{S} for n in 2..4"


@pytest.mark.parametrize(
    ("statement", "start"),
    [
        ("d_8^2(B) = 4", "it holds if"),
        ("d_n^2(B) <= 5 - n for n in 1..3", None),
        ("d_n^2(B) = 4 + n mod 2 for n in 2..3", "this case"),
    ],
)
def test_a_refutation_by_infinity_points_to_the_convention_that_would_mend_it(statement, start):
    result = prover.check(statement)
    assert result.verdict == "refuted"
    assert [note[: len(start or "")] for note in result.notes if "completed(X)" in note] == [start] * bool(start)


PHRASES = [
    S,
    T,
    "n",
    "k",
    "3",
    "n >= 2",
    "k <= n",
    "n = 2",
    "n = 2k + 1",
    "n != 3",
    "n + k > 4",
    "n is even",
    "odd k",
    "...",
]
PHRASES += [
    "(n >= 4)",
    "n ≡ 1 (mod 3)",
    "n in {1, 2}",
    "n in 2..5",
    "not",
    "exists m >= 1:",
    "=",
    "4-8",
    "()",
    "m = n/2",
]
JOINTS = [",", ",", ";", "and", ", and", "or", "for", "for all", "if", "then", ", then", "where", "iff", "=>", ":", ""]


def random_sentence(seed):
    rng = random.Random(seed)
    words = [
        rng.choice(JOINTS if at % 2 == 0 else PHRASES[: rng.choice((2, 13, 99))]) for at in range(rng.randint(2, 11))
    ]
    return "assume n, k >= 1; " + " ".join(words[rng.random() < 0.6 :])


def test_any_sentence_is_refused_or_echoed_faithfully():
    claims = []
    for sentence in map(random_sentence, range(3000)):
        with suppress(prover.BadInput):
            claims.append(read(sentence))
    assert len(claims) > 200
    assert [parse(reading.text()) for reading in claims] == [reading.claim for reading in claims]
