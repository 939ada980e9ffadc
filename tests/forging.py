"""Taking a certificate apart and putting it together again, as a stranger could."""

import io
import json
import math
import zipfile

import prover
from prover.kernel.codec import encode_node
from prover.kernel.rules import placements
from prover.kernel.step import FALSE, Step
from prover.language import parse
from prover.search.portfolio import archive, verification
from prover.search.portfolio.outcome import certificate_of


def unpack(source):
    """The manifest, and the other files by name."""
    with zipfile.ZipFile(source) as file:
        files = {name: file.read(name) for name in file.namelist()}
    return json.loads(files.pop("certificate.json")), files


def parts(statement, engine="auto"):
    archive.write(certificate_of(prover.check(statement, engine=engine)), file := io.BytesIO())
    return unpack(file)


def pack(manifest, files=None):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("certificate.json", manifest if isinstance(manifest, str) else json.dumps(manifest))
        for name, content in (files or {}).items():
            file.writestr(name, content)
    return buffer


def claiming(manifest, statement, verdict="proved"):
    """The same proof, offered for another statement."""
    return {"format": 1, "claim": encode_node(parse(statement)), "verdict": verdict, "proof": manifest["proof"]}


def status(manifest, files=None, timeout=None):
    """accepted, rejected, unknown, or refused if it is not a certificate."""
    try:
        return verification.verify(pack(manifest, files), timeout).status
    except prover.BadInput:
        return "refused"


def placement_data(quantity, **data):
    """Of a `no_placement` step, which search no longer writes."""
    return {"blocks": [list(range(math.prod(quantity.board)))], "lines": [], "symmetries": [], **data}


def placement_formula(quantity, **data):
    return placements.placement_formula(Step("no_placement", quantity, FALSE, placement_data(quantity, **data)))
