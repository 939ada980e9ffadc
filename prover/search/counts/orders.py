"""Orders that keep a frontier narrow: one component after another, each swept along an axis or a diagonal."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import accumulate, permutations
from typing import Any, NamedTuple

from chess_encodings.clock import tick
from chess_encodings.counting.sorting import sorted_rows
from chess_encodings.model.board import Board, Cell, cells
from chess_encodings.model.graph import Graph
from chess_encodings.rows.problem import Problem, parts
from prover.search import tuning

Scope = Collection[int]  # the nodes of one constraint


class Order(NamedTuple):
    nodes: tuple[int, ...]
    widths: list[int]  # about how many bits a state has after each


def _sweeps(places: Collection[Cell]) -> Iterator[Callable[[Cell], Any]]:
    """Sort keys. The first goes along the longest axis, so that the boards of one strip begin alike."""
    columns = list(zip(*places, strict=False))
    axes = sorted(range(len(columns)), key=lambda axis: min(columns[axis]) - max(columns[axis]))
    for order in permutations(axes) if len(axes) <= tuning.Counts.permuted_axes else [tuple(axes)]:
        yield lambda cell, order=order: [cell[axis] for axis in order]  # type: ignore[misc]
    for sign in (1, -1) if len(axes) > 1 else ():
        yield lambda cell, sign=sign: (cell[axes[0]] + sign * cell[axes[1]], cell)  # type: ignore[misc]


def _component_numbers(nodes: Collection[int], scopes: Sequence[Scope], near: Sequence[Scope] = ()) -> dict[int, int]:
    """Each node has the least node of its component."""
    links = {node: list(near[node]) if near else [] for node in nodes}
    for first, *rest in filter(None, scopes):
        links[first] += rest
        for other in rest:
            links[other].append(first)
    return {node: least for part in parts(links.__getitem__, set(nodes)) for least in [min(part)] for node in part}


def _widths(order: Sequence[int], scopes: Sequence[Scope], near: Sequence[Scope]) -> list[int]:
    """The fewer of the decided nodes that still matter, and the constraints and later nodes that they bear on."""
    tick()
    place = {node: at for at, node in enumerate(order)}
    past, future, last = [0] * len(order), [0] * len(order), dict(place)
    for scope in filter(None, scopes):
        span = list(map(place.__getitem__, scope))
        future[min(span)] += 1
        future[end := max(span)] -= 1
        for node in scope:
            last[node] = max(last[node], end)
    for node, at in place.items():
        span = [at, *map(place.__getitem__, near[node])]
        future[min(span)] += 1
        future[at] -= 1
        past[at] += 1
        past[max(last[node], *span)] -= 1
    return list(map(min, accumulate(past), accumulate(future)))


def _narrowest(orders: Iterator[list[int]], scopes: Sequence[Scope], near: Sequence[Scope]) -> Order:
    found = [Order(order, _widths(order, scopes, near)) for order in dict.fromkeys(map(tuple, orders))]
    return min(found, key=lambda order: sum(1 << width // 2 for width in order.widths))


def of_variables(problem: Problem) -> Order:
    """Variables that have to be equal stay together, and a gate follows its last input."""
    rows, named = sorted_rows(problem), problem.variables[: len(problem.names)]
    scopes: list[Scope] = [list(map(abs, part)) for part in (*rows.clauses, *(row.literals for row in rows.sums))]
    scopes += [(variable, *near) for network in problem.networks for variable, near in network]
    pairs = {clause for clause in rows.clauses if len(clause) == 2}
    ties = [(-a, b) for a, b in pairs if a < 0 < b and (-b, -a) in pairs and max(-a, b) in named]
    component = _component_numbers(problem.variables, scopes, problem.conflicts)
    twin = _component_numbers(named, ties)

    def ordered(key: Callable[[Cell], Any]) -> list[int]:
        by_cell = sorted(named, key=lambda variable: (component[variable], key(problem.names[variable - 1][1])))
        first: dict[int, int] = {}
        place = {variable: first.setdefault(twin[variable], at) for at, variable in enumerate(by_cell)}
        for gate, row in zip(problem.variables[len(named) :], problem.gates, strict=True):
            place[gate] = max((place[abs(literal)] for literal in row.literals), default=0)
        return sorted(problem.variables, key=place.__getitem__)

    return _narrowest(map(ordered, _sweeps([cell for _, cell in problem.names])), scopes, problem.conflicts)


def of_cells(graph: Graph, board: Board) -> Order:
    places, nodes = list(cells(board)), range(len(graph))
    component = _component_numbers(nodes, [], graph.adjacent)
    orders = (sorted(nodes, key=lambda node: (component[node], key(places[node]))) for key in _sweeps(places))
    return _narrowest(orders, [], graph.adjacent)
