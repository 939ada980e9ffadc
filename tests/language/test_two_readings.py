"""Text that is not mathematics is never read as mathematics, and mathematics still is."""

import pytest

import prover
from prover.kernel.printer import text
from prover.language import parse

FIVE = "d_4^2(N)"


@pytest.mark.parametrize(
    ("pasted", "readings"),
    [
        *((f"{marker}{FIVE} <= 4", "bullet or a minus sign") for marker in ("- ", "– ", " -\t", "− ")),
        (f"-${FIVE} <= 4$", "bullet or a minus sign"),
        *(
            (f"{label}{FIVE} >= 6", "label or a factor")
            for label in ("(2) ", "(2)", "[3] ", "1.2 ", "2\t", "2 & ", "(2.1) ")
        ),
        *(
            (f"{label} {FIVE} >= 6", "label")
            for label in ("（2）", "②", r"\text{(2)}", "$$(2)", "2\xa0", "1 = 1 and (2)")
        ),
        *((f"{dashes} {FIVE} >= 4", "bullet or a minus sign") for dashes in ("--", "- -", "\u200b-")),
        (rf"{FIVE} <= 4 \left(2\right)", "equation number or a factor"),
        (f"(2) -{FIVE} = -3", "label or a factor"),
        *((f"{label}{FIVE} >= 6", "no part of the statement") for label in ("2. ", "2) ", "• ", "Lemma 2: ")),
        *(
            (f"{FIVE} <= 4{tail}", "equation number or a factor")
            for tail in (" (2)", r"\qquad(9).", " (3.1)", r"\text{(2)}")
        ),
        (f"${FIVE} <= 4$(2)", "equation number or a factor"),
        (f"{FIVE} <= n (2) for n in 3..4", "equation number or a factor"),
        *((f"{FIVE} <= 4{tail}", "citation or a factor") for tail in (" [3]", "[3]", " [3-5]")),
        (f"{FIVE} 6= 5", "factor 6, or a PDF's stroke"),
        *(
            (statement, "factor, an exponent or a label")
            for statement in ("(1+2)2 = 6", "2^3 4 = 32", "3 2^2 = 12", "3!2 = 12")
        ),
        ("1 = 1\n(1+1) = 2", "another line or column"),
        (f"{FIVE} = 5\n{FIVE} > 6", "another line or column"),
        (f"${FIVE} < 2$ ${FIVE} > 6$", "start another statement"),
        ("assume n >= 2, k >= 2; for all $n, k$ $d_n^k(K) > n - 1$", "start another statement"),
        (f"3 < {FIVE} ² 4", "script, a footnote or a garbled symbol"),
        ("7 mod 2n = 1 for n in 3..3", "modulus or of the remainder"),
        (r"50\% n = 1 for n in 2..2", "percentage or a remainder"),
        ("100%abs(-7) = 2", "percentage or a remainder"),
        (r"7 = 1 \mod 3", "congruence or a remainder"),
        ("7 = 1 mod 3", "congruence or a remainder"),
        ("n = 1 for n in 1..9 where n - 1 mod 2 = 0", "remainder of the sum or of its last term"),
        ("n = k + 1 mod k for n in 1..9, k in 2..3", "remainder of the sum or of its last term"),
        ("n < 3 for n >= 1 where n = 1, 2 mod 3", "residues or values"),
        ("n != 4 for n in 1..9 where n = 1 or n = 2 (mod 3)", "each equation, or with the last"),
        ("n < 0 for n = 4\u20138", "a range or a difference"),
        ("n < 3 for n = 2, 4-8", "a range or a difference"),
        ("n < 3 for n = 1, 2, 9-12", "a range or a difference"),
        (r"\left\{\frac72\right\} = 1/2", "fractional part"),
        (r"n/2 - \{n/2\} >= 0 for n >= 1", "fractional part"),
        (f"${FIVE} = 5$ % 7", "comment or a remainder"),
        ("n + k > 2 for even n and k >= 2", "describe both variables"),
        ("n + k > 0 for odd n and k, n, k >= 1", "describe both variables"),
        ("n + k > 0 for n, k >= 1 where n and k odd", "describe both variables"),
        ("n + k > 0 for n, k >= 1 where n, k mod 2 = 1", "expected a range or a condition"),
        (r"2 + 3 = 5 = -1 \bmod 3", "congruence or a remainder"),
        (f"{FIVE} = 1 mod 2", "congruence or a remainder"),
        ("d_n^2(K) = 0 for n in 1..9 where n = 1 mod 3", "congruence or a remainder"),
        (r"7 \neq 2 - 1 \mod 3", "congruence or a remainder"),
        ("d_n^2(K) = 0 if n = 1 mod 3", "congruence or a remainder"),
        ("n >= 1 and n != 1 mod 3 implies n != 4", "congruence or a remainder"),
        (r"\lfloor 11/4 \rceil = 3", "nearest integer"),
        ("⌈⌊11/4⌋/3⌋ = 1", "nearest integer"),
        (r"\begin{pmatrix} 4 \\ n \end{pmatrix} = 6 for n in 2..2", "a binomial"),
        (r"\begin{vmatrix} -1 \end{vmatrix} = 1", "a determinant"),
        (r"n > 0 for n \in \mathbb{Z}^*", "nonzero integers"),
        ("[7/2] = 3", "group it or round it down"),
        ("2[1+2]^2 = 18", "one operand or two factors"),
        ("max(1,000, 5) = 5", "one number or a list"),
        ("5!!=16", "'!! =' or '! !='"),
        ("5!!! = 10", "multifactorial"),
    ],
)
def test_both_readings_are_named(pasted, readings):
    with pytest.raises(prover.BadInput, match=readings):
        prover.check(pasted)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2(3+1) + 2 (3) + 4(2)", "2 * (3 + 1) + 2 * 3 + 4 * 2"),
        ("-d_8^2(N)", "-d_8^2(N)"),
        ("$- n$", "-n"),
        ("7 n", "7 * n"),
        ("0.5 n", "5/10 * n"),
        ("3!=7", "3 != 7"),
        ("1.5 - n", "15/10 - n"),
        (r"1.5 \leq n", "15/10 <= n"),
        ("(2)(3) = 2(3)", "2 * 3 = 2 * 3"),
        ("(n+1)2^n + n 2^n + 2[n+1]", "(n + 1) * 2^n + n * 2^n + 2 * (n + 1)"),
        ("n <= 2 n <= 3 n", "n <= 2 * n and 2 * n <= 3 * n"),
        ("7%3 + 7 % n", "(7 mod 3) + (7 mod n)"),
        (r"123\,456 + 1\,000\,000", "123456 + 1000000"),
        ("123\u202f456", "123456"),
        ("(2n-1)!! + (3!)!", "double_factorial(2 * n - 1) + factorial(factorial(3))"),
        ("(7 mod 4)/2", "(7 mod 4)/2"),
        (r"n \mod 3 = n \bmod 2", "n mod 3 = n mod 2"),
        (r"n \equiv 1 \mod 3", "n mod 3 = 1"),
        ("1 = 7 mod 3", "1 = (7 mod 3)"),
        ("n = 4 for n = 8-4", "n = 4 for n in {8 - 4}"),
        (r"{7/2} \in \{7/2\}", "7/2 in {7/2}"),
        ("3 = 7 mod 3", "3 = (7 mod 3)"),
        ("2 + 1 mod 3 < n + 7 mod 3", "2 + (1 mod 3) < n + (7 mod 3)"),
        ("(n = 1) or n = 2 (mod 3)", "n = 1 or n mod 3 = 2"),
        ("n = 7 % 3", "n = (7 mod 3)"),
        ("n mod 3 = 7 mod 3", "n mod 3 = (7 mod 3)"),
        (r"\begin{matrix} n = 1 \end{matrix}", "n = 1"),
        ("⌈⌊n/2⌋/3⌉", "ceil(floor(n/2)/3)"),
        ("ο + o", r"\omicron + o"),
    ],
)
def test_mathematics_is_read_and_echoed_faithfully(typed, meant):
    scope = dict.fromkeys("noο", "number")
    assert text(parse(typed, scope)) == meant
    assert parse(meant, scope) == parse(typed, scope)


def test_the_double_factorial():
    assert [prover.value(f"({n})!!").value for n in range(-1, 8)] == ["1", "1", "1", "2", "3", "8", "15", "48", "105"]
    assert prover.check("(2n)!! = 2^n n! for n >= 0")
    assert prover.check("n!! < 1000 for n >= 0").counterexample["bindings"] == {"n": 10}
    with pytest.raises(prover.BadInput, match="at least -1"):
        prover.value("(-3)!!")


def test_a_remainder_of_a_number_is_not_printed_like_a_congruence():
    assert prover.check("n = n mod 3 for n in 4..5").counterexample["statement"] == "4 = (4 mod 3)"


def test_a_function_with_a_script_is_shown_its_brackets():
    with pytest.raises(prover.BadInput, match=r"write max\(... for i in 1..n\)"):
        prover.check(r"\max_{1 \le i \le 3} i = 3")


@pytest.mark.parametrize(
    ("conditions", "meant"),
    [
        ("n >= 1 where n is even and k >= 5", "n >= 1, k >= 5 where n mod 2 = 0"),
        ("n >= 1, n even, k >= 5", "n >= 1, k >= 5 where n mod 2 = 0"),
        ("n, k >= 1 with n odd and k = 5", "n >= 1, k in {5} where n mod 2 = 1"),
        ("n a positive integer and k >= 5", "n >= 1, k >= 5"),
        ("n >= 1, n is an integer, k >= 5", "n >= 1, k >= 5"),
        ("even n >= 4 and k >= 3", "n >= 4, k >= 3 where n mod 2 = 0"),
        ("positive n if k >= 5", "n >= 1, k >= 5"),
        ("all positive n, for all k >= 5", "n >= 1, k >= 5"),
        ("n, k >= 1 where n, k odd", "n >= 1, k >= 1 where n mod 2 = 1 and k mod 2 = 1"),
        ("n, k >= 1 where n and k are both odd", "n >= 1, k >= 1 where n mod 2 = 1 and k mod 2 = 1"),
        ("n, k >= 3 odd", "n >= 3, k >= 3 where n mod 2 = 1 and k mod 2 = 1"),
    ],
)
def test_a_condition_holds_of_the_variables_that_it_names(conditions, meant):
    assert text(parse(f"n + k > 0 for {conditions}")) == f"n + k > 0 for {meant}"
