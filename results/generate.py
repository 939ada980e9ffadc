"""Decide the statements in this folder, and publish what was found: reports, certificates and the pages."""

import argparse
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import headlines
import pages
import records
import sequences
from records import AUDITS, CHECKED, FILES, HOME, OEIS, OPEN_PROBLEMS

import prover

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


def publish_report(home: Path, name: str, batch: prover.BatchResult) -> None:
    """Most certificates stay behind, so the report loses its links to them."""
    report = re.sub(r"\[(\w+)\]\(certificates/[\w.-]+\)", r"\1", (batch.folder / "report.md").read_text("utf-8"))
    records.verdicts_path(home, name).with_suffix(".md").write_text(report, "utf-8")


def keep_certificates(home: Path, name: str, batch: prover.BatchResult) -> None:
    """Those to which a page links."""
    folder, chosen = records.kept_folder(home, name), {headline.id for headline in headlines.read(home)}
    if folder.exists():
        shutil.rmtree(folder)
    for row in batch:
        if "certificate" in row and (row["id"] in chosen or (name == OEIS and sequences.is_formula(row["id"]))):
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(batch.folder / row["certificate"], folder / f"{row['id']}.zip")


def publish_folder(target: Path, batch: prover.BatchResult) -> None:
    """All of the batch's folder, but for what earlier runs left there."""
    if target.exists():
        shutil.rmtree(target)
    (target / "certificates").mkdir(parents=True)
    reports = ["batch.json", "results.jsonl", "report.md", "report.html", "report.csv", "report.tex"]
    for file in [*reports, *(row["certificate"] for row in batch if "certificate" in row)]:
        shutil.copyfile(batch.folder / file, target / file)


def publish(home: Path, name: str, batch: prover.BatchResult) -> None:
    if name == OPEN_PROBLEMS:
        publish_folder(home / name, batch)
        return
    verdicts = records.verdicts_of_batch(batch.folder)
    records.write_rows(records.verdicts_path(home, name), records.Verdict._fields, verdicts)
    keep_certificates(home, name, batch)
    if name in AUDITS:
        publish_report(home, name, batch)


def generate(home: Path, names: Sequence[str], work: Path, jobs: int | None) -> list[str]:
    """Returns the problems. A file that has one is not published."""
    problems = []
    for name in names:
        batch = decide(home, name, work, jobs)
        if batch.exit_status:
            problems += surprises(batch)
        else:
            publish(home, name, batch)
    if not problems:
        pages.write(home)
    return problems


def check(home: Path, names: Sequence[str], work: Path, jobs: int | None) -> list[str]:
    """Returns the problems, and writes nothing outside `work`."""
    try:
        problems = [f"{path.name} is stale, so run generate.py --pages" for path in pages.stale(home)]
    except records.OutOfDate as error:
        problems = [str(error)]
    for name in names:
        batch = decide(home, name, work, jobs)
        problems += surprises(batch)
        problems += differences(records.published(home, name), records.verdicts_of_batch(batch.folder))
    return problems


def main(arguments: Sequence[str] | None = None, home: Path = HOME) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"run only these of {', '.join(FILES)}")
    parser.add_argument("--check", action="store_true", help="write nothing; fail on a changed verdict or a stale page")
    parser.add_argument("--pages", action="store_true", help="decide nothing; only write the pages, or check them")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    parser.add_argument("--work", type=Path, metavar="DIR", help="keep the batches' folders here, and resume from them")
    options = parser.parse_args(arguments)
    if strange := [name for name in options.names if name not in FILES]:
        parser.error(f"{strange[0]} is not one of {', '.join(FILES)}")
    if options.pages and options.names:
        parser.error("--pages decides nothing, so it takes no NAME")
    action, default = (check, CHECKED) if options.check else (generate, FILES)
    names = () if options.pages else options.names or default
    try:
        with tempfile.TemporaryDirectory() as scratch:
            problems = action(home, names, options.work or Path(scratch), options.jobs)
    except (prover.BadInput, records.OutOfDate, OSError) as error:
        parser.error(str(error))
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
