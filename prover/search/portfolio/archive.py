"""Writing a certificate. The kernel has the reader."""

import io
import json
import shutil
import zipfile
from itertools import groupby
from typing import IO, Any

from chess_encodings.errors import PastLimit
from prover.files import FilePath, replacing
from prover.kernel.certificate import MANIFEST, Certificate, check_sizes, decode_manifest, is_item, is_too_long
from prover.kernel.codec import encode_bounds, encode_node, encode_subject
from prover.kernel.printer import text
from prover.kernel.step import Step

MANY_ROWS = 100


def _member(name: str) -> zipfile.ZipInfo:
    """With no date, so that the same proof gives the same bytes."""
    member = zipfile.ZipInfo(name)
    member.compress_type = zipfile.ZIP_DEFLATED
    member.external_attr = 0o644 << 16
    return member


def proof_names(number: int, step: Step) -> list[str]:
    return [f"step-{number}"] if step.lrat else [f"step-{number}-{case}" for case in range(1, len(step.lrats) + 1)]


def _with_runs(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _with_runs(value) for key, value in data.items()}
    if not isinstance(data, list | tuple):
        return data
    if len(data) > MANY_ROWS and all(isinstance(row, list | tuple) and all(map(is_item, row)) for row in data):
        names: dict[tuple[int, ...], str] = {}
        rows = ";".join(" ".join(names.setdefault(tuple(item), str(len(names))) for item in row) for row in data)
        return {"items": list(names), "rows": rows}
    if set(map(type, data)) != {int}:
        return list(map(_with_runs, data))
    runs = [[number, len(list(same))] for number, same in groupby(data)]
    return {"runs": runs} if 4 * len(runs) < len(data) else data


def _manifest_bytes(manifest: dict[str, Any]) -> bytes:
    """In format 1 where that fits, since every release reads it."""
    raw = json.dumps(manifest, separators=(",", ":")).encode()
    if is_too_long(raw):
        raw = json.dumps(_with_runs({**manifest, "format": 2}), separators=(",", ":")).encode()
    return raw


def write(certificate: Certificate, file: IO[bytes]) -> None:
    """Raises PastLimit if the kernel's reader would refuse what was written."""
    with zipfile.ZipFile(file, "w") as archive:
        proof = []
        for number, step in enumerate(certificate.steps, 1):
            entry: dict[str, Any] = {"rule": step.rule, "subject": encode_subject(step.subject)}
            entry |= {"bounds": encode_bounds(step.bounds), "data": dict(step.data)}
            names = [f"{stem}.lrat" for stem in proof_names(number, step)]
            entry |= {"lrat": names[0]} if step.lrat else {"lrats": names} if names else {}
            for name, opener in zip(names, step.proofs, strict=True):
                with opener() as source, archive.open(_member(name), "w", force_zip64=True) as target:
                    shutil.copyfileobj(source, target)
            proof.append(entry)
        manifest = {
            "format": 1,
            "statement": text(certificate.claim),
            **({"source": certificate.source} if certificate.source else {}),
            "verdict": certificate.verdict,
            "evidence": "certified",
            "claim": encode_node(certificate.claim),
            "proof": proof,
        }
        raw = _manifest_bytes(manifest)
        archive.writestr(_member(MANIFEST), raw)
        try:
            check_sizes(archive)
            decode_manifest(raw, lambda name: io.BytesIO)
        except ValueError as error:
            raise PastLimit(f"the certificate was not written, since `verify` would refuse it: {error}") from None


def save(certificate: Certificate, path: FilePath) -> None:
    with replacing(path) as file:
        write(certificate, file)
