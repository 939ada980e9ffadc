"""Relations that are sugar: negated and reversed ones, tolerances and congruences."""

from prover.kernel.claim import Apply, Node, Number, Span
from prover.language.syntax import Syntax, joined, refuse

OF_SETS = ("in", "notin", "subset", "notsubset", "superset", "notsuperset")


def link(relation: Syntax, left: Node, right: Node, place: Span) -> Node:
    if relation == "->":
        raise refuse(relation, "'->' belongs in a limit; for a statement write 'implies'")
    if relation == "≡":
        if isinstance(right, Apply) and right.name == "mod":
            return congruence(relation, left, right.args[0], right.args[1], place)
        raise refuse(relation, "this may be an equation or a congruence: write '=', or add '(mod m)'")
    name = str(relation).removeprefix("not")
    node = Apply("subset", (right, left), place) if name == "superset" else Apply(name, (left, right), place)
    return node if name == relation else Apply("not", (node,), place)


def _difference(left: Node, right: Node, place: Span) -> Node:
    return joined("+", left, Apply("neg", (right,), place), place)


def tolerance(left: Node, right: Node, limit: Node, place: Span) -> Node:
    return Apply("<=", (Apply("abs", (_difference(left, right, place),), place), limit), place)


def congruence(relation: Syntax, left: Node, right: Node, modulus: Node, place: Span) -> Node:
    residues = right.args if isinstance(right, Apply) and right.name == "set" else (right,)
    if isinstance(modulus, Number) and all(isinstance(r, Number) and r.value < modulus.value for r in residues):
        return Apply("=" if residues == (right,) else "in", (Apply("mod", (left, modulus), place), right), place)
    if residues != (right,):
        raise refuse(relation, "a set of residues has to list numbers below the modulus")
    return Apply("=", (Apply("mod", (_difference(left, right, place), modulus), place), Number(0)), place)
