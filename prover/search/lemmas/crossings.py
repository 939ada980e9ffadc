"""Which few axes a piece can cross together in a given number of moves."""

import math
from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.pieces import Piece, rule_of
from prover.kernel.arithmetic import Exact
from prover.kernel.ledger import LedgerView

MAX_BLOCKS = 150_000
MAX_VISITS = 200_000
CoordinatePair = tuple[int, int]  # one axis of a journey: where it starts, and where it ends
Block = tuple[CoordinatePair, ...]


def crossings(piece: Piece, side: int, size: int) -> list[CoordinatePair]:
    """In ascending order, and up to reflection if signs do not matter."""
    starts = (side + 1) // 2 if rule_of(piece).sign_symmetric else side
    if math.comb(starts * side + size - 1, size) > MAX_BLOCKS:
        raise TooLarge("there are too many blocks to list")
    return [(x, y) for x in range(starts) for y in range(side)]


def moves_across(ledger: LedgerView, piece: Piece, side: int, block: Block) -> Exact:
    tick()
    source, target = zip(*block, strict=True)
    return ledger.distances(piece, (side,) * len(block), source).at(target)


def most_awkward_axes(ledger: LedgerView, piece: Piece, side: int, size: int, moves: int) -> int | None:
    """The most axes that a journey can have if no `size` of them are crossed in `moves`. None if there is no limit.

    The order of the axes must not matter to the rule.
    """
    every = crossings(piece, side, size)
    blocks = combinations_with_replacement(every, size)
    slow = {block for block in blocks if moves_across(ledger, piece, side, block) > moves}
    if any((crossing,) * size in slow for crossing in every):
        return None
    others = list(combinations_with_replacement(every, size - 1))
    # Crossings that are slow in the same company can stand for one another.
    kinds = sorted({tuple(tuple(sorted((c, *rest))) in slow for rest in others): c for c in every}.values())
    visits = iter(range(MAX_VISITS))

    def longest(chosen: Block, candidates: list[CoordinatePair]) -> int:
        """Each candidate is slow with any size - 1 of those chosen, and is none the less than they are."""
        tick()
        if next(visits, None) is None:
            raise TooLarge("there are too many journeys to go through")
        most, company = len(chosen), set(combinations(chosen, size - 2))
        for place, new in enumerate(candidates):
            left = [c for c in candidates[place:] if all((*rest, new, c) in slow for rest in company)]
            most = max(most, longest((*chosen, new), left))
        return most

    return longest((), kinds)


def serves_parity(side: int, lengths: Sequence[int], parity: int) -> bool:
    """Whether steps of these lengths, each one way or the other, lead across every gap of this parity on one axis."""
    tick()
    for start in range(side):
        places = {start}
        for length in lengths:
            places = {x + step for x in places for step in (length, -length) if 0 <= x + step < side}
        if not places.issuperset(range((start + parity) % 2, side, 2)):
            return False
    return True
