"""The terms that lemmas and closed forms are stated in. A number stays a number, and any other term is a tree."""

from fractions import Fraction
from typing import cast

from prover.kernel.arithmetic import OPERATIONS, RELATIONS, calculate, compare
from prover.kernel.claim import Apply, Node, Number, literal

Term = Node | int | Fraction
ZERO, ONE, INFINITY = Number(0), Number(1), Apply("inf")
ALWAYS, NEVER = Apply("=", (ZERO, ZERO)), Apply("=", (ZERO, ONE))


def tree(term: Term) -> Node:
    return term if isinstance(term, Node) else literal(term)


def plain(term: Term) -> Term:
    """The inverse of `tree`: a finite number that is written out becomes that number."""
    if isinstance(term, Apply) and term.name in ("neg", "/"):
        values = [plain(argument) for argument in term.args]
        if not any(isinstance(value, Node) for value in values) and values[1:] != [0]:
            return cast(Term, calculate(term.name, values))
    return term.value if isinstance(term, Number) else term


def apply(name: str, *args: Term) -> Term:
    """An operation or a relation, with what is constant worked out. It is right wherever it has a value."""
    parts = [plain(part) for part in args]
    known = [part for part in parts if not isinstance(part, Node)]
    if name == "*" and 0 in known:
        return 0
    if len(known) == len(parts) and name in OPERATIONS:
        return cast(Term, calculate(name, known))
    if len(known) == len(parts) and name in RELATIONS:
        return ALWAYS if compare(name, *known) else NEVER
    match name, parts:
        case "+" | "*" | "min" | "max", _:
            trees = [part for part in parts if isinstance(part, Node)]
            if known and (name, total := calculate(name, known)) not in (("+", 0), ("*", 1)):
                trees.append(literal(total))
            return joined(name, trees if name in ("+", "*") else list(dict.fromkeys(trees)))
        case "if", [condition, then, otherwise] if condition in (ALWAYS, NEVER):
            return then if condition == ALWAYS else otherwise
        case "/", [above, 1]:
            return above
        case "^", [1, _] | [_, 0]:
            return 1
    return Apply(name, tuple(map(tree, parts)))


def op(name: str, *args: Term) -> Node:
    """`apply`, as a tree."""
    return tree(apply(name, *args))


def folded(node: Node) -> Node:
    """A term that has a value, with its constant parts worked out."""
    return op(node.name, *map(folded, node.args)) if isinstance(node, Apply) else node


def joined(name: str, parts: list[Node]) -> Node:
    """An operation on one or more parts, with nothing worked out."""
    return parts[0] if len(parts) == 1 else Apply(name, tuple(parts))


def both(*conditions: Node) -> Node:
    parts = [part for part in dict.fromkeys(conditions) if part != ALWAYS]
    return NEVER if NEVER in parts else joined("and", parts or [ALWAYS])


def add(*terms: Term) -> Term:
    return apply("+", 0, *terms)


def sub(left: Term, right: Term) -> Term:
    return add(left, apply("neg", right))


def mul(*terms: Term) -> Term:
    return apply("*", 1, *terms)


def div(above: Term, below: Term) -> Term:
    return apply("/", above, below)


def raised(base: Term, exponent: Term) -> Term:
    return apply("^", base, exponent)


def quotient(above: Term, below: Term, rounding: str = "floor") -> Term:
    return apply(rounding, div(above, below))
