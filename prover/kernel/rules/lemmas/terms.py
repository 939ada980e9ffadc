"""What `search.portfolio` takes from here. The constructors are in `rules.terms`."""

from prover.kernel.rules.terms import NEVER as NEVER
from prover.kernel.rules.terms import op as op
