"""Maximum matchings, and the sets of cells that they yield: separators for tours, and König's independent set."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from chess_encodings.clock import tick
from chess_encodings.model.graph import Graph


def closure(starts: Iterable[int], following: Callable[[int], Iterable[int]]) -> set[int]:
    """All that can be reached from the starts."""
    seen: set[int] = set()
    pending = set(starts)
    while pending:
        tick()
        seen |= pending
        pending = {other for cell in pending for other in following(cell)} - seen
    return seen


def one_colour(graph: Graph) -> set[int] | None:
    """The rarer colour of each component in a 2-colouring, or None if the graph is not bipartite."""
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
    """A maximum bipartite matching of the choosers to their options. The result maps an option to its chooser.

    >>> match([[7, 8], [7], [7]], choosers=[0, 1, 2])
    {7: 1, 8: 0}
    """
    owner: dict[int, int] = {}
    waiting = list(choosers)
    while True:
        seen: set[int] = set()
        unlucky = [chooser for chooser in waiting if not _augment(options, owner, seen, chooser)]
        if len(unlucky) == len(waiting):
            return owner
        waiting = unlucky


def _augment(options: Sequence[Sequence[int]], owner: dict[int, int], seen: set[int], start: int) -> bool:
    """Find an augmenting path, depth first, looking for a free option before displacing anyone (Pothen and Fan)."""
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


def _alternating(graph: Graph, owner: dict[int, int], starts: Iterable[int]) -> set[int]:
    """The choosers that alternating paths reach from the starts, these included."""
    return closure(starts, lambda cell: (owner[other] for other in graph.adjacent[cell] if other in owner))


def bottlenecks(graph: Graph) -> Iterator[set[int]]:
    """Candidate separators: the neighbourhoods of sets that violate Hall's condition, or meet it with equality."""
    everywhere = set(range(len(graph)))
    owner = match(graph.adjacent, range(len(graph)))

    def around(cells: set[int]) -> set[int]:
        return {other for cell in cells for other in graph.adjacent[cell]} - cells

    if unmatched := everywhere.difference(owner.values()):
        yield around(_alternating(graph, owner, unmatched))
        return
    choice = {chooser: option for option, chooser in owner.items()}
    ahead = _alternating(graph, owner, [0])
    yield around(ahead)
    yield around(ahead - closure([0], lambda cell: graph.adjacent[choice[cell]]))


def konig(graph: Graph, colour: set[int]) -> tuple[set[int], list[list[int]]]:
    """König's theorem: a bipartite graph has an independent set, and a cover by as many edges and single cells."""
    owner = match(graph.adjacent, sorted(colour))
    reached = _alternating(graph, owner, colour.difference(owner.values()))
    independent = reached | set(range(len(graph))).difference(colour, *(graph.adjacent[cell] for cell in reached))
    singles = set(range(len(graph))).difference(owner, owner.values())
    return independent, [*map(list, owner.items()), *([cell] for cell in sorted(singles))]
