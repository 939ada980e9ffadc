"""The steps of symbolic evidence. The ledger runs them beside the kernel's own, and they never certify."""

from prover.algebra import arithmetic_steps, lemma_steps
from prover.algebra.forms import steps as form_steps
from prover.kernel.ledger import Checker

CHECKERS: dict[str, Checker] = {**arithmetic_steps.CHECKERS, **form_steps.CHECKERS, **lemma_steps.CHECKERS}
