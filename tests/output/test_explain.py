import re
from pathlib import Path

import dratify
import pytest

import prover
from forging import claiming, pack, parts
from prover.kernel.rules import CHECKERS
from prover.kernel.rules.lemmas.registry import LEMMAS
from prover.kernel.rules.theorems import THEOREMS
from prover.output.proofs import lemma_reasons, theorems
from prover.output.proofs.reasons import REASONS

FOLDER = Path(__file__).parents[1] / "certificates"
STORED = sorted(FOLDER.glob("*.zip"))
EXPANSION = re.compile(r"unite\(|sum\(1 for|\d\)\[|#\w|\[\[|\(s\)|\{\w\}[^_ ]")


def explained(statement, folder, **options):
    prover.check(statement).save(folder / "proof.zip")
    return " ".join(prover.explain(folder / "proof.zip", **options).split())


def test_every_kind_of_step_has_its_sentence():
    assert set(REASONS) == set(CHECKERS)
    assert set(lemma_reasons.LEMMAS) == {*LEMMAS, "comparison"} and set(theorems.THEOREMS) == set(THEOREMS)


@pytest.mark.long(keep=26)
@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_each_stored_certificate_reads_as_a_proof_and_another_checker_agrees(path, tmp_path):
    words = prover.explain(path, export=tmp_path)
    assert re.search(r"Steps? 1\b", words) and "Conclusion." in words and "What must be trusted" in words
    assert not EXPANSION.search(words) and max(map(len, words.splitlines())) <= 120
    assert {*re.findall(r"step-\d+", words)} == {re.match(r"step-\d+", file.name)[0] for file in tmp_path.iterdir()}
    for formula in tmp_path.glob("*.cnf"):
        lines = [line.split() for line in formula.with_suffix(".lrat").read_text().splitlines()]
        lemmas = "".join(" ".join(line[1 : line.index("0") + 1]) + "\n" for line in lines if line[1] != "d")
        assert dratify.check_proof(dratify.parse_dimacs(formula.read_text()), lemmas).ok


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("lemma_proof", "the displacement (2, 4, 5) is in none of those 25 hyperplanes"),
        ("lemma_proof-2", "adding 3 to the side adds at most 2 to the diameter"),
        ("lemma_proof-2", "By step 6, d_7^2(N) <= 5."),
        ("lemma_proof-19", "On 5x5, of total weight 4: 4 | . 1 . . 1 3 | . . . . ."),
        ("lemma_proof-12", "By arithmetic, no case has n < 2."),
        ("lemma_proof-20", "By steps 2, 7, independence(K, 1x2) <= 1."),
        ("weights", "has to rise by 4995, and one move raises it by at most 3"),
        ("congruence", "changes that sum by 0 modulo 2, and it has to change by 4995"),
        ("landmarks", "eccentricities: 5 at (0, 0), 4 at (3, 3)"),
        ("duals-2", "1 size(A) >= 4 1 size(A intersect {(0, 0), (0, 1), (0, 2), (0, 3)}) <= 1"),
        ("no_path", "of 247 variables and 1179 clauses, and checked its LRAT refutation, of 273 lines"),
        ("search", "By step 1, distance(N, 4x5, (0, 0), (1, 1)) = 4. So the statement is true."),
        ("recurrence", "holds in the 6 cases with 1 <= n <= 6"),
        ("burnside", "The total is 16."),
    ],
)
def test_the_numbers_of_a_step_are_filled_in(name, words):
    assert words in " ".join(prover.explain(FOLDER / f"{name}.zip").split())


def test_like_steps_are_one_table_and_come_after_their_premises():
    words = prover.explain(FOLDER / "shifting.zip")
    assert "Steps 1-5." in words and words.count("Give a weight") == 1
    for part in words.split("\n  Step ")[1:]:
        cited = re.findall(r"This uses steps? ([\d, -]+)", " ".join(part.split("\n\n")[0].split()))
        assert all(int(x) < int(part.partition(".")[0]) for run in cited for x in re.findall(r"\d+", run))


@pytest.mark.parametrize("name", ["lemma_proof-19", "all_subsets", "violation", "arithmetic_proof", "pocket"])
def test_latex_is_a_whole_document_with_the_same_steps(name):
    text, latex = (prover.explain(FOLDER / f"{name}.zip", format=format) for format in ("text", "latex"))
    assert latex.startswith(r"\documentclass") and latex.endswith(r"\end{document}") and latex.isascii()
    assert re.findall(r"Steps? [\d-]+\.", text) == re.findall(r"Steps? [\d-]+\.", latex.replace(r"{\textendash}", "-"))
    assert latex.count(r"\begin{") == latex.count(r"\end{") and latex.count("$") % 2 == 0


def test_the_users_names_stand_for_their_expansions(tmp_path):
    statement = "let my_board = C(3, 2) minus {a1}; let f(x) = x[1] + x[2]; diameter(K, my_board) = f((0, 3))"
    words = explained(statement, tmp_path)
    assert "Step 1. diameter(K, my_board)" in words and not EXPANSION.search(words)
    assert r"\mathrm{diameter}(K, \mathrm{my\_board})" in explained(statement, tmp_path, format="latex")


@pytest.mark.parametrize(
    ("statement", "shown"),
    [
        ("x[1] + x[2] < 1 for x in C(2, 2)", "0 + 1 < 1"),
        ("max(x[i] for i in 1..2) < 1 for x in C(2, 2)", "max(0, 1) < 1"),
        ("count(x[i] = 0 for i in 1..2) = 2 for x in C(2, 2)", "1 = 2"),
        (
            "size({y in C(2, 1) : count(y[i] = x[i] for i in 1..1) > 0}) = 0 for x in C(2, 1)",
            "size({y in C(2, 1) : (if y[1] = 0 then 1 else 0) > 0}) = 0",
        ),
        ("((x[i] = 0 for i in 1..2) iff x[1] = 0) for x in C(2, 2)", "0 = 0 and 1 = 0 iff 0 = 0"),
    ],
)
def test_a_counterexample_has_its_coordinates_put_in(statement, shown):
    assert prover.check(statement).counterexample["statement"] == shown
    assert prover.check(shown).verdict == "refuted"


def test_the_conclusion_names_what_decides_the_statement(tmp_path):
    words = explained("distance(N, 8, a1, y) <= 3 for y in C(8, 2)", tmp_path)
    assert "By step 1, the statement fails at y = (0, 6)." in words
    words = explained("distance(N, 8, a1, y) <= 6 for y in C(8, 2)", tmp_path)
    assert "Conclusion. Exact evaluation with step 1, case by case, shows that the statement is true." in words


def test_an_unknown_format_is_bad_input():
    with pytest.raises(prover.BadInput, match="choose text, latex"):
        prover.explain(FOLDER / "search.zip", format="pdf")


def test_a_forged_certificate_is_not_explained(tmp_path):
    (tmp_path / "forged.zip").write_bytes(pack(claiming(parts("d_4^2(N) = 5")[0], "d_4^2(N) = 4")).getvalue())
    with pytest.raises(prover.BadInput, match="rejected"):
        prover.explain(tmp_path / "forged.zip")
