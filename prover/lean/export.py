"""From a certificate to the files of a Lake project."""

from dataclasses import dataclass
from importlib.resources import files
from importlib.resources.abc import Traversable

from chess_encodings.errors import BadInput, PastLimit, TooLarge
from prover.kernel.certificate import Certificate
from prover.kernel.claim import Binder, Node
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.printer import text
from prover.lean.bounds import Bounds
from prover.lean.claims import Claims
from prover.lean.document import Document, Theorem
from prover.lean.literals import comment
from prover.lean.refusal import NotExportable
from prover.lean.scopes import Scope
from prover.search.arithmetic.decide import decide
from prover.search.portfolio.elaboration import replay_with
from prover.search.portfolio.naming import reading_of
from prover.search.portfolio.searcher import Searcher

KERNEL_ONLY = "Lean's kernel checks all of the proof."
COMPILER_TOO = "The proof uses native_decide, so Lean's compiler is trusted as well as its kernel."
_OPTIONS = """open Chess

set_option maxRecDepth 1000000
set_option maxHeartbeats 0
set_option synthInstance.maxHeartbeats 0
set_option synthInstance.maxSize 100000
set_option linter.all false
set_option linter.unusedVariables false
set_option linter.unusedSimpArgs false
"""
# It ends the lakefile's last table, which is that of Steps. Lake does not see `include_str` by itself.
_DATA_IS_INPUT = b"""needs = ["data"]

[[input_dir]]
name = "data"
path = "data"
"""


@dataclass(frozen=True)
class Project:
    theorem: str  # the proposition that `claim` states
    trusts_compiler: bool
    files: dict[str, bytes]  # by their paths in the project's folder


def _require_a_value(conditions: list[Node], ledger: LedgerView) -> None:
    """Otherwise the theorem could hold for the sake of a case that the statement does not have."""
    for condition in dict.fromkeys(conditions):
        try:
            is_argued = isinstance(condition, Binder) and decide(condition, locate=False).truth
            holds = is_argued or Evaluator(ledger).truth(condition, {}) or decide(condition, locate=False).truth
        except (BadInput, TooLarge):
            holds = False
        if not holds:
            raise NotExportable(f"the theorem would say what the statement says only if {text(condition)[:300]}")


def _library(folder: Traversable, prefix: str = "") -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_file():
            found[prefix + entry.name] = entry.read_bytes()
        elif not entry.name.startswith("."):
            found |= _library(entry, f"{prefix}{entry.name}/")
    return found


def _claim_file(certificate: Certificate, claim: Theorem, trusts_compiler: bool) -> str:
    reading = reading_of(certificate)
    lines = [f"{certificate.verdict.upper()}: {reading.text()}"]
    lines += [f"That is: {text(certificate.claim)}"] * bool(reading.definitions)
    lines += ["So the theorem is its negation."] * (certificate.verdict == "refuted")
    lines += [
        "Chess/Spec.lean says what the words of the theorem mean.",
        COMPILER_TOO if trusts_compiler else KERNEL_ONLY,
    ]
    return f"import Steps\n\nopen Chess\n\n{''.join(map(comment, lines))}{claim.text()}\n#print axioms claim\n"


def project_of(certificate: Certificate) -> Project:
    """Raises Rejected if the kernel does not accept the certificate, and NotExportable."""
    replay_with(searcher := Searcher("auto", trust_solver=False), certificate)
    truth, document = certificate.verdict == "proved", Document()
    claims, scope = Claims(Bounds(searcher.trace.steps, searcher.ledger, document)), Scope(polarity=truth)
    goal = claims.goal(certificate.claim, truth, scope)
    _require_a_value(scope.conditions, searcher.ledger)
    try:
        claim = Theorem("claim", goal, claims.prove(certificate.claim, truth, scope))
    except (PastLimit, TooLarge) as error:
        raise NotExportable(f"Lean would have to work out a case that is too large: {error}") from None
    steps, trusts_compiler = document.finished()
    imports = "".join(f"import Chess.{module}\n" for module in sorted(document.modules))
    texts = {
        "Steps.lean": "\n".join([imports, _OPTIONS, *(theorem.text() for theorem in steps)]),
        "Claim.lean": _claim_file(certificate, claim, trusts_compiler),
    }
    contents = _library(files(__package__) / "project") | document.files
    contents["lakefile.toml"] += _DATA_IS_INPUT * bool(document.files)
    return Project(goal, trusts_compiler, contents | {name: source.encode() for name, source in texts.items()})
