import pytest

import prover
from forging import pack, unpack
from prover.language import parse

GOLD = "moves((0,1), (1,1), (-1,1), (1,0), (-1,0), (0,-1))"


@pytest.mark.parametrize(
    ("named", "plain"),
    [
        (f"let gold = {GOLD}; d_9^2(gold | N) >= 8", f"d_9^2({GOLD} | N) >= 8"),
        ("let W = torus(6, 2); diameter(N, W) = size(W)", "diameter(N, torus(6, 2)) = size(torus(6, 2))"),
        ("let c = (1, 2); let m = 3; power(K, m, c) = 5", "power(K, 3, (1, 2)) = 5"),
        ("let even(n) = n mod 2 = 0; even(4) and not even(5)", "4 mod 2 = 0 and not 5 mod 2 = 0"),
        ("let f(n) = n + 1; let g(n) = 2 f(n); g(3 - 1) = 6", "2 * ((3 - 1) + 1) = 6"),
        ("let f(X) = d_4^2(X); f(N) > f(K)", "d_4^2(N) > d_4^2(K)"),
        ("let N = K; d_4^2(N) = 3", "d_4^2(K) = 3"),
    ],
)
def test_a_definition_stands_for_its_body(named, plain):
    assert parse(named) == parse(plain)


def test_a_body_does_not_capture_the_variables_of_an_argument():
    assert prover.value("let s(m) = sum(m for n in 1..3); sum(s(n) for n in 1..2)").value == "9"


def test_results_and_certificates_keep_the_names(tmp_path):
    result = prover.check(f"let unused = 1; let gold = {GOLD}; d_9^2(gold) <= 8", certificate=tmp_path / "gold.zip")
    (definition,) = result.definitions
    assert result.statement == f"let {definition}; d_9^2(gold) <= 8"
    assert parse(result.expanded) == parse(result.statement)
    assert result.counterexample["quantities"][0]["quantity"] == "d_9^2(gold)"
    assert prover.verify(tmp_path / "gold.zip").statement == result.statement


def test_a_certificate_cannot_pass_under_false_names(tmp_path):
    prover.check("let X = K; d_4^2(X) = 3", certificate=tmp_path / "king.zip")
    manifest, _ = unpack(tmp_path / "king.zip")
    assert prover.verify(pack({**manifest, "source": "let X = N; d_4^2(X) = 3"})).statement == "d_4^2(K) = 3"


def test_pieces_are_ranged_over_in_the_order_written():
    assert prover.check("d_8^2(X) < 6 for X in {Q, N, K}").counterexample["bindings"] == {"X": "N"}
    assert prover.value("size({a1, b2})").value == "2"


def test_the_other_commands_take_definitions():
    assert prover.table("let f(n) = d_n^2(K); f(n) for n in 2..3").format("csv").splitlines()[1:] == ["2,1", "3,2"]
    assert "let X = N;" in prover.encode("let X = N; d_4^2(X) >= 5")
    assert prover.show("let c = a1; eccentricity(K, 3, c)").verdict == "proved"


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("claims.txt", f"d_3^2(K) = 2\nlet gold = {GOLD};\nlet m = 3\nd_m^2(gold) = 4\n"),
        (
            "claims.toml",
            f"let = ['gold = {GOLD}', 'm = 3']\n"
            "[[claim]]\nstatement = 'm = 3'\n[[claim]]\nstatement = 'd_m^2(gold) = 4'",
        ),
    ],
)
def test_a_batch_shares_definitions_and_its_certificates_stand_alone(file, content, tmp_path):
    (tmp_path / file).write_text(content)
    batch = prover.run_batch(tmp_path / file, tmp_path / "out", jobs=1)
    assert [row["verdict"] for row in batch] == ["proved"] * 2
    assert prover.verify(tmp_path / "out" / batch[1]["certificate"]).statement.startswith("let gold = moves(")
    assert prover.verify(tmp_path / "out")


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("let f(n) = f(n - 1); f(2)", "uses itself"),
        ("let a(x) = x+x+x+x+x+x+x+x; let b(x) = a(a(a(x))); let c(x) = b(b(b(x))); c(1)", "past the limit of 300,000"),
        ("let f(n) = n; f(1, 2)", "wrong number of arguments"),
        ("let n = 3; sum(n for n in 1..3)", "cannot be a variable too"),
        ("let for = 3; 1", "a word of the language"),
        ("let m = 3;", "a statement has to follow"),
        ("d_8^2(moves((1,0), (0,1,1)))", "different lengths"),
        ("d_8^2(moves((1,0)) | slides((0,1,1)))", "different lengths"),
        ("d_8^3(moves((1,0), (0,1)))", "the board's dimension is 3"),
        ("d_8^2(slides((0,0)))", "the zero vector"),
        ("d_8^2(leaper(0,0))", "has no move"),
        ("d_8^2(gold)", "let gold = moves"),
        ("d_8^2(nightrder)", "nearest: nightrider"),
        ("diameter(N, C(1,2) minus {a1})", "the board is empty"),
        ("diameter(N, torus(8,2) minus {a1})", "may be meant to wrap, or not"),
        ("diameter(N, wrap(box(4, inf), 2))", "an endless axis cannot wrap"),
        ("diameter(N, wrap(4x5, 3))", "an axis to wrap"),
        ("diameter(N, lattice(2))", "endless"),
        ("count(x[1] = 0 for x in box(4, inf))", "endless set"),
        ("power(Q, lattice(2), (0,0))", "endless set"),
        ("distance(N, box(inf, inf), (0,0), (-1,2))", "off the board"),
        ("gcd(1/2, 3)", "whole"),
    ],
)
def test_bad_input_names_its_cause(expression, cause):
    with pytest.raises(prover.BadInput, match=cause):
        prover.value(expression)
