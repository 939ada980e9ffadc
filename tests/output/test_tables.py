import csv
import io

import pytest

import prover

# Terms from the On-Line Encyclopedia of Integer Sequences, https://oeis.org, by entry: (expression, first n, terms).
OEIS = {
    "A232007": ("d_n^2(N)", 1, "0 -1 -1 5 4 4 5 6 6 7 8 8 9 10 10 11 12 12 13 14 14 15 16 16"),
    "A359740": ("d_n^3(N)", 1, "0 -1 -1 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24"),
    "A058187": ("orbits(Q, n+1, 3)", 0, "1 1 4 4 10 10 20 20 35 35 56 56 84 84 120 120 165 165 "
                "220 220 286 286 364 364"),
    "A292053": ("wiener(K, n, 2)", 1, "0 6 52 228 708 1778 3864 7560 13656 23166 37356 57772 86268 125034 176624 "
                "243984 330480 439926 576612 745332 951412 1200738 1499784 1855640"),
    "A033996": ("pairs_at(N, n+2, 2, 1)/2", 0, "0 8 24 48 80 120 168 224 288 360 440 528 624 728 840 960 1088 1224 "
                "1368 1520 1680 1848 2024 2208"),
    "A035006": ("n^2 mean_power(rook, n, 2)", 1, "0 8 36 96 200 360 588 896 1296 1800 2420 3168 4056 5096 6300 7680 "
                "9248 11016 12996 15200 17640 20328 23276 26496"),
}  # fmt: skip


@pytest.mark.parametrize("entry", OEIS)
def test_b_files_reproduce_published_sequences(entry):
    expression, first, terms = OEIS[entry]
    written = prover.table(f"{expression} for n in {first}..{first + 23}").format("bfile")
    assert written.isascii() and written.endswith("\n") and not written.endswith("\n\n")
    data = [line for line in written.splitlines() if not line.startswith("#")]
    assert data == [f"{n} {term}" for n, term in enumerate(terms.split(), first)]
    assert ("# -1 stands for infinity." in written) == ("-1" in terms)


def test_two_variables_in_each_format():
    table = prover.table("mean_distance(N | leaper(2), n, k) for n in 3..4, k in 1..2 where n + k != 4")
    rows = [["n", "k=1", "k=2"], ["3", "", "inf"], ["4", "inf", table.results[4, 2].value]]
    assert list(csv.reader(io.StringIO(table.format("csv")))) == rows
    assert [line.split() for line in table.format().splitlines()[1:]] == [[e for e in row if e] for row in rows]
    assert [[e.strip() for e in line.split("|")[1:-1]] for line in table.format("markdown").splitlines()[4:]] == rows[
        1:
    ]
    assert r"$4$ & $\infty$ & $\frac{" in table.format("latex")
    assert "<th>4</th><td>inf</td>" in table._repr_html_()


def test_latex_headers_are_mathematics():
    lines = prover.table("d_n^2(X) for X in {Q~, R*}, n in 2..3").format("latex").splitlines()
    assert lines[2:4] == [r"\multicolumn{3}{c}{$d_{n}^{2}(X)$} \\[1ex]", r"$X$ & $n = 2$ & $n = 3$ \\ \hline"]
    assert lines[4] == r"$\tilde{Q}$ & $1$ & $2$ \\"
    assert r"$\lambda$ & $r_{\lambda}^{2}(K)$" in prover.table("r_λ^2(K) for λ in 1..2").format("latex")


def test_the_last_for_is_the_tables():
    assert prover.table("least n >= 1: d_n^k(Q) = k for k in 2..3").format("csv").splitlines()[1:] == ["2,3", "3,6"]
    assert prover.table("(m < n for m in 1..2) for n in 2..3").format("csv").splitlines()[1:] == ["2,false", "3,true"]


def test_an_unknown_entry_shows_its_bounds_and_ends_a_b_file():
    table = prover.table("min(5, wiener(N, 4, 2 + 98 (n mod 2))) for n in 0..2")
    assert table.format("csv").splitlines()[1:] == ["0,5", "1,0..5", "2,5"]
    assert table.format("bfile").splitlines()[1:] == ["# The file ends where a term is unknown: a(1) is 0..5.", "0 5"]


@pytest.mark.parametrize(
    ("expression", "name", "cause"),
    [
        ("d_8^2(N)", "text", "needs ranges"),
        ("n for n >= 1", "text", "finite"),
        ("n for n in 3..2", "text", "empty"),
        ("a b c for a, b, c in 1..2", "text", "one or two"),
        ("1/n for n in 0..2", "text", r"zero \(at n = 0"),
        ("1/n for n in 1..2", "bfile", "whole numbers"),
        ("n for n in {1, 3}", "bfile", "consecutive"),
        ("n for n in 1..2", "pdf", "unknown format"),
    ],
)
def test_bad_tables(expression, name, cause):
    with pytest.raises(prover.BadInput, match=cause):
        prover.table(expression).format(name)


def test_triangles_and_arrays_as_sequences():
    triangle, array = prover.table("10n + k for n in 0..2, k in 0..n"), prover.table("10n + k for n, k in 1..3")
    assert triangle.format("oeis") == "0, 10, 11, 20, 21, 22\n"
    assert triangle.format("bfile").splitlines()[1:4] == ["# Read by rows: T(0,0), T(1,0), T(1,1), ...", "0 0", "1 10"]
    assert array.format("oeis") == "11, 12, 21, 13, 22, 31\n"
    assert array.format("oeis", by="upward-antidiagonals") == "11, 21, 12, 31, 22, 13\n"
    assert array.format("bfile", by="rows").splitlines()[-1] == "9 33"
    with pytest.raises(prover.BadInput, match="rectangle"):
        triangle.format("bfile", by="antidiagonals")
    with pytest.raises(prover.BadInput, match="only the formats"):
        array.format("csv", by="rows")
