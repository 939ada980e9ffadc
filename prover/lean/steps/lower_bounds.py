"""Lower bounds that list no cells."""

import math
from collections import Counter
from itertools import product

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.automata import MoveAutomaton, Rule
from chess_encodings.model.board import Sides
from chess_encodings.model.pieces import Piece, rule_of
from chess_encodings.model.template_enumeration import AllTemplates, option_count
from prover.kernel.arithmetic import INF
from prover.kernel.quantities import RADIUS
from prover.kernel.rules.distance.lower_bounds import displaced, falls_short, volumes
from prover.kernel.rules.distance.potentials import gaps_of
from prover.kernel.rules.lemmas import hyperplanes, words
from prover.lean import pieces
from prover.lean.document import COMPILED, by_check
from prover.lean.refusal import NotExportable
from prover.lean.steps import gaps, order
from prover.lean.steps.task import Proved, Task

MAX_SPANS = 2 * 10**7  # sets of directions
MAX_TEMPLATE_WORK = 10**8
MAX_SET_BITS = 2**15
Vector = tuple[int, ...]


def _finite(task: Task) -> int:
    """The number of moves that does not suffice."""
    if task.bound.value == INF:
        raise NotExportable("this method gives no infinite bound")
    return task.moves - 1


def displacement(task: Task) -> Proved:
    quantity = task.quantity
    pieces.need(pieces.is_sign_symmetric, quantity.piece)
    far = task.at_least(displaced(quantity, task.step.items("displacement")), task.bound.value)
    task.use("Displacement")
    proof = f"radius_by_displacement (B := {task.board}) {far} {by_check(len(quantity.board) ** 2 * 1e-3)}"
    if quantity.kind is RADIUS:
        return Proved(proof)
    return Proved(f"Extended.le_trans ({proof}) ({order.below(quantity.sibling(RADIUS), quantity)})")


def by_counting(task: Task) -> Proved:
    """A slider that moves on few axes at a time needs many moves to move them all."""
    quantity, axes = task.quantity, len(task.quantity.board)
    most, moving = words.heaviest(quantity.rule, "moving", axes), sum(map(bool, quantity.gaps))
    if -(-moving // most) < task.bound.value:
        raise NotExportable("counting the axes does not give the bound")
    task.use("Gaps")
    rate = pieces.rate(quantity.piece, "moving", most, axes)
    proof = (
        f"{gaps.attains(quantity)}.counting (a := {moving}) .moving {most} (by decide) {rate} {gaps.by_axes(quantity)}"
    )
    return Proved(proof, -(-moving // most))


def span_seconds(rule: Rule, dimension: int, moves: int) -> float:
    """What `Escapes` takes Lean's kernel."""
    try:
        spans = math.comb(len(hyperplanes.directions(rule, max(2, dimension))), moves)
    except TooLarge:
        spans = MAX_SPANS + 1
    if spans > MAX_SPANS:
        raise NotExportable("the piece has too many directions")
    return 2e-3 * dimension * (spans + 20 * math.pow(len(rule.letters), dimension))


def _escapes(directions: list[Vector], moves: int, shift: Vector) -> bool:
    """`escapes` of the library."""
    tick()
    for at, chosen in enumerate(directions if moves and any(shift) else ()):
        if any(chosen):
            pivot = next(axis for axis, step in enumerate(chosen) if step)
            rest = [shift, *(directions[at + 1 :] if moves > 1 else ())]
            image, *later = (
                tuple(chosen[pivot] * a - u[pivot] * b for a, b in zip(u, chosen, strict=True)) for u in rest
            )
            if not _escapes(later, moves - 1, image):
                return False
    return any(shift)


def _directions(rule: Rule, dimension: int) -> list[Vector]:
    def is_accepted(automaton: MoveAutomaton, word: Vector) -> bool:
        return automaton.read(0, word) in automaton.accepting

    found = {
        word for word in product(rule.letters, repeat=dimension) if any(is_accepted(a, word) for a in rule.automata)
    }
    return [word for word in found if word > (opposite := tuple(-step for step in word)) or opposite not in found]


def escapes(rule: Rule, moves: int, shift: Vector) -> bool:
    """Whether no so many of the rule's directions span the displacement."""
    return _escapes(_directions(rule, len(shift)), moves, shift)


def by_span(task: Task) -> Proved:
    quantity, moves = task.quantity, _finite(task)
    if moves >= (axes := len(quantity.board)) or axes > hyperplanes.MAX_AXES:
        raise NotExportable("so many directions span every displacement")
    seconds = span_seconds(quantity.rule, axes, moves)
    if not escapes(quantity.rule, moves, tuple(gaps_of(quantity))):
        raise NotExportable("so many directions span the displacement")
    task.use("Displacement")
    return Proved(f"distance_by_span {moves} {by_check(seconds)}")


def by_enumeration(task: Task) -> Proved:
    quantity, moves = task.quantity, _finite(task)
    rule, board = quantity.rule, quantity.board
    options, letters = option_count(rule, board) + 1, len(rule.letters)
    first = max(count for count in range(min(moves, 16) + 1) if options**count <= MAX_SET_BITS or not count)
    work = len(board) * (max(board) * (1 + first * options * letters) + (options * letters) ** min(moves - first, 64))
    if work > MAX_TEMPLATE_WORK:
        raise NotExportable("there are too many templates for Lean to go through")
    if AllTemplates(rule, board, moves).may_join(*quantity.cells):
        raise NotExportable("a template may join the cells")
    task.use("Enumeration")
    return Proved(f"distance_by_enumeration {first} {moves - first} {by_check(min(work * 5e-3, COMPILED))}")


def _word_count(piece: Piece, board: Sides) -> int:
    """At least as many as the library's `directions` have, which counts the parts of a union one by one."""
    piece = pieces.unfolded(piece)
    if piece.name == "|":
        return sum(_word_count(part, board) for part in piece.args if isinstance(part, Piece))
    if piece.name == "limited" and isinstance(inner := piece.args[0], Piece):
        return (pieces.reach(piece) or 1) * _word_count(inner, board)
    count = 0
    for automaton in rule_of(piece).automata:
        ways = Counter({0: 1})
        for side in board:
            earlier, ways = ways, Counter()
            for state, number in earlier.items():
                for letter, target in automaton.edges[state].items():
                    ways[target] += number * (abs(letter) < side)
        count += sum(ways[state] for state in automaton.accepting)
    return count * (rule_of(piece).reach if piece.name == "euclidean" else 1)


def _kinds(task: Task) -> int:
    """At least `kinds` of the library. The count includes standing still."""
    quantity = task.quantity
    lengths = max(quantity.board) - 1 if pieces.reach(quantity.piece) is None else 1
    return lengths * (_word_count(quantity.piece, quantity.board) - 1)


def volume(task: Task) -> Proved:
    quantity, moves = task.quantity, _finite(task)
    pieces.need(pieces.is_sign_symmetric, quantity.piece)
    if not falls_short(_kinds(task), volumes(quantity)[1], moves):
        raise NotExportable("the library's count of the moves is too coarse")
    task.use("Volume")
    seconds = len(quantity.board) * 0.03 + moves * 1e-3
    return Proved(f"{gaps.extreme(quantity)}.by_volume {moves} {by_check(seconds)}")
