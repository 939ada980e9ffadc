"""Decide the statements in this folder, and publish what was found: reports, certificates and README.md."""

import argparse
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

import records
import summary
from records import AUDITS, FILES, OPEN_PROBLEMS

import prover

HOME = Path(__file__).parent
TIMEOUT = 600  # for one statement: far more than any needs, so that a slow machine changes no verdict


def decide(home: Path, name: str, work: Path, jobs: int | None) -> prover.BatchResult:
    started = time.monotonic()
    batch = prover.run_batch(home / f"{name}.toml", work / name, jobs=jobs, timeout=TIMEOUT)
    print(f"{name}: {len(batch)} statements in {time.monotonic() - started:.0f} s", flush=True)
    return batch


def surprises(batch: prover.BatchResult) -> list[str]:
    return [
        f"{row['id']}: {row['verdict']}, expected {row['expect']}" + (f" ({row['reason']})" if "reason" in row else "")
        for row in batch
        if row["status"] != "expected"
    ]


def differences(committed: list[records.Verdict], fresh: list[records.Verdict]) -> list[str]:
    """Evidence and counterexamples are left out: they may depend on which method finishes first."""
    before, after = ({row.id: f"{row.verdict}: {row.statement}" for row in rows} for rows in (committed, fresh))
    return [
        f"{key}: the report has {before.get(key, 'no row')}; this run has {after.get(key, 'no row')}"
        for key in before | after
        if before.get(key) != after.get(key)
    ]


def publish_audit(home: Path, name: str, batch: prover.BatchResult) -> None:
    """The report and the verdicts. The certificates stay behind, so the report loses its links to them."""
    table = records.verdicts_path(home, name)
    table.parent.mkdir(exist_ok=True)
    records.write_verdicts(table, records.verdicts_of_batch(batch.folder))
    report = (batch.folder / "report.md").read_text("utf-8")
    table.with_suffix(".md").write_text(re.sub(r"\[(\w+)\]\(certificates/[\w.-]+\)", r"\1", report), "utf-8")


def publish_folder(target: Path, batch: prover.BatchResult) -> None:
    """All of the batch's folder, but for what earlier runs left there."""
    if target.exists():
        shutil.rmtree(target)
    (target / "certificates").mkdir(parents=True)
    reports = ["batch.json", "results.jsonl", "report.md", "report.html", "report.csv", "report.tex"]
    for file in [*reports, *(row["certificate"] for row in batch if "certificate" in row)]:
        shutil.copyfile(batch.folder / file, target / file)


def generate(home: Path, names: list[str], work: Path, jobs: int | None) -> list[str]:
    """Returns the problems. A file that has one is not published."""
    problems = []
    for name in names:
        batch = decide(home, name, work, jobs)
        if batch.exit_status:
            problems += surprises(batch)
        elif name == OPEN_PROBLEMS:
            publish_folder(home / name, batch)
        else:
            publish_audit(home, name, batch)
    if not problems:
        (home / "README.md").write_text(summary.page(home), "utf-8")
    return problems


def check(home: Path, names: list[str], work: Path, jobs: int | None) -> list[str]:
    """Returns the problems, and writes nothing outside `work`."""
    problems = []
    for name in names:
        batch = decide(home, name, work, jobs)
        problems += surprises(batch)
        problems += differences(records.published(home, name), records.verdicts_of_batch(batch.folder))
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"run only these of {', '.join(FILES)}")
    parser.add_argument("--check", action="store_true", help="rerun the audits, and fail if a verdict has changed")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    parser.add_argument("--work", type=Path, metavar="DIR", help="keep the batches' folders here, and resume from them")
    options = parser.parse_args()
    if strange := [name for name in options.names if name not in FILES]:
        parser.error(f"{strange[0]} is not one of {', '.join(FILES)}")
    action, names = (check, AUDITS) if options.check else (generate, FILES)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            problems = action(HOME, options.names or list(names), options.work or Path(scratch), options.jobs)
    except (prover.BadInput, records.OutOfDate, OSError) as error:
        parser.error(str(error))
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
