"""Steps that bound distances by a path, by a formula over the listed board, or by other distances."""

from itertools import repeat

from chess_encodings.clock import tick
from chess_encodings.cnf import layers as circuits
from chess_encodings.cnf.formula import Formula
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import EVERY, FINITE, REGION, Cell, contains, size
from chess_encodings.model.moves import includes
from chess_encodings.model.pieces import PAWN_AXIS, Completed, Promoting, meaning
from prover.kernel.arithmetic import INF, Interval, calculate, compare, exactly, widen
from prover.kernel.codec import decode_piece, decode_subject
from prover.kernel.ledger import LedgerView, sound_on
from prover.kernel.lrat import require_refuted
from prover.kernel.maps import on_rank, pawn_moves
from prover.kernel.quantities import DIAMETER, DISTANCE, ECCENTRICITY, METRIC, METRICAL, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.sweeps import representatives
from prover.kernel.step import FALSE, Rejected, Step, as_integer, as_list, require


@sound_on(*EVERY)
def path(ledger: LedgerView, step: Step) -> Interval:
    """A path bounds a distance from above. Each of `moves` is [times, [[axis, step], ...]], with axes from 0.

    A repeated move runs along a line, so it stays between the walls if it starts and ends there. Only holes have to be
    looked for at each landing.
    """
    quantity = step.about(DISTANCE)
    rule, board, position, total = quantity.rule, quantity.board, list(quantity.cells[0]), 0
    axes = board.axes
    for move in step.items("moves"):
        tick()
        repeats, pairs = as_list(move, 2)
        times = as_integer(repeats, 1)
        steps = {as_integer(a, 0, len(board) - 1): as_integer(s) for a, s in (as_list(p, 2) for p in as_list(pairs))}
        require(rule.allows(steps, len(board)), "a move is illegal")
        for stride in repeat(1, min(times, size(board))) if board.kind == REGION else [times]:
            for axis, change in steps.items():
                landing = axes[axis].landing(position[axis], stride * change)
                if landing is None:
                    raise Rejected("a move leaves the board")
                position[axis] = landing
            require(board.kind != REGION or contains(board, tuple(position)), "a move lands in a hole")
        total += times
    require(tuple(position) == quantity.cells[1], "the path ends elsewhere")
    return Interval(0, total)


def layers_formula(quantity: Quantity, moves: int, at_most: bool, starts: list[Cell] | None = None) -> Formula:
    """A formula that is unsatisfiable iff the quantity is at most `moves` (or, if not `at_most`, greater)."""
    require(quantity.kind is not (RADIUS if at_most else DIAMETER), "the formula does not bound this side")
    circuits.check_size(quantity.board)
    sources = quantity.cells[:1] or starts or representatives(quantity)
    target = quantity.cells[1] if quantity.kind is DISTANCE else None
    return (circuits.far_pair if at_most else circuits.centre)(quantity.rule, quantity.board, sources, target, moves)


@sound_on(*FINITE)
def layers(ledger: LedgerView, step: Step) -> Interval:
    """If no source has a target beyond `moves`, that bounds a distance, an eccentricity or the diameter from above.

    If no source has all its targets within `moves`, that bounds the first two or the radius from below.
    """
    moves, at_most = step.integer("moves", 0, circuits.MAX_CELLS), bool(step.integer("at_most", 0, 1))
    require_refuted(layers_formula(step.about(*METRICAL), moves, at_most), step)
    return Interval(0, moves) if at_most else Interval(moves + 1)


def _is_at_most(a: Quantity, b: Quantity) -> bool:
    if b.kind is ECCENTRICITY:
        return a.kind is RADIUS or (a.kind is DISTANCE and a.cells[0] == b.cells[0])
    return b.kind is DIAMETER


@sound_on(*FINITE)
def order(ledger: LedgerView, step: Step) -> Interval:
    """By definition, distance(x, y) and the radius are at most eccentricity(x), and all are at most the diameter.

    Where moves can be taken back, any two cells are joined through a third, so the diameter is at most twice
    any eccentricity. `other` is the quantity to compare with.
    """
    quantity, other = step.about(*METRICAL), decode_subject(step.data.get("other"))
    if not isinstance(other, Quantity) or other.kind not in METRICAL:
        raise Rejected("the other quantity is not a distance")
    require((other.piece, other.board) == (quantity.piece, quantity.board), "the piece or the board differs")
    known = ledger.bounds(other)
    low, high = known.low if _is_at_most(other, quantity) else 0, known.high if _is_at_most(quantity, other) else INF
    if quantity.is_reversible:
        if other.kind is not DISTANCE:
            high = min(high, 2 * known.high)
        if quantity.kind is not DISTANCE:
            low = max(low, INF if known.low == INF else (known.low + 1) // 2)
    return Interval(low, high)


def inclusion(ledger: LedgerView, step: Step) -> Interval:
    """A piece that has all the moves of another is nowhere slower. `piece` is the one to compare with."""
    quantity = step.about(*METRICAL)
    other = Quantity(quantity.kind, decode_piece(step.data.get("piece")), quantity.board, quantity.cells)
    known = ledger.bounds(other)
    return Interval(
        known.low if includes(other.rule, quantity.rule, quantity.board) else 0,
        known.high if includes(quantity.rule, other.rule, quantity.board) else INF,
    )


def parts_of(quantity: Quantity) -> list[Quantity]:
    """The same quantity for each part of a distance like `completed(X)`. A pawn's parts start from the last rank."""
    what, cells = meaning(quantity.piece), quantity.cells
    if isinstance(what, Rule) or (isinstance(what, Promoting) and not cells):
        return []
    if isinstance(what, Promoting):
        cells = (on_rank(cells[0], quantity.board[PAWN_AXIS] - 1), *cells[1:])
    return [Quantity(quantity.kind, part, quantity.board, cells) for part in what.parts]


def composed_bounds(ledger: LedgerView, quantity: Quantity) -> Interval:
    what, known = meaning(quantity.piece), [ledger.bounds(part) for part in parts_of(quantity)]
    require(known, "the distance is not built on others")
    best, exact = widen(calculate("min", known)), quantity.kind is DISTANCE
    if isinstance(what, Completed):
        penalty = 2 ** len(quantity.board)
        if best.low == INF:
            return Interval(penalty, penalty if exact else INF)
        unchanged = best.high < INF and (quantity.kind is not RADIUS or parts_of(quantity)[0].is_reversible)
        return best if unchanged else Interval(min(best.low, penalty))
    if isinstance(what, Promoting):
        source, target, rank = quantity.cells[0], quantity.cells[-1], quantity.cells[0][PAWN_AXIS]
        if exact and on_rank(target, rank) == source and target[PAWN_AXIS] >= rank:
            return exactly(pawn_moves(rank, target[PAWN_AXIS]))
        delay = pawn_moves(rank, quantity.board[PAWN_AXIS] - 1)
    else:
        delay = 0 if best.high == 0 else ledger.detour(quantity.piece, quantity.board)
    total = widen(calculate("+", (delay, best)))
    return total if exact else Interval(0, total.high)


@sound_on(*EVERY)
def composed(ledger: LedgerView, step: Step) -> Interval:
    """A built distance follows from its parts' by its definition.

    Of an eccentricity, radius or diameter, less follows: a pawn is no slower than its delay and its best part, and
    completion changes only the distances that were infinite.
    """
    return composed_bounds(ledger, step.about(*METRICAL))


@sound_on(*FINITE)
def violation(ledger: LedgerView, step: Step) -> Interval:
    """Two `cells` at an infinite or one-sided distance, or three with d(x,z) > d(x,y) + d(y,z), refute `metric`."""
    quantity = step.about(METRIC)
    cells = step.cells("cells", quantity.board)
    require(len(cells) in (2, 3), "two or three cells are needed")

    def between(a: int, b: int) -> Interval:
        return ledger.bounds(quantity.sibling(DISTANCE, cells[a], cells[b]))

    if len(cells) == 2:
        there, back = between(0, 1), between(1, 0)
        require(there.low == INF or compare("!=", there, back), "the distance may be finite and symmetric")
    else:
        around = widen(calculate("+", (between(0, 1), between(1, 2))))
        require(between(0, 2).low > around.high, "the triangle inequality may hold")
    return FALSE
