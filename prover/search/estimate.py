"""What a lemma says of a quantity whose side, dimension or other arguments are variables."""

from dataclasses import dataclass

from prover.kernel.claim import Node


@dataclass(frozen=True)
class Estimate:
    """Wherever `valid` holds, low <= quantity <= high. None is no condition, or no bound on that side.

    The trees use the quantity's own free variables, and name no quantity. A closed form has low == high.
    """

    lemma: str  # its heading in docs/lemmas.md
    valid: Node | None
    low: Node | None
    high: Node | None
