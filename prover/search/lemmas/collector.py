"""Looking for the witnesses, and proving the small cases, that would give the bounds that a reduction lacks."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import combinations_with_replacement, product
from typing import Any

from chess_encodings import clock
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.board import Board, has_more_cells
from chess_encodings.model.pieces import Detour, Piece, meaning, rule_of
from prover.kernel.arithmetic import INF, Exact, Undecided
from prover.kernel.claim import Node, literal
from prover.kernel.codec import encode_piece
from prover.kernel.quantities import COMPONENTS, DIAMETER, DISTANCE, MEAN_DISTANCE, METRIC, METRICAL, RADIUS, Kind
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.blocks import has_quick_block, splits
from prover.kernel.rules.distance.lower_bounds import projects
from prover.kernel.rules.lemmas import hyperplanes, words
from prover.kernel.rules.lemmas.gaps import crosses
from prover.kernel.rules.lemmas.reductions import MAX_LEAP, block_of
from prover.kernel.rules.question import Axes, Question
from prover.kernel.step import Rejected
from prover.kernel.trees import free_variables
from prover.search import tuning
from prover.search.distance.covers import bound_every_dimension
from prover.search.lemmas.library import has_rule, quantity_of
from prover.search.lemmas.reduction import Want
from prover.search.lemmas.region import whole_constant
from prover.search.lemmas.witnesses import Witness
from prover.search.tactic import Goal, ProofContext
from prover.search.theorems.requests import Citation, Lack
from prover.search.theorems.searches import searches

SMALL, MODERATE = 10_000, 2_000_000  # cells of a board that is swept in passing, and of one that is when it has to be
Search = tuple[Callable[..., Iterable[Witness | Citation]], tuple[Any, ...]]


class Collector:
    """Gathers witnesses, one search at a time, so that no more work is done than a proof needs."""

    def __init__(self, context: ProofContext, witnesses: Iterable[Witness] = (), claim: Node | None = None) -> None:
        self.witnesses: list[Witness | Citation] = list(witnesses)
        self._context, self._claim = context, claim
        self._done: set[Search] = set()

    def advance(self, wants: Iterable[Want | Lack], settling: bool = True) -> bool:
        """Search until something is found. False if no search is left. `settling` allows solving a closed quantity."""
        listed, before = sorted(wants, key=lambda want: isinstance(want, Lack)), len(self.witnesses)
        solved = {w.term for w in self.witnesses if isinstance(w, Citation) and w.theorem == "known"}
        listed = [want for want in listed if not (isinstance(want, Lack) and want.term in solved)]
        queues = (_searches(w, settling) if isinstance(w, Want) else searches(w, self._claim) for w in listed)
        for search in (search for queue in queues for search in queue if search not in self._done):
            if len(self.witnesses) >= tuning.Lemmas.most_witnesses:
                break
            find, arguments = search
            self._done.add(search)
            seconds = math.inf if find is _settle else _witness_time()
            with suppress(TooLarge, Rejected, BadInput, Undecided), clock.attempt(seconds):
                for found in find(self._context, *arguments):
                    if found not in self.witnesses:
                        self.witnesses.append(found)
            if len(self.witnesses) > before or find is _settle:
                return True
        return False


def _witness_time() -> float:
    """A search may find nothing, so it has to stop even with no time limit. A generous limit lets it run longer."""
    left = clock.remaining()
    return max(tuning.Lemmas.witness_time, left * tuning.Lemmas.witness_share if left < math.inf else 0)


def _searches(want: Want, settling: bool) -> Iterator[Search]:
    question, above = want.question, want.above
    quantity = quantity_of(question)
    if settling and quantity is not None:
        yield _settle, (quantity,)
    elif question.kind in (METRIC, COMPONENTS, MEAN_DISTANCE):
        yield from _searches(Want(replace(question, kind=DIAMETER), above=True), settling=False)
    elif question.kind not in METRICAL or not question.is_cube or free_variables(question.mover):
        return
    elif not has_rule(question):
        for part in _wants_behind(want):
            yield from _searches(part, settling=part.question.dimension != question.dimension)
    elif question.kind is DISTANCE and quantity is None and _on_side(question, tuning.Lemmas.most_room):
        yield _room, (question,)
    elif above or question.kind is not DISTANCE:
        kind = question.kind if question.kind in (RADIUS, DIAMETER) else DIAMETER if above else RADIUS
        n, k = whole_constant(question.side), whole_constant(question.dimension)
        yield from (_from_above if above else _from_below)(kind, question.piece, n, k, want.target)


def _on_side(question: Question, side: int) -> Quantity | None:
    return quantity_of(question.on_cube(side, question.dimension))


def _wants_behind(want: Want) -> Iterator[Want]:
    question, what = want.question, meaning(want.question.piece)
    parts: tuple[Piece, ...] = getattr(what, "parts", ())
    if isinstance(what, Detour):
        plane = (Axes(2, question.side),)
        yield from (Want(Question(DIAMETER, literal(part), plane), want.above) for part in parts)
        parts = parts if want.above else (Piece("|", parts),)
    yield from (Want(replace(question, mover=literal(part)), want.above) for part in parts)


def _has_moves(piece: Piece, model: Piece, k: int | None) -> bool:
    """In this dimension, or else in a typical one."""
    return words.contains(rule_of(piece), rule_of(model)).include(k or 3)


def _from_above(kind: Kind, piece: Piece, n: int | None, k: int | None, target: int | None) -> Iterator[Search]:
    rule = rule_of(piece)
    if n is not None and k is None and target is not None and rule.slides:
        yield _cover, (piece, n, target)
    for leap in () if _has_moves(piece, Piece("R~"), k) else _leaps(piece, k):
        if n is None or n >= 3 * leap[1] + leap[0]:
            yield _margins, (kind if k is not None else DIAMETER, piece, leap, n, k)
            if kind is RADIUS and k is None and splits(rule):
                yield _centre_margins, (piece, leap, n)
    for each in dict.fromkeys((DIAMETER, kind)) if n is not None and splits(rule) else ():
        yield _blocks, (each, piece, n)
    if n is not None and 2 <= n <= tuning.Lemmas.template_side and _has_moves(piece, Piece("Qbar"), k):
        yield _templates, (piece, n)


def _from_below(kind: Kind, piece: Piece, n: int | None, k: int | None, target: int | None) -> Iterator[Search]:
    rule = rule_of(piece)
    if not rule.slides:
        return
    if k is not None and 2 <= k <= hyperplanes.MAX_AXES and (target is None or target == k):
        yield _displacement, (piece, k)  # it gives the bound k, so for another target it comes last
    fewest = max(2, target or 2)
    for axes in range(fewest, min(tuning.Lemmas.image_axes, fewest + 2 if k is None else k - 1) + 1):
        for image in (piece, Piece("|", (piece, Piece("R~"))), Piece("Q"), Piece("|", (piece, Piece("Q")))):
            if projects(rule, rule_of(image), None, range(axes)):
                yield _projection, (kind, piece, image, n, axes, target)
                break
    if k is not None and 2 <= k <= hyperplanes.MAX_AXES:
        yield _displacement, (piece, k)


def _leaps(piece: Piece, k: int | None) -> list[tuple[int, int]]:
    """The planar leaps among the piece's moves, the longest first."""
    rule = rule_of(piece)
    steps = sorted({abs(m) for m in rule.letters if 0 < abs(m) < MAX_LEAP})
    leaps = [leap for leap in combinations_with_replacement(steps, 2) if sum(leap) <= MAX_LEAP]
    inside = [leap for leap in leaps if _has_moves(piece, Piece("leaper", leap), max(k or 3, 2))]
    return sorted(inside, key=sum, reverse=True)[:2]


def _settle(context: ProofContext, quantity: Quantity) -> list[Witness]:
    context.settle(Goal(quantity, None))
    return []


def _value(context: ProofContext, kind: Kind, piece: Piece, n: int, k: int, most_cells: int) -> float | None:
    return _settled(context, Quantity(kind, piece, Board.cube(n, k)), most_cells) if k <= 24 else None


def _settled(context: ProofContext, quantity: Quantity, most_cells: int) -> float | None:
    if has_more_cells(quantity.board, most_cells):
        return None
    return float(context.bounds(quantity).high) if context.settle(Goal(quantity, None)) else None


def _room(context: ProofContext, question: Question) -> list[Witness]:
    """Ever wider cubes, until no path outside could be shorter, or a slider's is no shorter than before."""
    found: list[Witness] = []
    side, lengths = 2, set[Exact]()
    while side <= tuning.Lemmas.most_room:
        inside = _on_side(question, side)
        if inside and context.settle(Goal(inside, None)) and (moves := context.bounds(inside).high) < INF:
            if inside.rule.slides and moves in lengths:
                break
            found, lengths = [Witness("room", question.piece, (side,))], lengths | {moves}
            space = 0 if inside.rule.slides else side - 1 - max(inside.cells[0])
            if moves <= space // inside.rule.reach + 2:
                break
        side += 1 + side // 4
    return found


def _cover(context: ProofContext, piece: Piece, n: int, moves: int) -> list[Witness]:
    for first in (1, 3, 5) if moves >= 0 else ():
        with clock.attempt(_witness_time() / 4):
            if bound_every_dimension(context, "diameter", piece, n, moves, first):
                return [Witness("premise", piece, (moves, first), n)]
    return []


def _margins(
    context: ProofContext, kind: Kind, piece: Piece, leap: tuple[int, int], n: int | None, k: int | None
) -> list[Witness]:
    """Start at the least side from which the values that were worked out grow as the lemma's bound does."""
    start, cut = 2 * leap[1], sum(leap)
    period = len(Witness("margins", piece, (*leap, start)).window(kind))
    if k is not None and (start + period - 1) ** min(k, 64) <= MODERATE:
        for side in range(start, start + 4 * period):
            narrow = _value(context, kind, piece, side, k, MODERATE)
            wide = _value(context, kind, piece, side + period, k, SMALL)
            if narrow == INF or (narrow is not None and wide is not None and wide < narrow + k):
                start = side + 1
            elif side >= start + period - 1:
                break
        if n is None or n >= start:
            return [Witness("margins", piece, (*leap, start))]
    found = [Witness("margins", piece, (*leap, start))]
    for side in range(start, start + cut):
        if n is None or (n - side) % cut == 0:
            found += _blocks(context, DIAMETER, piece, side) if splits(rule_of(piece)) else []
    return found


def _centre_margins(context: ProofContext, piece: Piece, leap: tuple[int, int], n: int | None) -> list[Witness]:
    """For the radius in every dimension. Blocks take no more moves on each side of the window than margins allow."""
    start, period = 2 * leap[1], 2 * sum(leap)
    for side in range(start, start + period):
        narrow, wide = (_block_sizes(context, RADIUS, piece, each)[:1] for each in (side, side + period))
        if not narrow or (wide and wide[0][0] < narrow[0][0] + 1):
            start = side + 1
    sides = [side for side in range(start, start + period) if n is None or (n - side) % period == 0]
    blocks = [witness for side in sides for witness in _blocks(context, RADIUS, piece, side)]
    return [Witness("margins", piece, (*leap, start), kind=RADIUS), *blocks]


def _block_sizes(context: ProofContext, kind: Kind, piece: Piece, n: int) -> list[tuple[Fraction, int, int]]:
    """The moves for each axis, the width and the moves, best first. Axes that are all alike have to hold a block."""
    options = []
    for width in (2, 3) if rule_of(piece).sign_symmetric else ():
        starts = [(n - 1) // 2] if kind is RADIUS else range((n + 1) // 2)
        if math.comb(n * len(starts) + width, width) <= tuning.Lemmas.most_blocks:
            maps = (context.ledger.distances(piece, (n,) * width, (x,) * width) for x in starts)
            moves = max(found.at((y,) * width) for found in maps for y in range(n))
            options += [(Fraction(int(moves), width), width, int(moves))] if moves < INF else []
    return sorted(options)


def _blocks(context: ProofContext, kind: Kind, piece: Piece, n: int) -> list[Witness]:
    """Of the small blocks, that with the fewest moves for each axis."""
    on = partial(block_of, kind, piece, n)
    for _, width, moves in _block_sizes(context, kind, piece, n):
        with suppress(TooLarge, StopIteration):
            spares = range(2, tuning.Lemmas.spare_axes)
            start = next(j for j in spares if has_quick_block(context.ledger, on(width), moves, j))
            for k in range(start, start + width + 2):
                is_cheap = kind is RADIUS  # it takes one sweep
                narrow = _settled(context, on(k), MODERATE if is_cheap or k < min(6, start + width) else SMALL)
                wide = _settled(context, on(k + width), MODERATE if is_cheap else SMALL)
                if narrow == INF or (narrow is not None and wide is not None and wide < narrow + moves):
                    start = k + 1
            return [Witness("blocks", piece, (width, moves, start), n, kind)]
    return []


def _templates(context: ProofContext, piece: Piece, n: int) -> list[Witness]:
    def shortest(parity: int) -> tuple[int, ...] | None:
        """A step of over n/2 does not fit from the middle."""
        tried = (lengths for moves in range(7) for lengths in product(range(1, n // 2 + 1), repeat=moves))
        return next((c for c in tried if sum(c) % 2 == parity and crosses(n, list(c), parity)), None)

    even, odd = shortest(0), shortest(1)
    return [] if even is None or odd is None else [Witness("templates", piece, (list(even), list(odd)), n)]


def _projection(
    context: ProofContext, kind: Kind, piece: Piece, image: Piece, n: int | None, axes: int, target: int | None
) -> list[Witness]:
    projection = Witness("projection", piece, (encode_piece(image), axes))
    if n is None or n**axes > MODERATE:
        return [projection, *_displacement(context, image, axes)]
    if target is not None or n**axes <= SMALL:
        context.settle(Goal(Quantity(kind, image, Board.cube(n, axes)), None if target is None else target - 1))
    return [projection]


def _displacement(context: ProofContext, piece: Piece, k: int) -> Iterator[Witness]:
    from prover.search.lemmas.displacements import generic

    return (Witness("displacement", piece, (steps,)) for steps in generic(rule_of(piece), k, MODERATE))
