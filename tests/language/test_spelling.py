import pytest

from prover import BadInput, check
from prover.kernel.printer import text
from prover.language import parse

TWINS = [
    (r"r_{8}^{3}(\tilde{Q})\geq 3", "r_8^3(Q~) >= 3"),
    (r"$r_8^3(\tilde Q) \ge 3$.", "r_8^3(Q~) >= 3"),
    (r"\(r^{3}_{8}\!\left(\widetilde{Q}\right)\,\geqslant\;3\)", "r_8^3(Q~) >= 3"),
    (r"$$r_8^3(Q~)\hskip 5.69pt\geq 3$$ (11)", "r_8^3(Q~) >= 3"),
    ("r₈³(Q̃) ≥ 3", "r_8^3(Q~) >= 3"),
    ("\ufeff𝑟³₈(Q˜)\u00a0≥\u20093", "r_8^3(Q~) >= 3"),
    ("RADIUS(q~, 8, 3) >= 3.", "r_8^3(Q~) >= 3"),
    ("d₁₂²(Ñ) = d₈²(R̄)", "d_12^2(N) = d_8^2(R~)"),
    ("dₙ₋₁ᵏ(K) = n − 2 ∀ n ∈ {2,…,8}, k ∈ {1,2,3}", "d_{n-1}^k(K) = n - 2 for n in 2..8, k in {1,2,3}"),
    (r"d_4^3(R^{\star}) \le d_4^3(\overline{B}) + d_4^3(R^*)", "d_4^3(R*) <= d_4^3(Bbar) + d_4^3(R*)"),
    (r"\left\lceil{\frac{2\cdot 5}{3}}\right\rceil \neq \lfloor\frac12\rfloor", "ceil(2*5/3) != floor(1/2)"),
    ("⌈7/2⌉ = 4 ∧ ¬(½ > 1)", "ceil(7/2) = 4 and not 1/2 > 1"),
    (r"\binom Nk \frac1{4^k}\sum_{r=1}^7 r^k > 0 \text{ for all } N, k \geq 2",
     "binomial(N,k) (1/4^k) sum(r^k for r in 1..7) > 0 for N >= 2, k >= 2"),
    (r"\lim_{N \to \infty} \frac{6^N + 2^N}{8^N} = 0", "limit((6^N + 2^N)/8^N as N -> inf) = 0"),
    (r"n^2 \equiv \{0,1\} \pmod{4}, \forall n\in\mathbb{N}_0", "n^2 mod 4 in {0,1} for n >= 0"),
    ("n ≡ n + 3 (mod 3) for n = 1, 2, ..., 9", "(n - (n + 3)) mod 3 = 0 for n in 1..9"),
    (r"r_n^2(Q)=2\quad\forall n\in\mathbb{N}-\{0,1,2,3\}", "r_n^2(Q) = 2 for n >= 4"),
    (r"\min\{n\in\mathbb{Z}^{+}:d_{n}^{3}(Q)=3\}=6", "(least n >= 1: d_n^3(Q) = 3) = 6"),
    (r"\max\{1, 2\} < +\infty", "max(1, 2) < inf"),
    (r"e_{5}^{k}(N;0,0,\ldots,0) > 0 for 2 \le k < 5", "e_5^k(N; diag(0,k)) > 0 for k in 2..4"),
    (r"e_3^5({Q;1,0,\dots,0,2}) = 2", "e_3^5(Q; cell(if i = 1 then 1 else if i = 5 then 2 else 0 for i in 1..5)) = 2"),
    (r"\delta_{3}^{3}(R)((0,0,0),{(2,2,1)})>2", "delta_3^3(R)((0,0,0), (2,2,1)) > 2"),
    (r"\bigl{(}S_1(N;4,2;0,0)\nsupseteq \{(0,0),$ $(1,1)\}\bigr{)}", "not {(0,0), (1,1)} subset S_1(N; 4,2; 0,0)"),
    (r"|\{x \in C(3,2) : x_1 = 0\}| = |-3|", "size({x for x in C(3,2) where x[1] = 0}) = abs(-3)"),
    (r"diameter(Knight, 8\times 8) == 2**3", "diameter(N, 8x8) = 2^3"),
    ("diameter(N, 8 x 8 x 2) = diameter(N, nxn) for n in {8}", "diameter(N, 8x8x2) = diameter(N, box(n,n)) for n = 8"),
    (r"1/3 = 33.3\% within 0.1\%", "abs(1/3 - 333/1000) <= 1/1000"),
    (r"n = \begin{cases}0, & \text{if $n < 1$;} \\ n & \text{otherwise.}\end{cases} \forall n \in \{0,1\}",
     "n = (if n < 1 then 0 else n) for n in {0,1}"),
]  # fmt: skip


@pytest.mark.parametrize(("pasted", "typed"), TWINS)
def test_pasted_forms_read_as_their_ascii_twins(pasted, typed):
    assert text(parse(pasted)) == text(parse(typed))


CASES = (
    r"d_n^2(K)=\begin{cases}0\quad\textnormal{iff}\quad n=1\vspace{3mm};\\ n-1,&\text{iff $n\in\{2,3\}$.}\\ \end{cases}"
)


def test_cases_without_otherwise_hold_only_where_a_row_applies():
    assert check(CASES + " for n in 1..3")
    with pytest.raises(BadInput, match=r"none of the cases applies \(at n = 4\)"):
        check(CASES + " for n in 1..4")


@pytest.mark.parametrize(
    ("pasted", "readings"),
    [
        (r"n > 0 \forall n \in \mathbb{N}", "at 0 or at 1"),
        (r"\{1\} \subset \{1\}", "proper subset or any subset"),
        (r"2\frac{1}{2} = 1", "mixed number or a product"),
        (r"1/3 \approx 0.33", "within"),
        ("1 ≡ 1", "equation or a congruence"),
        ("d_5^3(queen) = 2", "Q~, Qeven, Qbar, Q"),
        ("d_5^2(pawn) = 2", "Pbar, P, P~"),
        ("n > 0 for n in {2,4,...,10}", "steps of 1"),
        ("1 + 2 + ... + 7 = 28", "sum"),
    ],
)
def test_what_is_ambiguous_names_its_readings(pasted, readings):
    with pytest.raises(BadInput, match=readings):
        check(pasted)


def test_an_error_points_into_the_pasted_text():
    pasted = r"\frac{1}{2} \leq r_{8}^{3}(\tilde{Z})"
    with pytest.raises(BadInput) as caught:
        parse(pasted)
    assert pasted[slice(*caught.value.span)] == r"Z}"
