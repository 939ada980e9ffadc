"""A problem's symmetries. Geometry proposes them, and the rows have the last word."""

from collections.abc import Callable, Iterator
from itertools import combinations, permutations, product
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.model.board import Cell
from chess_encodings.rows.problem import Image, Problem, image_of
from prover.kernel.rules.sets.targets import MAX_IMAGE_ENTRIES
from prover.search import tuning

Name = tuple[str, Cell]
Word = tuple[int, ...]


class Table:
    """Generators, and then products of earlier entries, as the kernel reads them."""

    def __init__(self, generators: list[Image], count: int) -> None:
        self._count, self._given = count, len(generators)
        self.images, self._words = list(generators), list[Word]()
        self._seen = {tuple(image_of(range(1, count + 1))), *map(tuple, generators)}

    def __contains__(self, image: Image) -> bool:
        return tuple(image) in self._seen

    def _close(self, words: Callable[[int], Iterator[Word]], most: int) -> bool:
        """Add the words of each entry, the new ones too. False if that would make more than `most`."""
        for at, _ in enumerate(self.images):
            tick()
            for word in words(at):
                image = self.images[word[0]]
                for factor in word[1:]:
                    image = tuple(map(self.images[factor].__getitem__, image))
                if image not in self:
                    if len(self.images) >= most:
                        return False
                    self._seen.add(tuple(image))
                    self.images.append(image)
                    self._words.append(word)
        return True

    def add_conjugates(self, most: int) -> None:
        """In a reflection group, the reflections that fix some points generate all that does. This finds them all."""
        given = self.images[: self._given]
        mirrors = [g for g, image in enumerate(given) if all(image[image[v]] == v for v in range(self._count + 1))]
        self._close(lambda at: ((g, at, g) for g in mirrors), most)

    def add_products(self, most: int) -> None:
        """The whole group, if it is so small."""
        before = len(self.images)
        if not self._close(lambda at: ((at, g) for g in range(self._given)), most):
            del self.images[before:], self._words[before - self._given :]

    def data(self, most: int | None = None) -> dict[str, Any]:
        given = [list(image[1 : self._count + 1]) for image in self.images[: self._given]]
        words = self._words[: None if most is None else max(0, most - self._given)]
        return {"symmetries": given, "products": [list(word) for word in words]}


def _signed_permutations(axes: int) -> Iterator[list[tuple[int, int]]]:
    """For each axis, the axis that it copies and whether it reflects that: the reflections, and in few axes all."""
    identity = {axis: (axis, 0) for axis in range(axes)}
    changes = [{axis: (axis, 1)} for axis in range(axes)]
    changes += [{a: (b, flip), b: (a, flip)} for flip in (0, 1) for a, b in combinations(range(axes), 2)]
    yield from (list((identity | change).values()) for change in changes)
    if axes <= tuning.Sets.all_maps_axes:
        for order, flips in product(permutations(range(axes)), product((0, 1), repeat=axes)):
            yield list(zip(order, flips, strict=True))


def _candidates(names: tuple[Name, ...]) -> Iterator[Callable[[Name], Name]]:
    sets = list(dict.fromkeys(name for name, _ in names))
    for a, b in combinations(sets, 2):
        yield lambda name, swap={a: b, b: a}: (swap.get(name[0], name[0]), name[1])  # type: ignore[misc]
    if len({len(cell) for _, cell in names}) != 1 or len(names[0][1]) > tuning.Sets.symmetry_axes:
        return
    columns = list(zip(*(cell for _, cell in names), strict=True))
    lows, highs = list(map(min, columns)), list(map(max, columns))

    def isometry(mapping: list[tuple[int, int]], name: Name) -> Name:
        cell = name[1]
        offsets = (highs[axis] - cell[axis] if flip else cell[axis] - lows[axis] for axis, flip in mapping)
        return name[0], tuple(low + offset for low, offset in zip(lows, offsets, strict=True))

    def along(axis: int, change: Callable[[int], int], name: Name) -> Name:
        cell, low = name[1], lows[axis]
        return name[0], (*cell[:axis], low + change(cell[axis] - low) % (highs[axis] - low + 1), *cell[axis + 1 :])

    for mapping in _signed_permutations(len(lows)):
        yield lambda name, mapping=mapping: isometry(mapping, name)  # type: ignore[misc]
    # A reflection and a shift of an axis that wraps, and a swap of two of its coordinates, as of ranks or colours.
    for axis, change in product(range(len(lows)), [lambda x: -x, lambda x: x + 1, lambda x: x ^ (x < 2)]):
        yield lambda name, axis=axis, change=change: along(axis, change, name)  # type: ignore[misc]


def extended(problem: Problem, targets: list[int]) -> Image | None:
    """From where the named variables go. A gate goes to the gate of its row's image, if there is one."""
    count, first = problem.variable_count, problem.variable_count - len(problem.gates) + 1
    image = list(image_of([*targets, *range(len(targets) + 1, count + 1)]))
    gates = {row: gate for gate, row in enumerate(problem.gates, first)}
    for gate, row in enumerate(problem.gates, first):
        if (other := gates.get(row.renamed(image.__getitem__))) is None:
            return None
        image[gate], image[-gate] = other, -other
    return tuple(image)


def _keeps_objective(problem: Problem, image: Image) -> bool:
    def parts(name: Callable[[int], int]) -> set[Any]:
        return {
            (
                guard if guard > problem.variable_count else name(guard),
                part.constant,
                frozenset((name(v), f) for v, f in part.terms),
            )
            for guard, part in problem.objective
        }

    return parts(image.__getitem__) == parts(int)


def table_of(problem: Problem) -> Table:
    count, number = problem.variable_count, {name: variable for variable, name in enumerate(problem.names, 1)}
    most = max(tuning.Sets.least_symmetries, tuning.Sets.symmetry_entries // max(1, count))
    most = min(most, MAX_IMAGE_ENTRIES // (3 * count + 1))
    generators: list[Image] = []
    table = Table(generators, count)
    for move in _candidates(problem.names):
        tick()
        if not all(move(name) in number for name in problem.names[:: 1 + len(number) // 8]):
            continue
        targets = [number.get(move(name), 0) for name in problem.names]
        image = extended(problem, targets) if all(targets) and len(generators) < most else None
        if image and image not in table and _keeps_objective(problem, image) and problem.is_kept_by(image):
            generators.append(image)
            (table := Table(generators, count)).add_conjugates(most)
    table.add_products(most)
    return table
