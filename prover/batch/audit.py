"""Verifying all of a batch's folder. Nothing is written, and no solver runs."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from prover.batch import rows
from prover.batch.folder import (
    CERTIFICATES,
    EARLIER,
    MANIFEST,
    REPORTS,
    RESULTS,
    certificate_path,
    read_manifest,
    sha256_of,
)
from prover.batch.report import one_line
from prover.batch.rows import DECIDED, Row
from prover.kernel.certificate import NotACertificate
from prover.search.portfolio.outcome import Options
from prover.search.portfolio.verification import CHECKABLE, Verification, is_about, verify

MAX_LISTED = 20
Problem = tuple[str, str]  # rejected or unknown, and why


def verify_folder(path: Path, timeout: float | None = None) -> tuple[Verification, str]:
    """The result, whose reason lists the problems, and what the rows say. Each certificate has the time limit."""
    Options(timeout=timeout)
    manifest, verdicts = read_manifest(path), Counter[str]()
    problems = [("rejected", problem) for problem in _file_problems(path, manifest)]
    if (path / RESULTS).is_file():
        with open(path / RESULTS, "rb") as file:
            for number, line in enumerate(file, 1):
                if (row := rows.decode(line)) is None:
                    problems.append(("rejected", f"{RESULTS}, line {number}: the row is damaged, or was changed"))
                    continue
                verdicts[row["verdict"]] += 1
                if problem := _row_problem(path, row, timeout):
                    problems.append((problem[0], f"{RESULTS}, line {number} (id {row['id'][:60]}): {problem[1]}"))
    if not problems:
        problems += [("rejected", f"{name} belongs to no row") for name in _strays(path)]
    totals = manifest.get("totals")
    if not problems and not (isinstance(totals, dict) and totals.get("verdicts") == verdicts):
        problems.append(("rejected", f"the totals in {MANIFEST} are not those of the rows"))
    certified = sum(verdicts[verdict] for verdict in DECIDED)
    summary = f"{verdicts['proved']:,} proved and {verdicts['refuted']:,} refuted, each by its certificate"
    summary += f"; {verdicts.total() - certified:,} with no verdict" * (verdicts.total() > certified)
    if not problems:
        return Verification("accepted", evidence="certified" if certified else "none"), summary
    status = "rejected" if any(kind == "rejected" for kind, _ in problems) else "unknown"
    lines = [one_line(text) for _, text in problems[:MAX_LISTED]]
    lines += [f"and {len(problems) - MAX_LISTED:,} more"] * (len(problems) > MAX_LISTED)
    return Verification(status, reason="\n  ".join(lines)), summary


def _file_problems(path: Path, manifest: dict[str, Any]) -> Iterator[str]:
    hashes = manifest.get("sha256")
    if manifest.get("finished") is not True or not isinstance(hashes, dict):
        yield "the batch has not finished; its command resumes it"
        return
    for name in (RESULTS, *REPORTS):
        if not (path / name).is_file():
            yield f"{name} is missing"
        elif sha256_of(path / name) != hashes.get(name):
            yield f"{name} was changed: its hash is not the one in {MANIFEST}"


def _strays(path: Path) -> list[str]:
    """Certificates that a reader would take for checked ones, though no row leads to them."""
    files = [path / name for name in (RESULTS, EARLIER) if (path / name).is_file()]
    named = {str(row.get("certificate")) for file in files for row in rows.read(file)}
    return sorted({f"{CERTIFICATES}/{file.name}" for file in path.glob(f"{CERTIFICATES}/*.zip")} - named)


def _row_problem(path: Path, row: Row, timeout: float | None) -> Problem | None:
    if row["verdict"] not in DECIDED and "certificate" not in row:
        return None
    file = certificate_path(path, row)
    if file is None:
        return "rejected", "its certificate is missing"
    if sha256_of(file) != row.get("sha256"):
        return "rejected", f"{row['certificate']} was changed: its hash is not the row's"
    try:
        checked = verify(file, timeout)
    except NotACertificate as error:
        return "rejected", str(error)
    if checked.status != "accepted":
        return checked.status, str(checked.reason)
    if not is_about(checked, row["statement"]):
        return "rejected", "its statement is not that of its certificate"
    if row["verdict"] != checked.verdict:
        return "rejected", "its verdict is not that of its certificate"
    if row["evidence"] not in CHECKABLE:
        return "rejected", "its evidence is not that of its certificate"
    return None
