import re

import pytest

from chess_encodings.errors import BadInput
from prover.kernel.claim import BINDERS, SIGNATURES, Apply, Binder, Number, Variable
from prover.output.escaping import text_tex
from prover.output.latex import Typesetter, claim_latex, latex, width


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("r_8^3(Q~) >= 3", r"r_{8}^{3}(\tilde{Q}) \geq 3"),
        ("d_n^k(R* | Qbar) = k for n >= 2, k in 2..5 where n != k",
         r"d_{n}^{k}(R^{\star} \mid \overline{Q}) = k\ \text{for all}\ n \geq 2,\ k \in \{2, \ldots, 5\}"
         r"\ \text{with}\ n \neq k"),
        ("count(x[1] = 0 for x in C(3, 2))", r"\#\{x \in C(3, 2) : x_{1} = 0\}"),
        ("{(n, 0) for n in {1, 3}}", r"\{(n, 0) : n \in \{1, 3\}\}"),
        ("not closed_tour(N, 3x8)", r"\text{not}\ \mathrm{closed\_tour}(N, 3 \times 8)"),
        ("let a(k) = least n >= 1: n > k; a(3) = 4", r"\text{let}\ a(k) = \min\{n \geq 1 : n > k\};\quad a(3) = 4"),
        ("limit(1/λ as λ -> inf)", r"\lim_{\lambda \to \infty} \frac{1}{\lambda}"),
        ("(1 = 1 implies 2 = 2) implies 3 = 3", r"(1 = 1 \Rightarrow 2 = 2) \Rightarrow 3 = 3"),
        ("let a_1 = (1, 2); a_1[2]", r"\text{let}\ {a}_{1} = (1, 2);\quad ({a}_{1})_{2}"),
        ("sum(r for r in 1..3) + 1", r"\left(\sum_{r=1}^{3} r\right) + 1"),
    ],
)  # fmt: skip
def test_a_claim_is_typeset(statement, expected):
    assert claim_latex(statement) == expected


def test_what_is_no_claim_is_bad_input():
    with pytest.raises(BadInput):
        claim_latex(r"\input{file}")


def test_every_operation_and_binder_has_balanced_mathematics():
    x = Variable("x")
    nodes = [Apply(name, (x,) * (len(form.split()) - 1)) for name, forms in SIGNATURES.items() for form in forms]
    nodes += [Binder(kind, "i", x, where, x) for kind in BINDERS for where in (None, x)]
    for words in map(latex, nodes):
        bare = re.sub(r"\\[{}_#]", "", words)
        assert bare.count("{") == bare.count("}") and not re.search(r"[#$%~]|_[^{]", bare), words


def test_with_little_room_nothing_wide_is_boxed():
    long = Apply("+", tuple(map(Number, range(100))))
    for name, args in [("/", (long, long)), ("floor", (Apply("/", (long, Number(2))),)), ("if", (long,) * 3)]:
        assert width(latex(Apply(name, args))) > 100
        assert not re.search(r"\\(left|frac|begin)", Typesetter(50).latex(Apply(name, args)))


def test_text_cannot_become_a_command():
    assert re.findall(r"\\[a-z]+", text_tex(r"\def{50%} α")) == [*[r"\texttt", r"\char"] * 3, r"\ensuremath", r"\alpha"]
