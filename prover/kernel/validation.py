"""Faults of a claim that show with no search. `check` calls them bad input, and a certificate with one is rejected."""

from contextlib import suppress

from chess_encodings.errors import BadInput, TooLarge
from prover.kernel import sets
from prover.kernel.arithmetic import Undecided
from prover.kernel.claim import Apply, Binder, Bindings, Node, Number
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.query import is_over_sets

VACUOUS = "the ranges leave no case, so this holds vacuously"
_GOES_ON = {"and": True, "implies": True, "or": False}  # the truth of an operand after which the next is read


class EmptyRange(BadInput):
    """A range with no variable in it is empty, which is nearly always a slip."""


def validate(node: Node) -> None:
    """Evaluate each part that has no variable and is sure to be reached: a cell off the board shows, and so does 1/0.

    A part behind a guard is left to the evaluator, which reaches it only if the guard lets it.
    """
    evaluator = Evaluator()

    def attempt(part: Node) -> object:
        with suppress(Undecided, TooLarge):
            return evaluator.value(part, {})
        return None

    def visit(part: Node) -> object:
        """The part's value, or None if that needs a variable or a fact."""
        return attempt(part) if is_constant(part) else None

    def is_constant(part: Node) -> bool:
        """If it is not, its constant parts have been tried."""
        match part:
            case Binder(kind, variable, domain, where, body):
                members = visit(domain)
                if isinstance(members, sets.Range | sets.AllCells | sets.Subsets | frozenset | list) and sets.size(
                    members
                ):
                    if where is None or visit(where) is True:
                        visit(body)
                elif members is not None and kind != "sum":
                    raise EmptyRange(f"the range of {variable} is empty", domain.span)
            case Apply("if", (condition, then, otherwise)):
                if (truth := visit(condition)) is not None:
                    return is_constant(then if truth else otherwise)
            case Apply(name, args) if name in _GOES_ON:
                for argument in args:
                    if (truth := visit(argument)) is not _GOES_ON[name]:
                        return truth is not None
                return True
            case Apply(_, args):
                constant = [argument for argument in args if is_constant(argument)]
                if len(constant) == len(args):
                    return True
                for argument in constant:
                    attempt(argument)
        return isinstance(part, Number)

    visit(node)


def has_a_case(node: Node, ledger: LedgerView, bindings: Bindings) -> bool:
    """False only if the leading `for`s are finite, and their ranges and `where`s leave no case at all."""
    if not isinstance(node, Binder) or node.kind != "for" or is_over_sets(node):
        return True
    known = Evaluator(ledger)
    with suppress(Undecided, BadInput, TooLarge):
        cases = known.cases(node, known.exact(node.domain, bindings), bindings)
        chosen = (case for case in cases if node.where is None or known.exact(node.where, case))
        return any(has_a_case(node.body, ledger, case) for case in chosen)
    return True
