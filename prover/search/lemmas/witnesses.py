"""Lemmas that need a witness. A tactic finds it, a step's data holds it, and `check` tests it against the rule."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from chess_encodings.model.pieces import Piece, rule_of
from prover.kernel.arithmetic import INF
from prover.kernel.claim import Node, Number, literal
from prover.kernel.codec import decode_piece, encode_piece
from prover.kernel.ledger import LedgerView
from prover.kernel.limits import MAX_SIDE
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.blocks import splits
from prover.kernel.rules.distance.covers import every_dimension
from prover.kernel.step import TRUE, Rejected, as_integer, as_list, require
from prover.search.estimate import Estimate
from prover.search.lemmas import crossings, hyperplanes, words
from prover.search.lemmas.enclosure import Enclosure, Premises
from prover.search.lemmas.norms import ONE_OR_ALL
from prover.search.lemmas.question import Question
from prover.search.lemmas.region import Region
from prover.search.lemmas.terms import applied, by_residue, formula, whole_constant

MAX_PERIOD = 24
MAX_BLOCK = 4
MAX_TEMPLATE = 64
MAX_OFFSET = 6
EXTREMES = ("radius", "diameter")


@dataclass(frozen=True)
class Witness:
    """Of its own piece on a cube, `estimates` bounds the radius or the diameter, and `between` a distance."""

    piece: Piece

    def check(self, ledger: LedgerView) -> None:
        raise NotImplementedError

    def estimates(self, name: str, n: Node, k: Node, known: Premises) -> Iterator[Estimate]:
        yield from ()

    def between(self, question: Question, ledger: LedgerView) -> Iterator[Estimate]:
        yield from ()

    def _highs(self, name: str, boards: list[tuple[Node, Node]], known: Premises) -> list[Node] | None:
        """One upper bound for each of these cubes, if each has one."""
        bounds = [Enclosure((), known.enclose(Question.on_cube(name, self.piece, n, k)).highs) for n, k in boards]
        if not all(each.is_finite for each in bounds):
            return None
        return [applied("min", each.pruned(known.region).highs) for each in bounds]


@dataclass(frozen=True)
class Displacement(Witness):
    """A displacement that no k - 1 moves of any length make needs k moves wherever it fits."""

    steps: tuple[int, ...]

    def check(self, ledger: LedgerView) -> None:
        require(len(self.steps) >= 2, "a displacement needs two axes")
        require(hyperplanes.is_generic(rule_of(self.piece), self.steps), "fewer directions span the displacement")

    def estimates(self, name: str, n: Node, k: Node, known: Premises) -> Iterator[Estimate]:
        if k == Number(len(self.steps)) and (name == "diameter" or rule_of(self.piece).sign_symmetric):
            fits = formula("n > m" if name == "diameter" else "n >= 2m", n=n, m=max(map(abs, self.steps)))
            yield Estimate("Displacement", fits, k, None)


@dataclass(frozen=True)
class Projection(Witness):
    """On the first `axes` axes, the piece moves as its `shadow` does, so it is no faster."""

    shadow: Piece
    axes: int

    def check(self, ledger: LedgerView) -> None:
        dimensions = words.shadows(rule_of(self.shadow), rule_of(self.piece))
        require(self.axes >= 1 and dimensions.include(self.axes), "a move's shadow is not a move")

    def estimates(self, name: str, n: Node, k: Node, known: Premises) -> Iterator[Estimate]:
        concrete = whole_constant(k)
        if concrete is None or concrete > self.axes:
            for low in known.enclose(Question.on_cube(name, self.shadow, n, self.axes)).lows:
                yield Estimate("Projection", formula("k >= j", k=k, j=self.axes), low, None)


@dataclass(frozen=True)
class Blocks(Witness):
    """On this side, any `start + size` axes contain `size` that the piece crosses in `moves`."""

    side: int
    size: int
    moves: int
    start: int

    def check(self, ledger: LedgerView) -> None:
        require(splits(rule_of(self.piece)), "a move on some of the axes need not be a move")
        require(self.side >= 1 and self.start >= 1 and 2 <= self.size <= MAX_BLOCK, "a number is out of range")
        awkward = crossings.most_awkward_axes(ledger, self.piece, self.side, self.size, self.moves)
        require(awkward is not None and awkward < self.start + self.size, "some axes contain no such block")

    def estimates(self, name: str, n: Node, k: Node, known: Premises) -> Iterator[Estimate]:
        concrete, window = whole_constant(k), range(self.start, self.start + self.size)
        if n != Number(self.side) or (concrete is not None and concrete < window.stop):
            return
        if bases := self._highs("diameter", [(n, Number(j)) for j in window], known):
            yield Estimate(
                "Blocks",
                formula("k >= j", k=k, j=self.start),
                None,
                _induction(k, window, bases, self.moves, known.region),
            )


@dataclass(frozen=True)
class Margins(Witness):
    """A piece with the leap (short, long) strips a margin of short + long from every axis in k moves."""

    short: int
    long: int
    start: int

    def check(self, ledger: LedgerView) -> None:
        require(1 <= self.short <= self.long and self.short + self.long <= MAX_PERIOD, "the leap is out of range")
        require(self.start >= 2 * self.long, "the first board is too narrow")

    def window(self, name: str) -> range:
        return range(self.start, self.start + (self.short + self.long) * (2 if name == "radius" else 1))

    def estimates(self, name: str, n: Node, k: Node, known: Premises) -> Iterator[Estimate]:
        concrete, window = whole_constant(n), self.window(name)
        if concrete is not None and concrete < window.stop:
            return
        needed = window if concrete is None else [window[(concrete - self.start) % len(window)]]
        if bases := self._highs(name, [(Number(side), k) for side in needed], known):
            leaps = words.contains(rule_of(self.piece), rule_of(Piece("leaper", (self.short, self.long))))
            valid = [leaps.condition(k), formula("k >= 2", k=k), formula("n >= m", n=n, m=self.start)]
            yield Estimate("Margins", applied("and", valid), None, _induction(n, window, bases, k, known.region))


@dataclass(frozen=True)
class Cover(Witness):
    """The ledger has the fact that the diameter on this side is at most `moves` from `start` dimensions on."""

    side: int
    moves: int
    start: int

    def check(self, ledger: LedgerView) -> None:
        fact = every_dimension("diameter", self.piece, self.side, self.moves, self.start)
        require(ledger.fact(fact) == TRUE, "the bound for every dimension has not been established")

    def estimates(self, name: str, n: Node, k: Node, known: Premises) -> Iterator[Estimate]:
        if n == Number(self.side):
            yield Estimate("Premises", formula("k >= j", k=k, j=self.start), None, Number(self.moves))


@dataclass(frozen=True)
class Templates(Witness):
    """On this side, steps of the `even` lengths, in order and with any signs, cross every even gap. Likewise `odd`."""

    side: int
    even: tuple[int, ...]
    odd: tuple[int, ...]

    def check(self, ledger: LedgerView) -> None:
        require(
            2 <= self.side <= MAX_TEMPLATE and len(self.even + self.odd) <= MAX_TEMPLATE, "a number is out of range"
        )
        for parity, lengths in enumerate((self.even, self.odd)):
            require(crossings.serves_parity(self.side, lengths, parity), "the lengths do not cross every gap")

    def estimates(self, name: str, n: Node, k: Node, known: Premises) -> Iterator[Estimate]:
        if n == Number(self.side):
            bound = formula("floor(k/2) + t", k=k, t=max(len(self.even), len(self.odd)))
            yield Estimate("One axis or all", words.contains(rule_of(self.piece), ONE_OR_ALL).condition(k), None, bound)


@dataclass(frozen=True)
class Room(Witness):
    """A path on the cube of this side is one on each larger cube, and a short path cannot leave it."""

    side: int

    def check(self, ledger: LedgerView) -> None:
        require(self.side >= 1, "a number is out of range")

    def between(self, question: Question, ledger: LedgerView) -> Iterator[Estimate]:
        if question.side is not None and (inside := question.on_side(self.side).quantity):
            bounds, wide = ledger.bounds(inside), formula("n >= m", n=question.side, m=self.side)
            low = min(bounds.low, shortest_outside(inside))
            yield Estimate("Room", wide, literal(low), literal(bounds.high) if bounds.high < INF else None)


def shortest_outside(distance: Quantity) -> int:
    """The fewest moves of a path between the two cells that goes past the far side of their cube."""
    room = 0 if distance.rule.slides else distance.board[0] - 1 - max(distance.cells[0])
    return room // distance.rule.reach + 2


def _induction(x: Node, window: range, bases: list[Node], increase: Node | int, region: Region) -> Node:
    """The bound that has these values on the window, and grows by `increase` with each window's length.

    If one quotient has those values, that is the same bound, and far easier to reason about.
    """
    period = len(window)
    for offset in range(-period * MAX_OFFSET, period * MAX_OFFSET) if len(bases) > 1 else ():
        quotient = partial(formula, "floor((c(x - 1) + j)/p)", c=increase, j=offset, p=period)
        if all(region.shows("a = b", a=base, b=quotient(x=place)) for place, base in zip(window, bases, strict=True)):
            return quotient(x=x)
    past = formula("x - a", x=x, a=window.start)
    return formula("b + c * floor(x/p)", b=by_residue(past, bases), c=increase, x=past, p=period)


def encode_witness(witness: Witness) -> list[Any]:
    fields = [encode_piece(x) if isinstance(x, Piece) else x for x in vars(witness).values()]
    return [type(witness).__name__.lower(), *(list(x) if isinstance(x, tuple) else x for x in fields)]


def decode_witness(data: Any) -> Witness:
    def numbers(values: Any, length: int | None = None) -> list[int]:
        return [as_integer(value, 0, MAX_SIDE) for value in as_list(values, length)]

    match as_list(data):
        case ["displacement", piece, steps]:
            return Displacement(decode_piece(piece), tuple(numbers(steps)))
        case ["projection", piece, shadow, axes]:
            return Projection(decode_piece(piece), decode_piece(shadow), *numbers([axes]))
        case ["blocks", piece, *rest]:
            return Blocks(decode_piece(piece), *numbers(rest, 4))
        case ["margins", piece, *rest]:
            return Margins(decode_piece(piece), *numbers(rest, 3))
        case ["templates", piece, side, even, odd]:
            return Templates(decode_piece(piece), numbers([side])[0], tuple(numbers(even)), tuple(numbers(odd)))
        case ["room", piece, side]:
            return Room(decode_piece(piece), *numbers([side]))
        case ["cover", piece, *rest]:
            return Cover(decode_piece(piece), *numbers(rest, 3))
    raise Rejected("a witness is malformed")
