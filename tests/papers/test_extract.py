import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import prover
from prover.language import read
from prover.papers import source

SAMPLE = Path(__file__).with_name("sample.tex")


def understood(text):
    batch = tomllib.loads(text)
    preamble = f"assume {batch['assume']}; " if "assume" in batch else ""
    return [(claim["source"], read(preamble + claim["statement"]).text()) for claim in batch.get("claim", ())]


@pytest.fixture
def extract(tmp_path):
    def run(text, assume="n >= 1, k >= 2"):
        (path := tmp_path / "paper.tex").write_text(text)
        return prover.extract(path, assume=assume)

    return run


def test_a_paper_gives_its_claims_and_no_others():
    assert understood(prover.extract(SAMPLE, assume="n >= 3")) == [
        ("line 15", "d_8^3(Q~) = 3"),
        ("eq:king, line 18", "d_n^2(K) = n - 1 for n >= 1"),
        ("Theorem thm:centre, line 23", "r_n^2(K) = n/2 for n >= 2 where n mod 2 = 0"),
        ("line 29", "d_4^2(N) = 4 + 1 and 4 + 1 = 5"),
        ("line 31", "d_n^2(N) = ceil(2 * n/3) for n >= 5"),
        ("line 40", "domination(Q, 8, 2) = 5"),
        ("line 40", "independence(Q, 4, 2) = 4"),
        ("line 43", "d_n^2(Q) <= 2 for n >= 3"),
        ("line 43", "d_n^2(N) = inf for n in 2..3"),
        ("line 46", "d_2^k(K) = 1 for k >= 3"),
        ("line 46", "d_2^k(Q) = 1 for k >= 3"),
    ]


def test_what_is_left_out_has_its_line_and_reason_and_no_range_is_silent():
    reasons = dict(re.findall(r"(?m)^# line (\d+): ([^:]*)", prover.extract(SAMPLE).partition("# Other formulas")[0]))
    wanted = {
        "14": "after it",
        "26": "contradiction",
        "34": "definition",
        "40": "'not'",
        "43": "--assume",
        "44": "after it",
    }
    assert all(word in reasons[line] for line, word in wanted.items()), reasons
    notes = [claim.get("note", "") for claim in tomllib.loads(prover.extract(SAMPLE, assume="n >= 3"))["claim"]]
    assert ["assumed" in notes[7], "supposes at line 46" in notes[9], any(notes[:7])] == [True, True, False]


@pytest.mark.parametrize(
    "sentence",
    [
        "The least $n$ such that $d_n^2(N) = 5$ is 4.",
        "For some $n$, $d_n^2(N) = 5$.",
        "We have $d_n^2(N) = 5$ for some $n \\geq 4$.",
        "We have $d_n^2(N) = 5$ for infinitely many $n$.",
        "We have $d_n^2(N) > 4$ for all $n \\geq 4$ except two.",
        "We have $d_n^2(N) > 4$ unless $n = 5$.",
        "If $n$ is a prime, then $d_n^2(N) > 4$.",
        "Let $n$ be a prime. Then $d_n^2(N) > 4$.",
        "On small boards $d_n^2(N) > n$.",
        "For $n$ and $k$ of the same parity, $d_n^k(N) > 4$.",
        "For $n \\ge 5$ and prime $k$, $d_n^k(N) > 4$.",
        "For $n$ a square, $d_n^2(N) > 4$.",
        "We have $d_n^k(N) > 4$ for $n \\ge 5$ and prime $k$.",
        "We have $d_n^2(N) > 4$ (for $n$ prime).",
        "We have $d_n^2(N) > 4$, $n$ a power of two.",
        "We have $d_n^2(N) > 4$ (unless the side is five).",
        "With two exceptions, $d_n^2(N) > 4$ for all $n \\ge 4$.",
        "We have $d_n^2(N) > 4$ for $n \\ge 4$, apart from 5.",
        "We have $d_n^2(N) > 4$ for $n = 1$ (mod 6).",
        "We have $d_n^2(N) > 4$ for $n = 8$, $9$ and $10$.",
        "For $n = 4, 5$ we have $d_n^2(N) = 5$ and $d_n^2(N) = 4$, respectively.",
        "It is not true that for all $n \\ge 1$, $d_n^2(N) > 4$.",
        "We determine all $n$ where $d_n^2(N) = 4$.",
        "If the conjecture holds, then $d_8^2(N) = 4$.",
        "In the plane, $d_n^k(Q) = 2$.",
        "\\begin{theorem} The following are equivalent: \\item $d_n^2(N) = 4$; \\item $r_n^2(N) = 3$. \\end{theorem}",
        "\\begin{theorem} For $n \\ge 8$ the following hold. \\item $d_n^2(N) > 4$. \\end{theorem}",
        "In that case $d_n^2(N) > 4$.",
        "On even boards $r_n^2(K) = n/2$.",
        "In the case $n = 5$ we get $d_n^2(N) = 4$.",
        "The first side, for $d_n^2(N) = 5$ and $r_n^2(N) = 4$, is small.",
        "We cannot have $d_8^2(N) = 5$, $r_8^2(N) = 3$.",
        "Suppose $d_8^2(N) = 5$.",
        "We cannot have $d_8^2(N) = 5$.",
        "One might ask whether $d_8^2(N) = 5$.",
        "The claim $d_8^2(N) = 5$ is false.",
        "Either $d_8^2(N) = 5$ or $d_8^2(N) = 7$.",
        "So $d_8^2(N) = 4$ on the torus.",
        "Then $d_8^2(N) = 5$, a contradiction.",
        "If $n$ is large it is so, and otherwise $d_n^2(N) = 5$.",
        "Here $a(n) := d_n^2(N)$ and $n \\geq 4$.",
        "Thus $\\delta_3^k(N)((0,0),(1,2)) = 1$.",
        "\\begin{proof} Now $d_n^2(N) = 5$. \\end{proof}",
    ],
)
def test_a_formula_that_its_sentence_may_not_assert_is_no_claim(extract, sentence):
    text = extract(sentence)
    assert understood(text) == [] and "# line 1: " in text


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("If $d_8^2(N) = 5$, then $r_8^2(N) = 3$.", ["d_8^2(N) = 5 implies r_8^2(N) = 3"]),
        ("Now $d_n^2(N) = 5$ implies that $n < 8$.", []),
        ("Now $d_n^2(N) = 5$ implies $r_n^2(N) = 4$.", ["d_n^2(N) = 5 implies r_n^2(N) = 4 for n >= 1"]),
        ("So $d_n^2(Q) = 1$ iff $n = 2$.", ["d_n^2(Q) = 1 iff n = 2 for n >= 1"]),
        ("So $d_n^2(Q) = 2$ $(n > 2)$.", ["d_n^2(Q) = 2 for n >= 3"]),
        ("So $d_n^2(Q) =$ $2$ (see~\\cite{a}) whenever $n > 2$.", ["d_n^2(Q) = 2 for n >= 3"]),
        ("For odd $n \\ge 3$, $2 r_n^2(K) < n$.", ["2 * r_n^2(K) < n for n >= 3 where n mod 2 = 1"]),
        (
            "If $n = 1$, $d_n^2(K) = 0$, and if $n = 2$, $d_n^2(K) = 1$.",
            ["d_n^2(K) = 0 for n in {1}", "d_n^2(K) = 1 for n in {2}"],
        ),
        ("So $2 r_n^2(K) < n$ ($n$ odd).", ["2 * r_n^2(K) < n for n >= 1 where n mod 2 = 1"]),
        ("So $2 r_n^2(K) = n$, $n$ even.", ["2 * r_n^2(K) = n for n >= 1 where n mod 2 = 0"]),
        (
            "For $n > 2$, $d_n^2(Q) = 2$, whereas $d_n^2(Q) < 2$ for $n = 2$.",
            ["d_n^2(Q) = 2 for n >= 3", "d_n^2(Q) < 2 for n in {2}"],
        ),
        ("If $n > 2$, then $d_n^2(Q) = 2$. Moreover, $r_n^2(Q) > 0$.", ["d_n^2(Q) = 2 for n >= 3"]),
        ("Let $n$ be even. If $n > 3$, then $2 r_n^2(K) = n$.", ["2 * r_n^2(K) = n for n >= 4 where n mod 2 = 0"]),
        (
            "\\begin{theorem} Let $k > 4$. Let $n = 2k$. Then $r_n^2(K) > 4$. \\end{theorem}",
            ["r_n^2(K) > 4 for k >= 5, n in {2 * k}"],
        ),
        (
            "If $k = 2$, $d_3^k(Q) = 2$, while if $n = 2$, $d_n^k(Q) = 1$.",
            ["d_3^k(Q) = 2 for k in {2}"],
        ),
        ("The king satisfies $d_2^2(K) = 1$, where $K_n$ is its graph.", ["d_2^2(K) = 1"]),
        (
            "If $n > 5$, $n^2 > d_n^2(K)$; also $d_n^2(K) = 1$ for $n = 2$.",
            ["n^2 > d_n^2(K) for n >= 6", "d_n^2(K) = 1 for n in {2}"],
        ),
        ("\\newenvironment{m}{\\[}{\\]} \\begin{m} d_2^2(K) = 1 \\end{m}", ["d_2^2(K) = 1"]),
        ("\\[ d_2^2(K) = 1 \\] \\[ d_3^2(K) = 2 \\] Some more follow.", ["d_2^2(K) = 1", "d_3^2(K) = 2"]),
        ("It (where, if $n = 1$, $d_n^2(K) = 0$) is known.", ["d_n^2(K) = 0 for n in {1}"]),
        ("We get\n\n\\[ 2^n > n \\]\n\nfor all $n \\geq 5$.", ["2^n > n for n >= 5"]),
        ("\\begin{eqnarray*} d_8^2(K) &=& 7 \\\\ r_8^2(K) &=& 4 \\end{eqnarray*}", ["d_8^2(K) = 7", "r_8^2(K) = 4"]),
        ("\\begin{tabular}{cc} $d_2^2(K) = 1$ & $d_3^2(K) = 2$ \\end{tabular}", ["d_2^2(K) = 1", "d_3^2(K) = 2"]),
    ],
)
def test_the_quantifier_in_the_sentence(extract, sentence, expected):
    assert [claim for _, claim in understood(extract(sentence))] == expected


def test_inputs_come_from_the_papers_folder_only(tmp_path):
    (folder := tmp_path / "paper").mkdir()
    (tmp_path / "secret.tex").write_text("$d_2^2(K) = 1$")
    (folder / "part.tex").write_bytes("Caf\xe9.\r\n\r\n$\\D = 7$".encode("cp1252"))
    (folder / "main.tex").write_text("\\def\\D{d_8^2(K)}\\input{part}\n\n\\input{../secret}", encoding="utf-16")
    text = prover.extract(folder / "main.tex")
    assert understood(text) == [("part.tex, line 3", "d_8^2(K) = 7")]
    assert "../secret is not in the paper's folder" in text and "which is a guess" in text


@pytest.mark.parametrize("text", ["\\def\\a{\\a\\a}\\a", "\\input{paper}", "{" * 3000, ""])
def test_a_paper_that_never_ends_or_is_empty_is_bad_input(extract, monkeypatch, text):
    monkeypatch.setattr(source, "MAX_TOKENS", 20_000)
    with pytest.raises(prover.BadInput, match=r"limit|deeply|no formula"):
        extract(text)


def test_a_paper_that_is_cut_off_anywhere_gives_a_batch(extract):
    text = SAMPLE.read_text()
    counts = [len(understood(extract(text[:end]))) for end in range(text.index("moves"), len(text), 97)]
    assert counts[0] <= 1 and max(counts) >= 9


def test_the_command_writes_a_batch_whose_claims_are_all_proved(tmp_path):
    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "prover", *arguments], cwd=tmp_path, capture_output=True, text=True
        )

    assert "claims: 11;" in run("extract", SAMPLE, "-o", "claims.toml", "--assume", "n >= 3").stderr
    assert prover.run_batch(tmp_path / "claims.toml", tmp_path / "out", timeout=60).counts["proved"] == 11
    assert run("extract", SAMPLE, "--assume", "n >=").returncode == 2
