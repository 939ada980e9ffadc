"""Maximum matchings, and the sets of cells that they single out."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from chess_encodings.clock import tick
from chess_encodings.model.graph import Graph


def closure(starts: Iterable[int], following: Callable[[int], Iterable[int]]) -> set[int]:
    seen: set[int] = set()
    pending = set(starts)
    while pending:
        tick()
        seen |= pending
        pending = {other for cell in pending for other in following(cell)} - seen
    return seen


def one_colour(graph: Graph) -> set[int] | None:
    """The rarer colour of each component, or None if two colours cannot keep the ends of every move apart."""
    rarer: set[int] = set()
    seen: set[int] = set()
    for start in range(len(graph)):
        level, ours, theirs = {start} - seen, set[int](), set[int]()
        while level:
            tick()
            seen |= level
            ours |= level
            near = {other for cell in level for other in graph.adjacent[cell]}
            if not near.isdisjoint(level):
                return None
            level, ours, theirs = near - seen, theirs, ours
        rarer |= min(ours, theirs, key=len)
    return rarer


def match(options: Sequence[Sequence[int]], choosers: Iterable[int]) -> dict[int, int]:
    """Give as many choosers as possible an option of their own. The result maps an option to its chooser."""
    owner: dict[int, int] = {}
    waiting = list(choosers)
    while True:
        seen: set[int] = set()
        unlucky = [chooser for chooser in waiting if not _augment(options, owner, seen, chooser)]
        if len(unlucky) == len(waiting):
            return owner
        waiting = unlucky


def _augment(options: Sequence[Sequence[int]], owner: dict[int, int], seen: set[int], start: int) -> bool:
    """A depth-first search that looks for a free option before it displaces anyone (Pothen and Fan)."""
    trail = [(start, iter(options[start]), start)]  # a chooser, its untried options, and the one that it gives up
    while trail:
        tick()
        chooser, untried, _ = trail[-1]
        option = next((option for option in options[chooser] if option not in owner), None)
        if option is not None:
            for chooser, _, given_up in reversed(trail):
                owner[option], option = chooser, given_up
            return True
        option = next((option for option in untried if option not in seen), None)
        if option is None:
            trail.pop()
        else:
            seen.add(option)
            trail.append((owner[option], iter(options[owner[option]]), option))
    return False


def _crowded(graph: Graph, owner: dict[int, int], starts: Iterable[int]) -> set[int]:
    """The starts, and all choosers that they could displace in turn."""
    return closure(starts, lambda cell: (owner[other] for other in graph.adjacent[cell] if other in owner))


def bottlenecks(graph: Graph) -> Iterator[set[int]]:
    """Sets of cells whose removal may leave many parts: the neighbours of sets that have no neighbour to spare."""
    everywhere = set(range(len(graph)))
    owner = match(graph.adjacent, range(len(graph)))

    def around(cells: set[int]) -> set[int]:
        return {other for cell in cells for other in graph.adjacent[cell]} - cells

    if unmatched := everywhere.difference(owner.values()):
        yield around(_crowded(graph, owner, unmatched))
        return
    choice = {chooser: option for option, chooser in owner.items()}
    ahead = _crowded(graph, owner, [0])
    yield around(ahead)
    yield around(ahead - closure([0], lambda cell: graph.adjacent[choice[cell]]))


def konig(graph: Graph, colour: set[int]) -> tuple[set[int], list[list[int]]]:
    """In a graph of two colours, an independent set and a cover by equally many moves and single cells."""
    owner = match(graph.adjacent, sorted(colour))
    crowded = _crowded(graph, owner, colour.difference(owner.values()))
    independent = crowded | set(range(len(graph))).difference(colour, *(graph.adjacent[cell] for cell in crowded))
    singles = set(range(len(graph))).difference(owner, owner.values())
    return independent, [*map(list, owner.items()), *([cell] for cell in sorted(singles))]
