"""The table of lemmas. Each takes a question, and then the parts of its witness as JSON values."""

from collections.abc import Callable

from prover.kernel.quantities import Kind
from prover.kernel.rules.question import Bound

Lemma = Callable[..., Bound]
LEMMAS: dict[str, tuple[Lemma, tuple[Kind, ...]]] = {}


def lemma(*kinds: Kind) -> Callable[[Lemma], Lemma]:
    """Declares a lemma about these kinds. Proofs cite it by the function's name, so that is frozen."""

    def declare(function: Lemma) -> Lemma:
        LEMMAS[function.__name__] = function, kinds
        return function

    return declare
