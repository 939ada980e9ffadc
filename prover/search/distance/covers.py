"""Upper bounds by covers, on one board or in every dimension. A search for a cover may end in a far pair instead."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from weakref import WeakKeyDictionary

from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.board import Cell
from chess_encodings.model.pieces import Piece
from chess_encodings.model.templates import MAX_ENTRIES, Template, axes_of, is_free
from prover.backends import engines, process
from prover.kernel.arithmetic import INF, Exact, Interval, Undecided
from prover.kernel.claim import Binder
from prover.kernel.ledger import LedgerView
from prover.kernel.quantities import DIAMETER, DISTANCE, ECCENTRICITY, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.covers import MAX_MOVES, every_dimension, read_every_dimension, smaller_cube
from prover.kernel.step import TRUE, Rejected, Step
from prover.search import tuning
from prover.search.bounds import compare_with
from prover.search.distance import compiled_covers
from prover.search.distance.cover_search import Covered, Ending, FarPair, Question, search
from prover.search.distance.template_enumeration import separate_if_quick
from prover.search.distance.templates import Pool, has_free_automaton
from prover.search.tactic import ClaimTactic, Goal, ProofContext, Tactic
from prover.search.tuning.order import Order

COMPILED = "heuristic"  # the engine of the compiled search
_progress: WeakKeyDictionary[LedgerView, dict[Hashable, list[Template]]] = WeakKeyDictionary()


def _centres(quantity: Quantity) -> Iterator[Cell]:
    """From the centre towards the first corner, where a one-way piece does best."""
    board = quantity.board
    if not quantity.rule.sign_symmetric:
        yield (0,) * len(board)
    for offset in range((max(board) + 1) // 2):
        yield tuple(max(0, (side - 1) // 2 - offset) for side in board)


def _sources(quantity: Quantity) -> Iterator[Cell | None]:
    """A cover of the pairs from any one of these cells bounds the quantity. None stands for all cells together."""
    if quantity.kind is RADIUS:
        return islice(_centres(quantity), tuning.Covers.centres)
    return iter(quantity.cells or [None])


def _pair_count(quantity: Quantity) -> int:
    sides = set(quantity.board)
    if quantity.kind is DIAMETER:
        return sum(side * len(starts) for side, starts in axes_of(quantity.rule, tuple(sides), None))
    return (
        sum(side for side, _ in set(zip(quantity.board, *quantity.cells, strict=True)))
        if quantity.cells
        else sum(sides)
    )


def _applies(goal: Goal) -> bool:
    quantity = goal.quantity
    return quantity.kind in (ECCENTRICITY, RADIUS, DIAMETER) and quantity.has_rule and goal.threshold is not None


def _strain(quantity: Quantity, moves: int) -> float:
    """The number of gaps on the widest axis, over the most that one template can close. Above 1, many are needed.

    A queen's template of 3 moves closes at most 3^3 = 27 signed gaps, and a side of 8 has 15: the strain is 15 / 27.
    """
    letters = max(len({*automaton.letters, *(-m for m in automaton.letters)}) for automaton in quantity.rule.automata)
    return float(2 * max(quantity.gaps) + 1) / float(letters ** min(moves, tuning.Covers.most_moves))


def _one_template(question: Question) -> Covered | None:
    pool = Pool(question.rule, question.axes, min(question.moves, MAX_MOVES), tuning.Covers.seconds_one_template)
    return Covered([pool.best]) if pool.best_takes_all else None


def _search(context: ProofContext, engine: str, question: Question, key: Hashable) -> Ending:
    """The templates outlive a time slice, so that the next one goes on from them."""
    templates, ending = _progress.setdefault(context.ledger, {}).setdefault(key, []), None
    if engine == COMPILED:
        ending = compiled_covers.search(question, templates)
        del _progress[context.ledger][key]
        return ending
    with closing(process.stream(search, engine, question, list(templates))) as stream:
        for found in stream:
            if isinstance(found, tuple):
                templates.append(found)
            else:
                ending = found
    return ending


def _data(templates: Sequence[Template]) -> dict[str, object]:
    shared: dict[tuple[int, int], tuple[int, int]] = {}  # there may be millions of moves, and few that differ
    return {"plans": [tuple(shared.setdefault(move, move) for move in template) for template in templates]}


def _certify_far(context: ProofContext, quantity: Quantity, far: Quantity, moves: int) -> None:
    separate_if_quick(context, far, moves, tuning.Covers.quick_enumeration)
    context.settle(Goal(far, moves))
    compare_with(context, quantity, far)


def _bound_inside(context: ProofContext, quantity: Quantity) -> Exact:
    """What is known of the next smaller cube, if that would leave only the pairs that span an axis to be covered."""
    rule, (side, *others) = quantity.rule, quantity.board
    applies = quantity.kind is DIAMETER and side > 1 and set(others) == {side}
    usable = applies and rule.sign_symmetric and all(map(is_free, rule.automata))
    return context.bounds(smaller_cube(quantity)).high if usable else INF


def _question(quantity: Quantity, source: Cell | None, moves: int, spanning: bool) -> Question:
    return Question(quantity.rule, axes_of(quantity.rule, quantity.board, source)[spanning:], moves, False, spanning)


def _run(engine: str | None, goal: Goal, context: ProofContext) -> None:
    """With no engine, look for one template that serves every pair."""
    quantity, moves = goal.quantity, goal.threshold
    assert moves is not None
    for source in islice(_sources(quantity), tuning.Covers.centres if engine else 1):
        covered = quantity if source is None else quantity.sibling(ECCENTRICITY, source)
        if context.bounds(covered).low > moves:
            continue
        inside = _bound_inside(context, quantity) if engine else INF
        question = _question(quantity, source, moves, spanning := inside <= moves)
        key = covered, moves, spanning, engine == COMPILED
        found = _search(context, engine, question, key) if engine else _one_template(question)
        if isinstance(found, Covered):
            bounds = Interval(0, max(inside if spanning else 0, *map(len, found.templates)))
            if not (engine in engines.SOLVERS and context.report(quantity, bounds, str(engine))):
                context.admit(Step("spanning_cover" if spanning else "cover", covered, bounds, _data(found.templates)))
                if covered != quantity:
                    compare_with(context, quantity, covered)
            return
        if isinstance(found, FarPair) and quantity.kind is not RADIUS:
            far = quantity.sibling(DISTANCE, *zip(*found.pairs, strict=True))
            _certify_far(context, quantity, far, moves)


def _one_template_cost(goal: Goal, context: ProofContext) -> float | None:
    if (
        not _applies(goal)
        or not has_free_automaton(goal.quantity.rule)
        or _strain(goal.quantity, goal.threshold or 0) > 1
    ):
        return None
    pairs = _pair_count(goal.quantity)
    if pairs > MAX_ENTRIES:
        return None
    axes, options = len(goal.quantity.board), tuning.Covers
    return options.seconds_one_template + options.seconds_one_per_pair * pairs + options.seconds_one_per_axis * axes


def _compiled_cost(goal: Goal, context: ProofContext) -> float | None:
    if not _applies(goal) or (quantity := goal.quantity).kind is not DIAMETER or not quantity.rule.slides:
        return None
    moves = goal.threshold or 0
    return compiled_covers.seconds(_question(quantity, None, moves, _bound_inside(context, quantity) <= moves))


def _cost(engine: str, goal: Goal, context: ProofContext) -> float | None:
    """The search grows steeply with the strain. Automata with several states seldom have a small cover."""
    if not _applies(goal):
        return None
    quantity, moves = goal.quantity, goal.threshold or 0
    rule, pairs = quantity.rule, _pair_count(quantity)
    slides = rule.slides
    if pairs > tuning.Covers.most_pairs or moves > tuning.Covers.most_moves or not (slides or has_free_automaton(rule)):
        return None
    strain = min(tuning.Covers.most_strain, _strain(quantity, moves))
    seconds = tuning.Covers.seconds_per_pair * pairs + tuning.Covers.seconds_per_axis * len(quantity.board)
    seconds += tuning.Covers.seconds_at_unit_strain * strain**tuning.Covers.strain_exponent
    if not has_free_automaton(rule):
        seconds = tuning.Covers.counting_slowdown * seconds + tuning.Covers.seconds_counting
    return tuning.start_seconds(engine) + seconds * (tuning.Covers.cpsat_slowdown if engine == "cpsat" else 1)


def _in_every_dimension(node: Binder, context: ProofContext) -> None:
    try:
        parts = read_every_dimension(context.ledger, node)
    except (BadInput, Undecided, Rejected):  # the evaluator says what is wrong, in its place
        return
    if parts is None or not parts[0].has_rule or parts[1] < 0:
        return
    quantity, moves, first = parts
    rule = quantity.rule
    questions = {s: Question(rule, axes_of(rule, quantity.board, s) * first, moves, True) for s in _sources(quantity)}
    engine, limit = ("argument", MAX_ENTRIES) if has_free_automaton(rule) else ("sat", tuning.Covers.most_pairs)
    if _pair_count(quantity) > limit:
        return
    for source, question in questions.items():
        context.credit(engine)
        found = _one_template(question) if engine == "argument" else _search(context, engine, question, (node, source))
        if isinstance(found, Covered):
            centre = {"centre": source[0]} if source else {}
            return context.admit(Step("cover_every_dimension", node, TRUE, {**_data(found.templates), **centre}))


def bound_every_dimension(context: ProofContext, name: str, piece: Piece, side: int, moves: int, first: int) -> bool:
    """Try to establish `every_dimension` of these arguments: a diameter or radius of at most `moves`."""
    node = every_dimension(name, piece, side, moves, first)
    if context.ledger.fact(node) is None:
        with suppress(TooLarge):
            _in_every_dimension(node, context)
    return context.ledger.fact(node) == TRUE


TACTICS = (
    Tactic("one template", "argument", _one_template_cost, partial(_run, None)),
    Tactic("gaps first", COMPILED, _compiled_cost, partial(_run, COMPILED)),
    *(Tactic("cover", e, partial(_cost, e), partial(_run, e)) for e in engines.SOLVERS),
)
CLAIM_TACTICS = (ClaimTactic("cover", Order.cover_rank, _in_every_dimension),)
