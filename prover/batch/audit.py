"""Verifying all of a batch's folder. Nothing is written, and no solver runs."""

import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from prover.backends import hardware, lanes
from prover.backends.pool import SolverStopped
from prover.batch import rows
from prover.batch.folder import (
    CERTIFICATES,
    EARLIER,
    LATEX,
    MANIFEST,
    REPORTS,
    RESULTS,
    certificate_path,
    read_manifest,
    sha256_of,
)
from prover.batch.report.wording import one_line
from prover.batch.rows import DECIDED, Row
from prover.kernel.certificate import NotACertificate
from prover.search.portfolio.outcome import Options
from prover.search.portfolio.verification import CHECKABLE, Verification, is_about, verify

MAX_LISTED = 20
ALONE_SECONDS = 0.3  # about what it takes to start the other cores' processes
SHARES_PER_CORE = 64
_AUDITED = ("id", "statement", "verdict", "evidence", "certificate", "sha256")
Problem = tuple[str, str]  # rejected or unknown, and why
Audit = tuple[Problem | None, tuple[str, ...]]  # of one row, with the compiled loops that checked it


def verify_folder(path: Path, timeout: float | None = None, compiled: bool = True) -> tuple[Verification, str]:
    """The result, whose reason lists the problems, and what the rows say. Each certificate has the time limit."""
    Options(timeout=timeout)  # refuses a bad time limit
    manifest, sound = read_manifest(path), dict[int, Row]()
    problems = [("rejected", problem) for problem in _file_problems(path, manifest)]
    if (path / RESULTS).is_file():
        with open(path / RESULTS, "rb") as file:
            for number, line in enumerate(file, 1):
                if (row := rows.decode(line)) is None:
                    problems.append(("rejected", f"{RESULTS}, line {number}: the row is damaged, or was changed"))
                else:
                    sound[number] = {key: row[key] for key in _AUDITED if key in row}
    verdicts, used = Counter(row["verdict"] for row in sound.values()), set[str]()
    audits = _on_all_cores(path, list(sound.values()), timeout, compiled)
    for (number, row), (problem, loops) in zip(sound.items(), audits, strict=True):
        used.update(loops)
        if problem:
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
        evidence = "certified" if certified else "none"
        return Verification("accepted", evidence=evidence, compiled=tuple(sorted(used))), summary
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
        if name == LATEX and name not in hashes:
            continue  # format 1 does not require it
        if not (path / name).is_file():
            yield f"{name} is missing"
        elif sha256_of(path / name) != hashes.get(name):
            yield f"{name} was changed: its hash is not the one in {MANIFEST}"


def _strays(path: Path) -> list[str]:
    """Certificates that a reader would take for checked ones, though no row leads to them."""
    files = [path / name for name in (RESULTS, EARLIER) if (path / name).is_file()]
    named = {str(row.get("certificate")) for file in files for row in rows.read(file)}
    return sorted({f"{CERTIFICATES}/{file.name}" for file in path.glob(f"{CERTIFICATES}/*.zip")} - named)


def _on_all_cores(path: Path, listed: list[Row], timeout: float | None, compiled: bool) -> list[Audit]:
    """In order. The first rows are checked here, so that a small folder starts no process."""
    audits, start, cores = list[Audit](), time.monotonic(), hardware.cores()
    while len(audits) < len(listed) and (cores == 1 or time.monotonic() < start + ALONE_SECONDS):
        audits.append(_audit(path, listed[len(audits)], timeout, compiled))
    length = 1 + len(listed) // (SHARES_PER_CORE * cores)
    shares = [listed[first : first + length] for first in range(len(audits), len(listed), length)]
    found, stop = dict[int, list[Audit]](), ""
    try:
        found.update(lanes.each(_audits, [(path.absolute(), share, timeout, compiled) for share in shares]))
    except SolverStopped as error:
        stop = str(error).replace("the solver", "the check", 1)
    for number, share in enumerate(shares):
        audits += found.get(number) or [(("unknown", stop), ())] * len(share)
    return audits


def _audits(path: Path, share: list[Row], timeout: float | None, compiled: bool) -> list[Audit]:
    return [_audit(path, row, timeout, compiled) for row in share]


def _audit(path: Path, row: Row, timeout: float | None, compiled: bool) -> Audit:
    if row["verdict"] not in DECIDED and "certificate" not in row:
        return None, ()
    file = certificate_path(path, row)
    if file is None:
        return ("rejected", "its certificate is missing"), ()
    if sha256_of(file) != row.get("sha256"):
        return ("rejected", f"{row['certificate']} was changed: its hash is not the row's"), ()
    try:
        checked = verify(file, timeout, compiled)
    except NotACertificate as error:
        return ("rejected", str(error)), ()
    return _disagreement(row, checked), checked.compiled


def _disagreement(row: Row, checked: Verification) -> Problem | None:
    if checked.status != "accepted":
        return checked.status, str(checked.reason)
    if not is_about(checked, row["statement"]):
        return "rejected", "its statement is not that of its certificate"
    if row["verdict"] != checked.verdict:
        return "rejected", "its verdict is not that of its certificate"
    if row["evidence"] not in CHECKABLE:
        return "rejected", "its evidence is not that of its certificate"
    return None
