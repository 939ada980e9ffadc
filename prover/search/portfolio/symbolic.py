"""The steps of symbolic evidence. The ledger runs them beside the kernel's own, and they never certify."""

from prover.kernel.ledger import Checker
from prover.search.arithmetic import steps as arithmetic_steps
from prover.search.counts import steps as form_steps
from prover.search.lemmas import steps as lemma_steps

CHECKERS: dict[str, Checker] = {**arithmetic_steps.CHECKERS, **form_steps.CHECKERS, **lemma_steps.CHECKERS}
