"""A problem's symmetries. Geometry proposes them, and the rows have the last word."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import combinations, permutations, product
from operator import itemgetter
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.model.board import Cell
from chess_encodings.rows.problem import Image, Problem, image_of
from prover.kernel.rules.sets.targets import MAX_IMAGE_ENTRIES
from prover.search import tuning

Name = tuple[str, Cell]
Word = tuple[int, ...]


class Table:
    """Generators, which the kernel checks on the rows, and products of them, which it only has to work out."""

    def __init__(self, count: int) -> None:
        self._count, self.images = count, list[Image]()
        self._words: list[Word] = []  # for each image the earlier ones that make it, and none for a generator
        self._seen, self._tried = {image_of(range(1, count + 1))}, set[Word]()

    def __contains__(self, image: Image) -> bool:
        return image in self._seen

    @property
    def generators(self) -> list[int]:
        return [at for at, word in enumerate(self._words) if not word]

    def add(self, image: Image, word: Word = ()) -> None:
        self._seen.add(image)
        self.images.append(image)
        self._words.append(word)

    def _close(self, words: Callable[[int], Iterator[Word]], most: int) -> bool:
        """Add the words of each entry, the new ones too. False if that would make more than `most`."""
        for at, _ in enumerate(self.images):
            tick()
            for word in (word for word in words(at) if word not in self._tried):
                if len(self.images) >= most:
                    return False
                self._tried.add(word)
                image = self.images[word[0]]
                for factor in word[1:]:
                    image = itemgetter(*image)(self.images[factor])
                if image not in self:
                    self.add(image, word)
        return True

    def add_conjugates(self, most: int) -> None:
        """In a reflection group, the reflections that fix some points generate all that does. This finds them all."""
        identity = image_of(range(1, self._count + 1))
        mirrors = [g for g in self.generators if itemgetter(*self.images[g])(self.images[g]) == identity]
        self._close(lambda at: ((g, at, g) for g in mirrors), most)

    def add_products(self, most: int) -> None:
        """The whole group, if it is so small."""
        before, generators = len(self.images), self.generators
        if not self._close(lambda at: ((at, g) for g in generators), most):
            del self.images[before:], self._words[before:]

    def data(self, most: int | None = None) -> dict[str, Any]:
        given, products = self.generators, [at for at, word in enumerate(self._words) if word]
        number = {at: number for number, at in enumerate([*given, *products])}
        return {
            "symmetries": [list(self.images[at][1 : self._count + 1]) for at in given],
            "products": [[number[factor] for factor in self._words[at]] for at in products[:most]],
        }


def _signed_permutations(axes: int) -> Iterator[list[tuple[int, int]]]:
    """For each axis, the axis that it copies and whether it reflects that: the reflections, and in few axes all."""
    identity = {axis: (axis, 0) for axis in range(axes)}
    changes = [{axis: (axis, 1)} for axis in range(axes)]
    changes += [{a: (b, flip), b: (a, flip)} for flip in (0, 1) for a, b in combinations(range(axes), 2)]
    yield from (list((identity | change).values()) for change in changes)
    if axes <= tuning.Sets.all_maps_axes:
        for order, flips in product(permutations(range(axes)), product((0, 1), repeat=axes)):
            yield list(zip(order, flips, strict=True))


def _candidates(names: tuple[Name, ...]) -> Iterator[Iterable[Name]]:
    """Each as the images of the names."""
    owners = [owner for owner, _ in names]
    for a, b in combinations(dict.fromkeys(owners), 2):
        yield [({a: b, b: a}.get(owner, owner), cell) for owner, cell in names]
    if len({len(cell) for _, cell in names}) != 1 or len(names[0][1]) > tuning.Sets.symmetry_axes:
        return
    columns = list(zip(*(cell for _, cell in names), strict=True))
    lows, highs = list(map(min, columns)), list(map(max, columns))

    @cache
    def copied(axis: int, source: int, flip: int) -> list[int]:
        return [lows[axis] + (highs[source] - x if flip else x - lows[source]) for x in columns[source]]

    for mapping in _signed_permutations(len(lows)):
        yield zip(owners, zip(*(copied(axis, *how) for axis, how in enumerate(mapping)), strict=True), strict=True)
    # A reflection and a shift of an axis that wraps, and a swap of two of its coordinates, as of ranks or colours.
    changes: list[Callable[[int], int]] = [lambda x: x ^ (x < 2), lambda x: -x, lambda x: x + 1]
    for (axis, low), change in product([*enumerate(lows)][::-1], changes):
        column = [low + change(x - low) % (highs[axis] - low + 1) for x in columns[axis]]
        yield zip(owners, zip(*columns[:axis], column, *columns[axis + 1 :], strict=True), strict=True)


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
    most = min(most, MAX_IMAGE_ENTRIES // (4 * count + 1))
    table = Table(count)
    for moved in _candidates(problem.names):
        tick()
        targets = [number.get(name, 0) for name in moved]
        image = problem.extended(targets) if all(targets) and len(table.generators) < most else None
        if image and image not in table and _keeps_objective(problem, image) and problem.is_kept_by(image):
            table.add(image)
            table.add_conjugates(most)
    table.add_products(most)
    return table
