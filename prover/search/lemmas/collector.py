"""Looking for the witnesses, and proving the small cases, that would give the bounds that a reduction lacks."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Any

from chess_encodings import clock
from chess_encodings.errors import TooLarge
from chess_encodings.model.board import Board
from chess_encodings.model.pieces import Detour, Piece, meaning, rule_of
from prover.kernel.arithmetic import INF, Exact
from prover.kernel.quantities import KINDS, METRICAL
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.blocks import splits
from prover.search.distance.covers import bound_every_dimension
from prover.search.lemmas import crossings, hyperplanes, words
from prover.search.lemmas.built import parts_of
from prover.search.lemmas.norms import ONE_OR_ALL, ROOK
from prover.search.lemmas.question import Question
from prover.search.lemmas.reduction import Want
from prover.search.lemmas.steps import MAX_WITNESSES
from prover.search.lemmas.terms import whole_constant
from prover.search.lemmas.witnesses import (
    EXTREMES,
    MAX_PERIOD,
    Blocks,
    Cover,
    Displacement,
    Margins,
    Projection,
    Room,
    Templates,
    Witness,
    shortest_outside,
)
from prover.search.tactic import Goal, ProofContext

_METRICAL = [kind.name for kind in METRICAL]
SECONDS = 40.0  # for one search
SMALL, MODERATE = 10_000, 2_000_000  # cells of a board that is swept in passing, and of one that is when it has to be
MAX_BLOCKS = 30_000
MAX_TEMPLATE_SIDE = 16
MAX_ROOM = 256  # the sides below it are proved one by one
MAX_SHADOW_AXES = 6
SAMPLES = 30_000  # displacements tried for each longest step
Search = tuple[Callable[..., list[Witness]], tuple[Any, ...]]


class Collector:
    """Gathers witnesses, one search at a time, so that no more work is done than a proof needs."""

    def __init__(self, context: ProofContext) -> None:
        self.witnesses: list[Witness] = []
        self._context = context
        self._done: set[Search] = set()

    def advance(self, wants: Iterable[Want], settling: bool = True) -> bool:
        """Make the next search. False if none is left. With `settling`, a quantity with no variable is worked out."""
        queues = [[search for search in _searches(want, settling) if search not in self._done] for want in wants]
        if not any(queues) or len(self.witnesses) >= MAX_WITNESSES:
            return False
        find, arguments = search = next(queue[0] for queue in queues if queue)
        self._done.add(search)
        with suppress(TooLarge), clock.attempt(math.inf if find is _settle else SECONDS):
            self.witnesses = list(dict.fromkeys([*self.witnesses, *find(self._context, *arguments)]))[:MAX_WITNESSES]
        return True


def _searches(want: Want, settling: bool) -> Iterator[Search]:
    question, above = want.question, want.above
    if settling and question.quantity is not None:
        yield _settle, (question.quantity,)
    elif question.name in ("metric", "components", "mean_distance"):
        yield from _searches(Want(question.sibling("diameter"), above=True), settling=False)
    elif question.name not in _METRICAL or question.side is None:
        return
    elif not question.has_rule:
        for part in _wants_behind(want):
            yield from _searches(part, settling=part.question.dimension != question.dimension)
    elif question.name == "distance" and question.quantity is None and question.on_side(MAX_ROOM).quantity:
        yield _room, (question,)
    elif above or question.name != "distance":
        name = question.name if question.name in EXTREMES else "diameter" if above else "radius"
        n, k = whole_constant(question.side), whole_constant(question.dimension)
        yield from (_from_above if above else _from_below)(name, question.piece, n, k, want.target)


def _wants_behind(want: Want) -> Iterator[Want]:
    question, parts = want.question, parts_of(want.question.piece)
    if isinstance(meaning(question.piece), Detour):
        yield from (Want(Question.on_cube("diameter", part, question.side or 1, 2), want.above) for part in parts)
        parts = parts if want.above else (Piece("|", parts),)
    yield from (Want(question.for_piece(part), want.above) for part in parts)


def _from_above(name: str, piece: Piece, n: int | None, k: int | None, target: int | None) -> Iterator[Search]:
    rule = rule_of(piece)
    if n is not None and k is None and target is not None and rule.slides:
        yield _cover, (piece, n, target)
    for leap in () if words.contains(rule, ROOK).include(k or 3) else _leaps(piece, k):
        if n is None or n >= 3 * leap[1] + leap[0]:
            yield _margins, (name if k is not None else "diameter", piece, leap, n, k)
    if n is not None and splits(rule):
        yield _blocks, (piece, n)
    if n is not None and 2 <= n <= MAX_TEMPLATE_SIDE and words.contains(rule, ONE_OR_ALL).include(k or 3):
        yield _templates, (piece, n)


def _from_below(name: str, piece: Piece, n: int | None, k: int | None, target: int | None) -> Iterator[Search]:
    rule = rule_of(piece)
    if not rule.slides:
        return
    if k is not None and 2 <= k <= hyperplanes.MAX_AXES and (target is None or target == k):
        yield _displacement, (piece, k)
    fewest = max(2, target or 2)
    for axes in range(fewest, min(MAX_SHADOW_AXES, fewest + 2 if k is None else k - 1) + 1):
        for shadow in (piece, Piece("|", (piece, Piece("R~"))), Piece("Q"), Piece("|", (piece, Piece("Q")))):
            if words.shadows(rule_of(shadow), rule).include(axes):
                yield _projection, (name, piece, shadow, n, axes, target)
                break
    if k is not None and 2 <= k <= hyperplanes.MAX_AXES:
        yield _displacement, (piece, k)


def _leaps(piece: Piece, k: int | None) -> list[tuple[int, int]]:
    """The planar leaps among the piece's moves, the longest first."""
    rule = rule_of(piece)
    steps = sorted({abs(m) for m in rule.letters if 0 < abs(m) < MAX_PERIOD})
    leaps = [leap for leap in combinations_with_replacement(steps, 2) if sum(leap) <= MAX_PERIOD]
    inside = [leap for leap in leaps if words.contains(rule, rule_of(Piece("leaper", leap))).include(max(k or 3, 2))]
    return sorted(inside, key=sum, reverse=True)[:2]


def _settle(context: ProofContext, quantity: Quantity) -> list[Witness]:
    context.settle(Goal(quantity, None))
    return []


def _value(context: ProofContext, name: str, piece: Piece, n: int, k: int, most_cells: int) -> float | None:
    if k > 24 or n**k > most_cells:
        return None
    quantity = Quantity(KINDS[name], piece, Board.cube(n, k))
    return float(context.bounds(quantity).high) if context.settle(Goal(quantity, None)) else None


def _room(context: ProofContext, question: Question) -> list[Witness]:
    """Ever wider cubes, until no path outside could be shorter, or a slider's is no shorter than before."""
    found: list[Witness] = []
    side, lengths = 2, set[Exact]()
    while side <= MAX_ROOM:
        inside = question.on_side(side).quantity
        if inside and context.settle(Goal(inside, None)) and (moves := context.bounds(inside).high) < INF:
            if inside.rule.slides and moves in lengths:
                break
            found, lengths = [Room(question.piece, side)], lengths | {moves}
            if moves <= shortest_outside(inside):
                break
        side += 1 + side // 4
    return found


def _cover(context: ProofContext, piece: Piece, n: int, moves: int) -> list[Witness]:
    for first in (1, 3, 5) if moves >= 0 else ():
        with clock.attempt(SECONDS / 4):
            if bound_every_dimension(context, "diameter", piece, n, moves, first):
                return [Cover(piece, n, moves, first)]
    return []


def _margins(
    context: ProofContext, name: str, piece: Piece, leap: tuple[int, int], n: int | None, k: int | None
) -> list[Witness]:
    """Start at the least side from which the values that were worked out grow as the lemma's bound does."""
    margins = Margins(piece, *leap, 2 * leap[1])
    period = len(margins.window(name))
    if k is not None and margins.window(name)[-1] ** min(k, 64) <= MODERATE:
        for side in range(margins.start, margins.start + 4 * period):
            narrow = _value(context, name, piece, side, k, MODERATE)
            wide = _value(context, name, piece, side + period, k, SMALL)
            if narrow == INF or (narrow is not None and wide is not None and wide < narrow + k):
                margins = replace(margins, start=side + 1)
            elif side >= margins.start + period - 1:
                break
        if n is None or n >= margins.start:
            return [margins]
    found: list[Witness] = [margins]
    for side in margins.window("diameter"):
        if n is None or (n - side) % sum(leap) == 0:
            found += _blocks(context, piece, side) if splits(rule_of(piece)) else []
    return found


def _blocks(context: ProofContext, piece: Piece, n: int) -> list[Witness]:
    """Of the small blocks, that with the fewest moves for each axis."""
    options = []
    for size in (2, 3):
        if math.comb(n * n // 2 + size, size) <= MAX_BLOCKS:
            even = [(crossing,) * size for crossing in crossings.crossings(piece, n, size)]
            moves = max(crossings.moves_across(context.ledger, piece, n, block) for block in even)
            options += [(Fraction(int(moves), size), size, int(moves))] if moves < INF else []
    for _, size, moves in sorted(options):
        with suppress(TooLarge):
            awkward = crossings.most_awkward_axes(context.ledger, piece, n, size, moves) or 0
            start = max(2, awkward + 1 - size)
            for k in range(start, start + size + 2):
                narrow = _value(context, "diameter", piece, n, k, MODERATE if k < start + size and k < 6 else SMALL)
                wide = _value(context, "diameter", piece, n, k + size, SMALL)
                if narrow == INF or (narrow is not None and wide is not None and wide < narrow + moves):
                    start = k + 1
            return [Blocks(piece, n, size, moves, start)]
    return []


def _templates(context: ProofContext, piece: Piece, n: int) -> list[Witness]:
    def shortest(parity: int) -> tuple[int, ...] | None:
        """A step of over n/2 does not fit from the middle."""
        tried = (lengths for moves in range(7) for lengths in product(range(1, n // 2 + 1), repeat=moves))
        return next((c for c in tried if sum(c) % 2 == parity and crossings.serves_parity(n, c, parity)), None)

    even, odd = shortest(0), shortest(1)
    return [] if even is None or odd is None else [Templates(piece, n, even, odd)]


def _projection(
    context: ProofContext, name: str, piece: Piece, shadow: Piece, n: int | None, axes: int, target: int | None
) -> list[Witness]:
    projection = Projection(piece, shadow, axes)
    if n is None or n**axes > MODERATE:
        return [projection, *_displacement(context, shadow, axes)]
    if target is not None or n**axes <= SMALL:
        context.settle(Goal(Quantity(KINDS[name], shadow, Board.cube(n, axes)), None if target is None else target - 1))
    return [projection]


def _displacement(context: ProofContext, piece: Piece, k: int) -> list[Witness]:
    """Sift random displacements, with ever longer steps, for one that lies in none of the hyperplanes."""
    import numpy as np

    normals = np.array(hyperplanes.normals(rule_of(piece), k), dtype=float)  # fast, and exact at these sizes
    normals = normals[np.argsort(np.abs(normals).sum(axis=1), kind="stable")]
    random, longest = np.random.default_rng(0), 1
    while True:
        tried = random.integers(1, longest + 1, (min(SAMPLES, 20 * longest ** (k - 1)), k))
        tried[np.arange(len(tried)), random.integers(0, k, len(tried))] = longest
        done = 0
        while len(tried) and done < len(normals):
            clock.tick()
            some = normals[done : done + min(2 * done + 16, 512)]
            tried, done = tried[(tried.astype(float) @ some.T).all(axis=1)], done + len(some)
        if len(tried):
            break
        longest += max(1, longest // 12)
    return [Displacement(piece, tuple(map(int, tried[0])))]
