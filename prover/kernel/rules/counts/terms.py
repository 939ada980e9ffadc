"""What the closed forms are made of: the arguments of a quantity, terms over them, and hypotheses."""

from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate, count, pairwise
from math import comb
from typing import cast

from chess_encodings.model.pieces import Piece
from prover.kernel.arithmetic import calculate, compare
from prover.kernel.claim import Apply, Binder, Node, Variable, literal
from prover.kernel.quantities import KINDS
from prover.kernel.step import Rejected, as_integer, require
from prover.kernel.trees import free_variables, plain_value

MAX_WRITTEN_OUT = 64  # terms of a sum
MAX_DEGREE = 200
Term = Node | int | Fraction  # an operation on numbers is carried out at once, and nothing else is simplified


def tree(term: Term) -> Node:
    return term if isinstance(term, Node) else literal(term)


def apply(name: str, *args: Term) -> Term:
    is_open = any(isinstance(term, Node) for term in args)
    return Apply(name, tuple(map(tree, args))) if is_open else cast(Term, calculate(name, args))


def _gathered(name: str, neutral: int, terms: tuple[Term, ...]) -> Term:
    number = apply(name, neutral, *(term for term in terms if not isinstance(term, Node)))
    parts = [number] * (number != neutral) + [term for term in terms if isinstance(term, Node)]
    return apply(name, *parts) if len(parts) > 1 else parts[0] if parts else neutral


def add(*terms: Term) -> Term:
    return _gathered("+", 0, terms)


def sub(left: Term, right: Term) -> Term:
    return add(left, apply("neg", right))


def mul(*terms: Term) -> Term:
    return 0 if 0 in terms else _gathered("*", 1, terms)


def div(above: Term, below: Term) -> Term:
    return above if below == 1 else apply("/", above, below)


def raised(base: Term, exponent: Term) -> Term:
    return 1 if base == 1 or exponent == 0 else apply("^", base, exponent)


def least(*terms: Term) -> Term:
    return apply("min", *dict.fromkeys(terms)) if len(set(terms)) > 1 else terms[0]


def quotient(above: Term, below: Term) -> Term:
    return apply("floor", div(above, below))


def series(quantity: Apply, term: Callable[[Term], Term], first: Term, last: Term, degree: Term | None) -> Term:
    """term(first) + ... + term(last). If a `degree` is given, the term is a polynomial of at most that in its index.

    A long sum of such numbers is found by Newton's forward differences. A `sum` gets an index that captures nothing.
    """
    if isinstance(first, int) and isinstance(last, int):
        if last - first < MAX_WRITTEN_OUT:
            return add(*map(term, range(first, last + 1)))
        row = [term(first + i) for i in range(degree + 1)] if isinstance(degree, int) and degree <= MAX_DEGREE else []
        if row and not any(isinstance(value, Node) for value in row):
            rows = accumulate(row[1:], lambda above, _: [sub(b, a) for a, b in pairwise(above)], initial=row)
            return add(*(mul(row[0], comb(last - first + 1, order)) for order, row in enumerate(rows, 1)))
    index = next(name for primes in count() if (name := "i" + "'" * primes) not in free_variables(quantity))
    return Binder("sum", index, Apply("range", (tree(first), tree(last))), None, tree(term(Variable(index))))


class Hypotheses(list[Node]):
    """What a lemma asks of the variables. A hypothesis about numbers alone is checked at once."""

    def assume(self, left: Term, relation: str, right: Term) -> None:
        if isinstance(left, Node) or isinstance(right, Node):
            self.append(Apply(relation, (tree(left), tree(right))))
        else:
            require(compare(relation, left, right), "a hypothesis of the lemma fails")


def argument(node: Node, minimum: int) -> Term:
    value = plain_value(node)
    return node if value is None else as_integer(value, minimum)


def piece_of(quantity: Apply) -> Piece:
    piece = plain_value(quantity.args[0])
    if not isinstance(piece, Piece):
        raise Rejected("the lemma needs a given piece")
    return piece


def moving_axes(quantity: Apply) -> Term | None:
    """The j of `slider(j)`, if j is a variable. Such a piece has no one automaton."""
    match quantity.args[0]:
        case Apply("slider", counts) if len(set(counts)) == 1 and free_variables(counts[0]):
            return counts[0]
    return None


def axes_of(quantity: Apply) -> tuple[list[tuple[Term, Term]], Term]:
    """Each axis's side with the cell's coordinate (or 0), and the dimension. If all axes are alike, one is listed."""
    sides: tuple[Node, ...]
    match quantity.args[1]:
        case Apply("box", sides):
            dimensions = [literal(len(sides))]
        case Apply("cube" | "side", (side, *dimensions)):
            sides = (side,)
    cell: tuple[Node, ...] = (literal(0),)
    match quantity.args[2:3]:
        case [Apply("cell", cell)]:
            dimensions.insert(0, literal(len(cell)))
        case [Apply("diag", (coordinate, dimension))]:
            cell, dimensions = (coordinate,), [*dimensions, dimension]
        case _:
            require(not KINDS[quantity.name].cells, "the lemma needs the cell's coordinates")
    pairs = [(sides[i % len(sides)], cell[i % len(cell)]) for i in range(max(len(sides), len(cell)))]
    axes = [(argument(side, 1), argument(x, 0)) for side, x in pairs]
    return axes if len(set(axes)) > 1 else axes[:1], argument(dimensions[0], 1)


def cube_of(quantity: Apply) -> tuple[Term, Term]:
    """The side and the dimension."""
    axes, dimension = axes_of(quantity)
    require(len(axes) == 1, "the lemma needs a cube")
    return axes[0][0], dimension
