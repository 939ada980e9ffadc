"""A statement that is killed goes on from its finished steps."""

import io
import json
import re

import pytest

import prover
from forging import pack, unpack
from prover.search import tuning
from prover.search.portfolio.planner import Planner

WITH_LRAT = "domination(Q, 7, 2) = 4 and d_5^2(N) = 4"


def resumed(notes):
    return sum(int(match[1]) for note in notes if (match := re.match(r"it went on from (\d+)", note)))


def test_stored_steps_need_no_search_and_give_a_whole_certificate(tmp_path, monkeypatch):
    first = prover.check(WITH_LRAT, engine="sat", checkpoint=tmp_path / "kept")
    monkeypatch.setattr(Planner, "_run", lambda *_: pytest.fail("it searched again"))
    second = prover.check(WITH_LRAT, checkpoint=tmp_path / "kept", certificate=tmp_path / "c.zip")
    assert (resumed(first.notes), second.verdict) == (0, "proved") and resumed(second.notes) > 2
    assert any("lrat" in step for step in unpack(tmp_path / "c.zip")[0]["proof"]) and prover.verify(tmp_path / "c.zip")


@pytest.mark.parametrize("damage", ["cut off", "forged", "reported"])
def test_a_stored_step_is_not_believed(tmp_path, damage):
    prover.value("d_8^2(N)", checkpoint=tmp_path)
    (file,) = tmp_path.glob("*/*.zip")
    manifest, _ = unpack(io.BytesIO(whole := file.read_bytes()))
    lie = {**manifest["proof"][-1], "bounds": ["5", "5"], **({"rule": "reported"} if damage == "reported" else {})}
    file.write_bytes(whole[:-30] if damage == "cut off" else pack({**manifest, "proof": [lie]}).getvalue())
    result = prover.value("d_8^2(N)", checkpoint=tmp_path, trust_solver=True)
    assert (result.exact, resumed(result.notes)) == (6, 0)
    assert any("did not pass" in note for note in result.notes) == (damage != "reported")


def test_a_folder_that_cannot_be_made_is_an_error_before_the_work(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OSError, match="file"):
        prover.check("1 = 1", checkpoint=tmp_path / "file")


def test_a_batch_that_is_killed_goes_on_within_the_statement(bench):
    statement = f"d_9^2(N) = 6 and ({bench.ENDLESS})"
    with tuning.override(tuning.Checkpoints, pause=0, pause_factor=0):
        process = bench.start([statement], "--jobs", 1)
        bench.until(lambda: list(bench.out.glob("checkpoints/*/*.zip")))
    process.kill()
    process.wait()
    assert resumed(prover.run_batch([statement], bench.out, timeout=0.5)[0]["notes"]) > 0
    assert prover.verify(bench.out) and json.loads((bench.out / "batch.json").read_text())["finished"]


def test_a_verdict_clears_its_steps(tmp_path):
    with tuning.override(tuning.Checkpoints, pause=0):
        assert prover.run_batch(["d_9^2(N) = 6"], tmp_path)
    assert not (tmp_path / "checkpoints").exists()
