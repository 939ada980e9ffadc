"""Writing a certificate. The kernel has the reader."""

import json
import shutil
import zipfile
from typing import IO, Any

from prover.driver.record import evidence_of
from prover.files import FilePath, replacing
from prover.kernel.certificate import FORMAT, MANIFEST, Certificate
from prover.kernel.codec import encode_bounds, encode_node, encode_subject
from prover.kernel.printer import text


def _member(name: str) -> zipfile.ZipInfo:
    """With no date, so that the same proof gives the same bytes."""
    member = zipfile.ZipInfo(name)
    member.compress_type = zipfile.ZIP_DEFLATED
    member.external_attr = 0o644 << 16
    return member


def write(certificate: Certificate, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        proof = []
        for number, step in enumerate(certificate.steps, 1):
            entry: dict[str, Any] = {"rule": step.rule, "subject": encode_subject(step.subject)}
            entry |= {"bounds": encode_bounds(step.bounds), "data": dict(step.data)}
            if step.lrat is not None:
                entry["lrat"] = f"step-{number}.lrat"
                with step.lrat() as source, archive.open(_member(entry["lrat"]), "w", force_zip64=True) as target:
                    shutil.copyfileobj(source, target)
            proof.append(entry)
        manifest = {
            "format": FORMAT,
            "statement": text(certificate.claim),
            "verdict": certificate.verdict,
            "evidence": evidence_of(certificate.steps),
            "claim": encode_node(certificate.claim),
            "proof": proof,
        }
        archive.writestr(_member(MANIFEST), json.dumps(manifest, separators=(",", ":")))


def save(certificate: Certificate, path: FilePath) -> None:
    with replacing(path) as file:
        write(certificate, file)
