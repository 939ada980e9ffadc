import csv
import io
from dataclasses import replace

import pytest

import prover
from chess_encodings.errors import BadInput
from prover.batch import reading
from prover.batch.entries import Entry
from prover.batch.limits import Limits, parse_memory
from prover.batch.reading import collect


def read(raw, name, encoding=None):
    return reading.read(raw, name, encoding).entries


TEXT = "# kings\nd_8²(K) = 7\n1 + 1 = 2  # easy\n"
TOML = """# kings
[[claim]]
id = "king"
statement = "d_8²(K) = 7"
source = "Théorème 1"
timeout = 30

[[claim]]
statement = '1 \\geq 2'
expect = "refuted"
"""
CLEAN = {
    TEXT: [Entry("1", 0, "d_8²(K) = 7"), Entry("2", 0, "1 + 1 = 2")],
    TOML: [
        Entry("king", 0, "d_8²(K) = 7", source="Théorème 1", timeout=30),
        Entry("2", 0, "1 \\geq 2", expect="refuted"),
    ],
}
WAYS_OF_SAVING = {
    **{name: lambda text, name=name: text.encode(name) for name in ("utf-8", "utf-8-sig", "cp1252", "utf-32")},
    **{name: lambda text, name=name: text.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be")},
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: text.replace("\n", "\n \t\n\n").encode(),
    "stray spaces": lambda text: text.replace("\n", " \t\n  ").replace(" = ", "  =  ").encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "zero-width spaces": lambda text: text.replace("=", "\u200b=").encode(),
    "colour codes": lambda text: text.replace("\n", "\x1b[0m\n\x1b[1;32m").encode(),
    "fenced": lambda text: f"```toml\n{text}```\n".encode(),
    "padded": lambda text: text.encode() + b"\0\0",
    "case": lambda text: text.replace("claim", "Claim").replace("id", "ID").replace("refuted", " REFUTED.").encode(),
    "curly quotes": lambda text: text.replace('= "', "= “").replace('"\n', "”\n").encode(),
}


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
@pytest.mark.parametrize("text", CLEAN, ids=["text", "toml"])
def test_a_file_reads_the_same_however_it_was_saved(text, way):
    assert [replace(entry, line=0) for entry in read(WAYS_OF_SAVING[way](text), "claims.txt")] == CLEAN[text]


@pytest.mark.parametrize(
    ("table", "line", "complaint"),
    [
        ('[[claim]]\nstatment = "1 = 1"', 5, "unknown key 'statment': did you mean 'statement'?"),
        ('[[claim]]\nid = "a"\nstatement = "2 = 2"', 4, "the id 'a' is repeated from line 1"),
        ('[[claim]]\nstatement = "1 = 1"\nexpect = "maybe"', 6, "not 'maybe'"),
        ('[[claim]]\nstatement = "1 = 1"\nStatement = "1 = 2"', 6, "'statement' is repeated"),
        ('[[claim]]\nstatement = "1 = 1"\nstatement = "1 = 2"', 6, "the key is repeated"),
        ('[[claim]]\nstatement = "1 = 1"\ntimeout = 0', 6, "timeout must be a positive"),
        ('[[claim]]\nstatement = "1 = 1"\ntimeout = nan', 6, "timeout must be a positive"),
        ('[[claim]]\nstatement = "1 = 1"\nengine = "z3"', 6, "unknown engine"),
        ('[[claim]]\nstatement = ["1 = 1"]', 5, "one value"),
        ('[[claim]]\nnote = "later"', 4, "no statement"),
        ('[[claim]]\n\nstatement = "1 = 1', 6, "not TOML"),
        ('[[claim]]\nstatement = """1 = 1', 5, "not TOML"),
        ('[[claim]]\nstatement = "1 \\geq 1"', 5, "single quotes"),
        ('[[claim]]\nstatement = "d_8^2(\\tilde{Q}) = 2"', 5, "single quotes"),
        ('[[claims]]\nstatement = "1 = 1"', 4, "unknown table 'claims'"),
    ],
)
def test_a_bad_table_is_named_with_its_line_and_the_rest_are_read(table, line, complaint):
    text = f'[[claim]]\nid = "a"\nstatement = "1 = 1"\n{table}\n[[claim]]\nstatement = "3 = 3"\nexpect = false'
    first, bad, last = read(text.encode(), "claims.toml")
    assert complaint in bad.error
    assert bad.line == line
    assert (first.error, last.error, last.statement, last.expect) == (None, None, "3 = 3", "refuted")


def test_a_header_inside_a_string_starts_no_table():
    text = '[[claim]]\nnote = """see\n[[claim]]\n"""\nstatement = """1 =\n  1"""\n[[claim]]\nstatement = "2 = 2"'
    assert read(text.encode(), "a.toml") == [Entry("1", 1, "1 = 1", note="see\n[[claim]]"), Entry("2", 7, "2 = 2")]


def test_inline_tables_are_read_and_a_stray_key_is_named():
    stray, claim = read(b'timeout = 3\nclaim = [{statement = "1 = 1"}]', "a.toml")
    assert "'timeout' is outside" in stray.error
    assert claim == Entry("2", 2, "1 = 1")


def test_a_heading_in_brackets_leaves_a_text_file_text():
    assert [entry.statement for entry in read(b"[kings]\n1 = 1", "a.txt")] == ["[kings]", "1 = 1"]


def test_a_default_id_gives_way_to_a_given_one():
    assert [(e.id, e.error) for e in collect(["1 = 1", {"id": 1, "statement": "2 = 2"}])] == [("1'", None), ("1", None)]


@pytest.mark.parametrize("raw", [b"", b"# nothing\n\n", b"PK\3\4" + b"\0\0\0\0x" * 99, "1 = 1".encode("utf-16")[:-1]])
def test_a_file_with_no_statement_is_refused(raw):
    with pytest.raises(BadInput, match=r"claims\.txt"):
        read(raw, "claims.txt")


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        (["- a <= 4", "- b < 2"], [("1", "a <= 4"), ("2", "b < 2")]),
        (["- a <= 4"], [("1", "a <= 4")]),
        (
            ["• a = 1", "* -b = 2", r"\item c = 3", "- (7) d = 4"],
            [("1", "a = 1"), ("2", "-b = 2"), ("3", "c = 3"), ("7", "d = 4")],
        ),
        (
            ["(2) a = 1", "[3] b = 2", "4. c = 3", "v) d = 4"],
            [("2", "a = 1"), ("3", "b = 2"), ("4", "c = 3"), ("v", "d = 4")],
        ),
        (["1.9 a = 1", "1.10 b = 2", "2.1 c = 3"], [("1.9", "a = 1"), ("1.10", "b = 2"), ("2.1", "c = 3")]),
        (
            ["7\ta = 1", "T2\t-b = 2", "Theorem 3.1. c = 3"],
            [("7", "a = 1"), ("T2", "-b = 2"), ("Theorem 3.1", "c = 3")],
        ),
        (["1 a = 1", "2 b = 2"], [("1", "a = 1"), ("2", "b = 2")]),
        ([r"a = 4 \qquad (9)", "b = 4\t(2.1)", "$c = 4$ (3)"], [("9", "a = 4"), ("2.1", "b = 4"), ("3", "$c = 4$")]),
        (["(1) a = 1", "(1) b = 2"], [("1", "a = 1"), ("1 (2)", "b = 2")]),
        (
            ["2 a = 1", "-b = 2", "1.5 < 2", "2 + 2 = 4", "c =  (2)"],
            [("1", "2 a = 1"), ("2", "-b = 2"), ("3", "1.5 < 2"), ("4", "2 + 2 = 4"), ("5", "c = (2)")],
        ),
    ],
)
def test_a_lists_markers_are_dropped_and_its_labels_are_ids(lines, wanted):
    entries = read("\n".join(lines).encode(), "claims.txt")
    assert [(entry.id, entry.statement, entry.error) for entry in entries] == [(*pair, None) for pair in wanted]


@pytest.mark.parametrize(
    "lines", [["1 = 1", "- a = -6"], ["1 = 1", "1.5 a = 9"], ["2 a = 2", "3 a = 3"], ["1.5 a = 9", "3.5 a = 21"]]
)
def test_what_may_be_a_marker_or_mathematics_gets_no_verdict(lines):
    assert " may be a " in read("\n".join(lines).encode(), "claims.txt")[1].error


@pytest.mark.parametrize(
    "statement", ["3 < d_4^2(N) ≤ 4", "3<n≤k for n in 4..4, k in 1..1", "1 < n ≠ k for n, k in 2..2"]
)
def test_a_macs_relations_are_not_read_as_windows_scripts(statement):
    raw = statement.encode("mac-roman")
    assert "Mac-Roman" in read(raw, "claims.txt")[0].error
    assert read(raw, "claims.txt", "mac-roman") == [Entry("1", 1, statement)]


def test_the_report_names_a_guessed_encoding(tmp_path):
    (file := tmp_path / "claims.toml").write_bytes(
        'title = "Mine"\n[[claim]]\nstatement = "1 = 1"\nsource = "Теорема 3"'.encode("cp1251")
    )
    with pytest.warns(UserWarning, match="Windows-1252"):
        assert prover.run_batch(file, tmp_path / "guessed", jobs=1)
    for name in ("report.md", "report.html"):
        assert all(words in (tmp_path / "guessed" / name).read_text() for words in ("Windows-1252", "Mine"))
    assert prover.run_batch(file, tmp_path / "told", jobs=1, encoding="cp1251")[0]["source"] == "Теорема 3"
    assert "Windows-1252" not in (tmp_path / "told" / "report.md").read_text()


def test_numbers_and_curly_quotes_in_values_stay_as_typed():
    text = "[[claim]]\nid = 1.10\nsource = 2.50\nstatement = ‘1 \\leq 5’\nnote = “Pósa’s “big” one”"
    assert read(text.encode(), "a.toml") == [Entry("1.10", 1, "1 \\leq 5", source="2.50", note="Pósa’s “big” one")]


SHEET = [["id", "statement", "expect"], ["1.10", "radius(K, 8, 2) = 4", ""], ["T2", "e_4^2(N; 0,0) = 4", "refuted"]]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("above", ["", "sep=;\r\n", "Claims of my paper,,\n\n"])
@pytest.mark.parametrize(
    ("case", "end", "encoding"), [(str, "\n", "utf-8"), (str.upper, "\r\n", "utf-16"), (str.title, "\r", "cp1252")]
)
def test_a_sheet_reads_the_same_however_it_was_saved(separator, above, case, end, encoding):
    csv.writer(file := io.StringIO(), delimiter=separator, lineterminator=end).writerows(
        [map(case, SHEET[0]), *SHEET[1:], ["", ""]]
    )
    entries = [replace(entry, line=0) for entry in read((above + file.getvalue()).encode(encoding), "claims.csv")]
    assert entries == [Entry("1.10", 0, SHEET[1][1]), Entry("T2", 0, SHEET[2][1], expect="refuted")]


def test_one_column_needs_no_quotes_and_other_columns_are_named():
    entries = read(b'Statement\nradius(K, 8, 2) = 4\n"max(1, 2) = 2"', "a.csv")
    assert [entry.statement for entry in entries] == ["radius(K, 8, 2) = 4", "max(1, 2) = 2"]
    assert reading.read(b"Page,statement\n3,1 = 1", "a.csv").origin["notes"] == ["these columns were not read: 'Page'."]


@pytest.mark.parametrize(
    ("row", "complaint"), [("a,n < 3 for n = 1,2,3", "more cells"), ('a,"1 = 1', "quotes"), ("a,", "no statement")]
)
def test_a_bad_row_is_named_and_the_rest_are_read(row, complaint):
    bad, good = read(f"id,statement\n{row}\nb,2 = 2".encode(), "a.csv")
    assert (complaint in bad.error, bad.line, good) == (True, 2, Entry("b", 3, "2 = 2"))


def test_sizes():
    assert {parse_memory(size) for size in ("512M", "512 mb", "0.5GiB", 2**29, "524288k")} == {2**29}
    for size in ("", "lots", "-1G", "500", "1e9", 0):
        with pytest.raises(BadInput):
            parse_memory(size)


def test_limits_are_higher_if_either_is():
    tried = Limits(10, 2**30)
    assert all(limits.exceed(tried) for limits in (Limits(11, 2**29), Limits(None, 2**30), Limits(5, 2**31)))
    assert not any(limits.exceed(tried) for limits in (tried, Limits(9, 2**30), Limits(10, 2**29)))
    assert not Limits().exceed(Limits())
