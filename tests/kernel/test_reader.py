import io
import json
import random
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

import chess_encodings
import prover
from chess_encodings import clock
from forging import claiming, pack, parts, status
from prover.kernel import certificate
from prover.kernel.arithmetic import to_text
from prover.kernel.claim import Number
from prover.kernel.codec import decode_node
from prover.kernel.printer import text
from prover.language import parse
from prover.search.portfolio import archive
from prover.search.portfolio.verification import verify
from trusted import compiled_lines, rows, trusted_files

TRUE = claiming({"proof": []}, "1 = 1")


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        ({**TRUE, "format": 99}, "format 99"),
        ({**TRUE, "verdict": "unknown"}, "lacks a valid"),
        ({**TRUE, "claim": ["=", "n", 1]}, "unbound"),
        ({**TRUE, "claim": ["=", "9" * 2_000_000, 1]}, "limit"),
        (json.dumps(TRUE).replace("1]", "9" * 100_000 + "]"), "limit"),
        ("[" * 200_000, "nested too deeply"),
        (json.dumps({**TRUE, "claim": "X"}).replace('"X"', '["not",' * 500 + "1" + "]" * 500), "nesting"),
        (" " * 70_000_000, "limit on size"),
        ("[" + "[]," * 4_000_000 + "[]]", "limit on size"),
    ],
    ids=range(9),
)
def test_what_is_not_a_certificate_is_refused(manifest, cause):
    with pytest.raises(prover.BadInput, match=cause):
        verify(pack(manifest))


def test_an_oversized_archive_is_refused(monkeypatch):
    monkeypatch.setattr(certificate, "MAX_ARCHIVE_BYTES", 10**5)
    assert status(TRUE, {"padding": b"0" * 10**5}) == "refused"


def test_two_manifests_are_refused():
    with pytest.warns(UserWarning, match="Duplicate"):
        assert status(TRUE, {"certificate.json": json.dumps(TRUE)}) == "refused"


def test_a_claim_too_costly_to_replay_is_refused():
    manifest, _ = parts("e_4^2(K; 0,0) = 3", "sweep")
    for board in ([10**6, 10**6], [2**28, 1]):
        manifest["proof"][0]["subject"]["board"] = board
        with pytest.raises(prover.BadInput, match="too costly"):
            verify(pack(manifest))


@pytest.mark.parametrize("statement", ["n > 0 for n in 1..10^9", "9^9^9 > 0", "d_2^{10^6}(K) = 1"])
def test_a_claim_past_a_limit_is_refused(statement):
    with pytest.raises(prover.BadInput, match="too costly"):
        verify(pack(claiming(TRUE, statement)))


@pytest.mark.parametrize("number", [2**4095, 2**4097 - 1, 10**4000, -(7**5000)], ids=range(4))
def test_long_numbers_are_printed_exactly(number):
    assert to_text(number) == str(number)


def test_printing_long_numbers_notices_the_deadline():
    with clock.until(0), pytest.raises(clock.OutOfTime):
        text(Number(2**5000))


def test_each_claim_that_is_read_can_be_typed():
    """Whichever letter it binds, and even twice over."""
    claims = []
    for letter in map(chr, range(0x500)):
        inner = {"binder": "for", "variable": letter, "in": ["range", 1, 2], "where": None, "body": ["=", letter, 1]}
        with suppress(prover.BadInput):
            claims.append(decode_node({**inner, "body": inner}, "truth"))
    assert len(claims) == 2 * 26 + 24
    assert [parse(text(claim)) for claim in claims] == claims


def test_verify_keeps_its_time_limit():
    result = verify(pack(claiming(TRUE, "n > 0 for n in 1..10^8")), timeout=0.1)
    assert result.status == "unknown"
    with pytest.raises(ValueError, match="neither"):
        bool(result)


def test_damaged_bytes_never_crash_the_reader():
    rng, whole = random.Random(0), pack(*parts("d_3^2(K) = 2", "sat")).getvalue()
    assert zipfile.is_zipfile(io.BytesIO(whole))
    for number in range(3000):
        damaged = bytearray(whole[: rng.randrange(len(whole))] if number % 10 == 0 else whole)
        for _ in range(rng.randint(1, 3) if damaged else 0):
            damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        try:
            result = verify(io.BytesIO(damaged))
        except prover.BadInput:
            continue
        assert result.status == "rejected" or (result.statement, result.verdict) == ("d_3^2(K) = 2", "proved")


def test_the_kernel_runs_with_no_package_installed(tmp_path):
    prover.check("d_4^2(N) = 5", engine="sat", certificate=tmp_path / "good.zip")
    (tmp_path / "bad.zip").write_bytes(pack({**TRUE, "verdict": "refuted"}).getvalue())
    roots = ":".join(str(Path(package.__file__).parents[1]) for package in (prover, chess_encodings))
    for name, expected in [("good.zip", 0), ("bad.zip", 1), ("missing.zip", 2)]:
        command = [sys.executable, "-S", "-m", "prover.kernel", name]
        assert subprocess.run(command, cwd=tmp_path, env={"PYTHONPATH": roots}).returncode == expected


def test_the_trusted_code_imports_only_the_standard_library():
    files, outside = trusted_files()
    assert outside <= sys.stdlib_module_names
    assert not outside & {"subprocess", "pickle", "socket", "ctypes"}
    loaders = [file for file in files if "importlib" in file.read_text()]
    assert {"/".join(file.parts[-2:]) for file in loaders} == {  # each from its fixed table
        "rules/__init__.py",
        "lemmas/replay.py",
        "chess_encodings/twins.py",
    }
    assert all("kernel" in file.parts or "chess_encodings" in file.parts for file in files)


def test_the_manual_states_the_size_of_the_trusted_code():
    table, total = rows()
    page = (Path(__file__).parents[2] / "docs" / "trust.md").read_text()
    assert "\n".join(table) in page and f"{total:,} lines" in page and compiled_lines() in page


def test_many_templates_are_written_as_rows_where_they_would_not_fit(monkeypatch):
    monkeypatch.setattr(archive, "is_too_long", lambda raw: True)
    monkeypatch.setattr(archive, "MANY_ROWS", 1)
    manifest, _ = parts("d_6^9(Q) <= 3 and d_12^5(Q) <= 4 and d_17^4(Q) <= 3")
    packed = [step["data"]["plans"] for step in manifest["proof"] if "rows" in step["data"].get("plans", ())]
    assert (manifest["format"], status(manifest), bool(packed)) == (2, "accepted", True)
    rows, items = packed[-1]["rows"], packed[-1]["items"]
    for damage, outcome in [
        ({"rows": rows.partition(";")[0]}, "rejected"),
        ({"rows": f"{rows} {len(items)}"}, "refused"),
        ({"rows": f"{rows} -1"}, "refused"),
        ({"rows": [0]}, "refused"),
        ({"rows": rows.replace(" ", "\t")}, "refused"),
        ({"rows": ";" * 2**23}, "refused"),
        ({"items": {"items": [], "rows": ";" * len(items)}}, "refused"),
        ({"items": [*items, [[0]]]}, "refused"),
        ({"items": [*items, [0] * 5]}, "refused"),
    ]:
        packed[-1].update({"rows": rows, "items": items, **damage})
        assert status(manifest) == outcome, damage
