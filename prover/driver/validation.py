"""Errors that need no search are reported before any starts."""

from contextlib import suppress

from chess_encodings import catalogue
from chess_encodings.errors import BadInput, TooLarge
from prover.kernel import sets
from prover.kernel.arithmetic import Undecided
from prover.kernel.claim import SIGNATURES, Apply, Binder, Node, Number, walk
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import Ledger
from prover.kernel.printer import text

_LAZY = ("and", "or", "implies", "not", "iff", "if")


def validate(node: Node) -> None:
    """Evaluate each part that has no variable, with no facts: a cell off the board shows, and so does 1/0."""
    evaluator = Evaluator(Ledger({}))

    def attempt(part: Node) -> object:
        with suppress(Undecided, TooLarge):
            return evaluator.value(part, {})
        return None

    def is_constant(part: Node) -> bool:
        """If it is not, its constant parts have been tried."""
        if isinstance(part, Binder):
            for child in (part.where, part.body):
                if child is not None and is_constant(child):
                    attempt(child)
            domain = attempt(part.domain) if is_constant(part.domain) else None
            if isinstance(domain, sets.Range | frozenset) and not sets.size(domain) and part.kind != "sum":
                raise BadInput(f"the range of {part.variable} is empty", part.domain.span)
            return False
        if not isinstance(part, Apply) or part.name == "undefined":
            return isinstance(part, Number)
        constant = [argument for argument in part.args if is_constant(argument)]
        if len(constant) == len(part.args) and part.name not in _LAZY:
            return True
        for argument in constant:
            attempt(argument)
        return False

    if is_constant(node):
        attempt(node)


def rules_in_words(node: Node) -> dict[str, str]:
    """The rule of each piece that the tree names."""
    pieces = [part for part in walk(node) if isinstance(part, Apply) and SIGNATURES[part.name][0].endswith("piece")]
    return {text(piece): catalogue.in_words(piece.name, [text(a) for a in piece.args]) for piece in pieces}
