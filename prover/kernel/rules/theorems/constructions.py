"""Sets that are written out with variables, such as `{(i, i) for i in 0..n-1}`, and what they show."""

from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

from prover.kernel.claim import Apply, Binder, Node, Variable, walk
from prover.kernel.codec import decode_node
from prover.kernel.quantities import INDEPENDENCE, KINDS
from prover.kernel.rules.lemmas.scope import Scope, Span
from prover.kernel.rules.lemmas.unpacking import unpacked
from prover.kernel.rules.question import Bound, one_by_one
from prover.kernel.rules.terms import ALWAYS, ONE, ZERO, add, both, op, sub
from prover.kernel.rules.theorems import check_symbols
from prover.kernel.rules.theorems.geometry import MAX_AXES, Box, Point, attacks, either, fresh, is_whole, same
from prover.kernel.rules.theorems.local import direction, query_in
from prover.kernel.step import Rejected, as_integer, require
from prover.kernel.trees import free_variables, replaced

MAX_FAMILIES = 64


class Family(NamedTuple):
    """The cells that some coordinates make, under ranges and conditions, of which the outermost is first."""

    layers: tuple[Span | Node, ...]
    cell: tuple[Node, ...]

    def over(self, body: Node, kind: str = "for") -> Node:
        for layer in reversed(self.layers):
            if isinstance(layer, Span):
                body = layer.over(body, kind)
            elif kind == "sum":
                body = Apply("if", (layer, body, ZERO))
            else:
                body = Apply("implies" if kind == "for" else "and", (layer, body))
        return body

    @property
    def indices(self) -> list[Node]:
        return [Variable(layer.variable) for layer in self.layers if isinstance(layer, Span)]


def _some(found: Iterator[Family]) -> list[Family]:
    """A range or a condition is shown to have a value only as the layer of a family."""
    require(listed := list(found), "a range or a condition has no cell under it")
    return listed


def _families(members: Node, scope: Scope, tag: str, layers: tuple[Span | Node, ...] = ()) -> Iterator[Family]:
    name = f"#{tag}{len(layers)}"
    match members:
        case Apply("cell", coordinates):
            yield Family(layers, coordinates)
        case Apply("union" | "set", parts):
            for part in parts:
                yield from _families(part, scope, tag, layers)
        case Apply("if", (condition, then, otherwise)):
            branches = ((then, condition), (otherwise, Apply("not", (condition,))))
            yield from _some(f for part, guard in branches for f in _families(part, scope, tag, (*layers, guard)))
        case Binder("union", variable, Apply("range" | "C" as over, ends), where, body):
            spans = [Span(name, *ends)] if over == "range" else []
            axes = () if spans else scope.axes(ends[0], [])
            as_integer(add(*(run.number for run in axes)), 0, MAX_AXES)
            for at, axis in enumerate(one_by_one(axes)):
                spans.append(Span(f"{name}.{at}", 0, sub(axis.side, 1)))
            indices = tuple(Variable(span.variable) for span in spans)
            value = {Variable(variable): indices[0] if over == "range" else Apply("cell", indices)}
            body, *guards = (unpacked(replaced(x, value), {i.name for i in indices}) for x in (body, where) if x)  # type: ignore[arg-type]
            yield from _some(_families(body, scope, tag, (*layers, *spans, *guards)))
        case _:
            raise Rejected("the set is not written out by ranges and coordinates")


def families(members: Node, scope: Scope, tag: str = "i") -> list[Family]:
    """The names of their indices start with the tag."""
    require(scope.is_arithmetic(members), "the set names a piece, or a cell")
    found = list(_families(members, scope, tag))
    require(len(found) <= MAX_FAMILIES and len({len(f.cell) for f in found}) < 2, "the set has too many kinds of cell")
    return found


def _of_pairs(members: Node, scope: Scope, test: Callable[[Point, Point], Node]) -> Node:
    """That a symmetric test holds of any two of the listed cells that have different places in the listing."""
    first, second, parts = families(members, scope), families(members, scope, "j"), []
    for i, j in combinations_with_replacement(range(len(first)), 2):
        holds = test(first[i].cell, second[j].cell)
        holds = either(same(first[i].indices, second[j].indices), holds) if i == j else holds
        parts.append(first[i].over(second[j].over(holds)))
        check_symbols(parts[-1:], len(first) * (len(first) + 1) // 2)
    return both(*parts)


def _well_formed(members: Node, scope: Scope, box: Box | None = None) -> Node:
    tests = ((f, both(*map(is_whole, f.cell), box.holds(f.cell) if box else ALWAYS)) for f in families(members, scope))
    return both(*(family.over(test) for family, test in tests))


def listing(term: Node, scope: Scope) -> Bound:
    """If no cell is listed twice, the size of a set is the number of its listings."""
    match term:
        case Apply("size", (members,)):
            total = add(*(family.over(ONE, "sum") for family in families(members, scope)))
            distinct = _of_pairs(members, scope, lambda x, y: op("not", same(x, y)))
            return Bound(both(_well_formed(members, scope), distinct), total, total)
    raise Rejected("the term is not a size")


def unfolding(term: Node, scope: Scope) -> Bound:
    """A set is on the board, is independent, or dominates, if the definition holds of its listed cells."""
    match term:
        case Apply("subset", (members, Apply("C", (board,)))):
            box = Box.of(op(INDEPENDENCE.name, op("K"), board), scope, INDEPENDENCE)
            return Bound(_well_formed(members, scope, box), 1, 1)
        case Apply("independent" | "dominates" as name, (mover, board, members)):
            box = Box.of(op(INDEPENDENCE.name, mover, board), scope, INDEPENDENCE)
            piece, y, on_board = box.piece, fresh("y", len(box.sides)), _well_formed(members, scope, box)
            if name == "independent":
                holds = _of_pairs(members, scope, lambda a, b: op("not", linked(box, a, b)))
            else:
                reaching = ((f, either(same(f.cell, y), attacks(piece, f.cell, y))) for f in families(members, scope))
                holds = box.over(y, either(*(family.over(test, "exists") for family, test in reaching)))
            return Bound(both(on_board, holds), 1, 1)
    raise Rejected("the term is not such a statement")


def linked(box: Box, x: Point, y: Point) -> Node:
    """That one of two cells attacks the other."""
    onward = attacks(box.piece, x, y)
    return onward if box.question.rule.sign_symmetric else either(onward, attacks(box.piece, y, x))


def _read_set(data: Any, scope: Scope) -> Node:
    return decode_node(data, "cells", numbers=[span.variable for span in scope.spans])


def construction(term: Node, scope: Scope, data: Any) -> Bound:
    """One set that meets the condition proves an `exists`, and bounds a named least or greatest size."""
    members, (query, board) = _read_set(data, scope), query_in(term)
    sign, name = direction(query), query.root.variable
    require(sign == 0 or (isinstance(term, Apply) and scope.question(term)), "the query may have no value")
    bound = {part.variable for test in query.conditions for part in walk(test) if isinstance(part, Binder)}
    require(not bound & free_variables(members), "the condition binds a variable of the set")
    tests = (replaced(test, {Variable(name): members}) for test in query.conditions)
    condition, size = both(op("subset", members, op("C", board)), *tests), op("size", members)
    return Bound(condition, high=size) if sign == 1 else Bound(condition, size if sign else 1)


def clique(term: Node, scope: Scope, data: Any) -> Bound:
    """Cells that all attack one another need as many colours."""
    box, members = Box.of(term, scope, KINDS["clique_number"], KINDS["chromatic_number"]), _read_set(data, scope)
    mutual = _of_pairs(members, scope, lambda x, y: both(attacks(box.piece, x, y), attacks(box.piece, y, x)))
    return Bound(both(_well_formed(members, scope, box), mutual), op("size", members))
