"""The referee's report. tests/latex_reports.py writes one for a real TeX to compile."""

import json
import re
import shutil
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup

import prover
from latex_reports import HOSTILE, UNSAFE, WRITTEN
from prover.batch import executor
from prover.batch.report import Totals, sections, typesetting, write_reports
from prover.batch.report.formulas import Refused, breakable_parts
from prover.batch.report.illustration import Illustration
from prover.batch.report.mathml import mathml

CLAIMS = [
    {"id": "true", "statement": r"$d_{3}^{2}(K) \leq 2$"},
    {"id": "known", "statement": "size(A) < 4 for A subset C(2,2)", "expect": "refuted"},
    {"id": "false", "statement": r"let m = 4; $d_{m}^{2}(N)=4$", "source": "Theorem 3", "note": "It is $2^{2}+1$."},
    {"id": "near", "statement": "d_n^3(Q) = 2 for n in 2..5"},
    {"id": "large", "statement": "d_8^100(K) = 8"},
    {"id": "sum", "statement": "1 + 1 = 3"},
    {"id": HOSTILE, "statement": "d_3^2(K) = 2", "source": HOSTILE, "note": HOSTILE},
    *({"statement": statement} for statement in UNSAFE),
]


def page_of(batch):
    return BeautifulSoup((batch.folder / "report.html").read_text(), "html.parser")


def articles(batch):
    return {article.h3.text: article for article in page_of(batch)("article")}


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    return prover.run_batch(CLAIMS, tmp_path_factory.mktemp("report"), jobs=1)


def test_refutations_come_first_and_among_them_the_unexpected(batch):
    order = [
        "false",
        "near",
        "large",
        "sum",
        "known",
        *(row["id"] for row in batch if row["verdict"] == "error"),
        "true",
    ]
    assert list(articles(batch)) == [*order, HOSTILE]
    assert re.findall(r"\\begin\{claim\}\{(\w+)\}", (batch.folder / "report.tex").read_text()) == order


def test_a_refutation_has_both_readings_its_source_and_its_notes(batch):
    article = articles(batch)["false"]
    written, understood = article.find(class_="sides")("div")
    assert [line.text for line in written("p")] == ["Let m = 4", "dm2(N)=4"]
    assert written.msubsup and understood.msubsup and understood.code.text == batch["false"]["statement"]
    assert article.find(class_="source").text == "Theorem 3" and article.find(class_="note").msup
    assert batch["near"]["notes"][0] in articles(batch)["near"].text


def test_a_refutation_on_a_small_board_has_its_picture(batch):
    found = articles(batch)
    assert [name for name, article in found.items() if article.svg] == ["false", "near", "known"]
    assert [name for name, article in found.items() if "prover show" in article.text] == ["large"]
    assert (batch.folder / "report.tex").read_text().count(r"\begin{tikzpicture}") == 3


def test_the_page_is_self_contained_and_text_stays_text(batch):
    page = page_of(batch)
    assert not page(["script", "img", "link", "b", "image"]) and len(page("style")) == 1
    assert [tag.name for tag in page(style=True)] == ["figure"] * 3
    links = {"#refuted", "#error", "#proved", *(row["certificate"] for row in batch if "certificate" in row)}
    assert {tag["href"] for tag in page(href=True)} == links
    assert articles(batch)[HOSTILE].text.count(HOSTILE) == 3


def test_no_text_becomes_a_tex_command(batch):
    text = (batch.folder / "report.tex").read_text()
    assert text.isascii() and "^^" not in text and text.count(r"\end{document}") == 1
    assert not re.search(r"\\(input|write|def|href|style)\b|\\write18", text)
    body = re.sub(r"\\[\\{}%]|%\n", "", text.partition(r"\begin{document}")[2])
    assert "%" not in body and body.count("{") == body.count("}")


@pytest.mark.parametrize(
    "text", [*UNSAFE, "$2^10$", "$d(Q~)$", r"$x \in {1, 2}$", "$2^(n+1)$", "ᵎ", "$ $", "d_n^2(K) >= 1"]
)
def test_what_is_unsafe_or_would_be_misread_stays_verbatim(text):
    assert typesetting.as_written(text) == typesetting.verbatim(text)


def test_what_authors_write_is_typeset():
    for text in (text for text in WRITTEN if "\\" in text or not text.isascii()):
        runs = typesetting.as_written(typesetting.split_preamble(text)[1])
        assert "code" not in {run.kind for run in runs}, text
    assert [run.text for run in typesetting.as_written(WRITTEN[0]) if run.kind == "words"] == ["for any ", ", "]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("r₈³(Q̃) ≥ ⌈n/2⌉", r"r_8^3(\tilde Q) \geq \lceil n/2 \rceil"),
        (r"\bigl(a\hskip 5.6pt\not=\dfrac12\bigr)\label{x}", r"(a\ \neq \frac{1}{2})"),
        (r"\begin{align} a &= b \end{align}", "a = b"),
        (r"\text{if $n$ is odd}", r"\text{if}\ n\ \text{is odd}"),
    ],
)
def test_spellings_of_one_formula(written, meant):
    assert breakable_parts(written) == breakable_parts(meant)


def test_mathml_has_no_link_and_no_markup_even_from_unchecked_latex():
    assert "href" not in mathml(r"\href{https://example.org}{x}") and "color" not in mathml(r"\color{red}x")
    assert "<b>" not in mathml(r"\text{<b>}") + mathml(r"\text{&#x3c;b&#x3e;}")
    with pytest.raises(Refused):
        mathml(r"\input{x}")


class Idle:
    """An executor that draws one picture over and over, or fails."""

    def __init__(self, fails=False):
        self.fails = fails

    def run(self, *_):
        if self.fails:
            raise executor.Lost
        return Illustration("<svg></svg>", "% a picture", 10, 10)


def rewritten(batch, folder, drawing):
    shutil.copy(batch.folder / "results.jsonl", folder)
    write_reports(folder, json.loads((batch.folder / "batch.json").read_text()), Totals(), drawing)
    return list(articles(SimpleNamespace(folder=folder)).values())


def test_past_the_limits_every_claim_is_still_there(batch, tmp_path, monkeypatch):
    monkeypatch.setattr(sections, "MAX_TYPESET", 2)
    monkeypatch.setattr(sections, "MAX_PICTURES", 1)
    found = rewritten(batch, tmp_path, Idle())
    assert [(bool(one.math), bool(one.svg)) for one in found[:3]] == [(True, True), (True, False), (False, False)]
    assert len(found) == len(CLAIMS) and "d_8^100(K) = 8" in found[2].text
    assert found[-1].text.count(HOSTILE) == 3 and "\\write18" not in (tmp_path / "report.tex").read_text()


def test_a_fault_in_typesetting_or_drawing_does_not_cost_the_report(batch, tmp_path, monkeypatch):
    monkeypatch.setattr(typesetting, "claim_latex", lambda text: 1 / 0)
    first, *rest = rewritten(batch, tmp_path, Idle(fails=True))
    assert not first.math and not first.svg and "the left side is 5" in first.text
    assert len(rest) == len(CLAIMS) - 1
