"""A path of at most t moves, with its numbers in binary: about k * t * log n clauses, for any rule.

Move j has `length_j_B` (bit B of its multiple), `gait_j_G` (it uses automaton G), and on each axis A one
`letter_j_A_M`, whose product with the multiple is `step_j_A_B`. The `state_j_G_A_S` follow the automaton through the
letters, and `position_j_A_B` is where the move ends. A move may stand still.
"""

from collections.abc import Sequence
from itertools import pairwise, product

from chess_encodings.cnf.binary import Arithmetic, Bits, constant
from chess_encodings.cnf.formula import MAX_LITERALS, Formula
from chess_encodings.errors import TooLarge
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Cell, Sides

Letters = Sequence[dict[int, int]]  # for each axis, the variable of each letter


def exact_width(board: Sides) -> int:
    """With one spare bit, a step off either edge cannot wrap around to the board."""
    return (max(board) - 1).bit_length() + 1


def literal_estimate(rule: Rule, board: Sides, moves: int, width: int) -> int:
    letters = len(rule.letters)
    states = sum(len(automaton.edges) for automaton in rule.automata)
    return (moves + 1) * len(board) * (width * (70 + 8 * letters) + 4 * states * letters)


def check_size(rule: Rule, board: Sides, moves: int, width: int) -> None:
    if literal_estimate(rule, board, moves, width) > MAX_LITERALS:
        raise TooLarge(f"the formula for a path of {moves:,} moves would have more than {MAX_LITERALS:,} literals")


def accepted_word(formula: Formula, rule: Rule, board: Sides, move: int) -> Letters:
    """Letters, one for each axis, that a chosen automaton accepts."""
    alphabet = rule.letters
    word = [
        {m: formula.variable("letter", move, axis, m) for m in alphabet if abs(m) < side}
        for axis, side in enumerate(board)
    ]
    for letters in word:
        formula.exactly_one(list(letters.values()))
    formula.add(formula.variable("gait", move, g) for g in range(len(rule.automata)))
    for g, automaton in enumerate(rule.automata):
        states = {0: formula.variable("gait", move, g)}
        for axis, (letters, edges) in enumerate(zip(word, automaton.transitions(board, 1), strict=True)):
            following = {(s, m): formula.variable("state", move, g, axis, t) for s, m, t in edges}
            for s, state in states.items():
                for m, letter in letters.items():
                    formula.add([-state, -letter, *([following[s, m]] if (s, m) in following else [])])
            states = {t: following[s, m] for s, m, t in edges}
    return word


def _walk(
    formula: Arithmetic, rule: Rule, board: Sides, ends: tuple[Cell, Cell], moves: int, width: int
) -> list[Letters]:
    """Leaps, and slides of any length, that lead from one end to the other, modulo 2^width. Returns their words."""
    check_size(rule, board, moves, width)
    here, there = ([constant(x, width) for x in cell] for cell in ends)
    words = []
    for move in range(moves):
        words.append(accepted_word(formula, rule, board, move))
        length = formula.number(width, "length", move)
        for g, automaton in enumerate(rule.automata):
            if not automaton.slides:
                formula.require_equal(length, constant(1, width), formula.variable("gait", move, g))
        multiples = {m: formula.multiple(m, length) for m in sorted({m for letters in words[-1] for m in letters})}
        for axis, letters in enumerate(words[-1]):
            step = formula.number(width, "step", move, axis)
            for m, letter in letters.items():
                formula.require_equal(step, multiples[m], letter)
            after = there[axis] if move == moves - 1 else formula.number(width, "position", move, axis)
            formula.require_sum(here[axis], step, after)
            here[axis] = after
    if not moves and here != there:
        formula.add([])
    return words


def path(rule: Rule, board: Sides, source: Cell, target: Cell, moves: int) -> Formula:
    """Satisfiable iff the target is within so many moves of the source."""
    formula, width = Arithmetic(), exact_width(board)
    _walk(formula, rule, board, (source, target), moves, width)
    for move, (g, automaton) in product(range(moves), enumerate(rule.automata)):
        if automaton.slides:
            longest = constant(len(automaton.lengths(board)), width)
            formula.require_at_most(formula.number(width, "length", move), longest, formula.variable("gait", move, g))
    for move in range(moves - 1):
        for axis, side in enumerate(board):
            formula.require_at_most(formula.number(width, "position", move, axis), constant(side - 1, width))
    return formula


def wrapped_path(rule: Rule, board: Sides, source: Cell, target: Cell, moves: int, width: int) -> Formula:
    """Satisfiable if the target is within so many moves: the same, with no edges and with numbers modulo 2^width.

    If an automaton slides and ignores signs, negating both a word and its length changes nothing, so a word's negative
    letters, read as a number, may be taken not to exceed its positive ones. And with no edges the moves commute, so
    their words may be taken in order. That spares a refutation up to 2^t * t! cases.
    """

    def chosen(word: Letters, sign: int) -> Bits:
        return [letters[sign * m] for letters in reversed(word) for m in letters if m > 0 and -m in letters]

    formula = Arithmetic()
    words = _walk(formula, rule, board, (source, target), moves, width)
    for (move, word), (g, automaton) in product(enumerate(words), enumerate(rule.automata)):
        if automaton.slides and automaton.sign_symmetric:
            formula.require_at_most(chosen(word, -1), chosen(word, 1), formula.variable("gait", move, g))
    for first, second in pairwise([x for letters in reversed(word) for x in letters.values()] for word in words):
        formula.require_at_most(first, second)
    return formula
