"""What a proof lacks, and what a search gives it."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from prover.kernel.arithmetic import OPERATIONS
from prover.kernel.claim import Apply, Binder, Node, walk
from prover.kernel.codec import encode_node
from prover.kernel.rules.lemmas.scope import Scope
from prover.kernel.rules.terms import Term, tree
from prover.kernel.trees import free_variables, mentions_pieces


class Lack(NamedTuple):
    """A better bound on this term might have helped. `goal` is the one that was wanted, if that is plain."""

    term: Node
    upper: bool
    scope: Scope
    goal: Node | None = None


class Citation(NamedTuple):
    """One of the kernel's theorems with its witness, to be tried on one term, for these sides."""

    theorem: str
    term: Node
    witness: list[Any]
    sides: tuple[bool, ...]  # True for an upper bound


BOTH = (False, True)
Search = tuple[Callable[..., Iterable[Citation]], tuple[Any, ...]]  # a function, and its arguments after the context


def cite(theorem: str, lack: Lack, *witness: Any) -> Citation:
    return Citation(theorem, lack.term, list(witness), (lack.upper,))


def written(term: Term) -> Any:
    return encode_node(tree(term))


def is_written_set(node: Node) -> bool:
    return isinstance(node, Binder) and node.kind == "union"


def is_arithmetic(node: Node, scope: Scope) -> bool:
    """The size of a set that is written out, or a range over a board, names no piece, and yet is not for arithmetic."""
    is_about_sets = any(isinstance(part, Apply) and part.name in ("size", "subset", "C") for part in walk(node))
    return scope.is_arithmetic(node) and not (is_about_sets and free_variables(node))


def atoms(term: Node) -> list[Node]:
    """The parts of a number that are not arithmetic on other parts."""
    if isinstance(term, Apply) and term.name in (*OPERATIONS, "if"):
        return [atom for part in term.args[term.name == "if" :] for atom in atoms(part)]
    return [term] if mentions_pieces(term) or (isinstance(term, Apply) and term.name == "size") else []


def by_definition(term: Node) -> list[Citation]:
    """What there is to say of a set that is written out."""
    theorem = {"size": "listing", "independent": "unfolding", "dominates": "unfolding", "subset": "unfolding"}
    return [Citation(theorem[term.name], term, [], BOTH)] if isinstance(term, Apply) and term.name in theorem else []
