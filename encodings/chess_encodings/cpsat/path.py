"""A path of at most t moves as a CP-SAT model. Its words are those of `cnf.path`, and its numbers are integers."""

from ortools.sat.python import cp_model

from chess_encodings.cnf.formula import Formula, Name
from chess_encodings.cnf.path import accepted_word, check_size
from chess_encodings.cpsat.translate import model_of
from chess_encodings.linear import label
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Cell, Sides


def path(rule: Rule, board: Sides, source: Cell, target: Cell, moves: int) -> tuple[cp_model.CpModel, list[Name]]:
    """Feasible iff the target is within so many moves of the source. Variable i has the i-th of the names.

    Move j adds `multiple_j` times its letter to each axis A, and ends at `position_j_A`.
    """
    check_size(rule, board, moves, 1)
    formula = Formula()
    words = [accepted_word(formula, rule, board, move) for move in range(moves)]
    model, names = model_of(formula)

    def literal(number: int) -> cp_model.IntVar:
        return model.get_bool_var_from_proto_index(number - 1)

    def integer(low: int, high: int, *name: int | str) -> cp_model.IntVar:
        names.append(name)
        return model.new_int_var(low, high, label(name))

    here = [integer(x, x, "source", axis) for axis, x in enumerate(source)]
    for move, word in enumerate(words):
        multiple = integer(0, max(board) - 1, "multiple", move)
        for g, automaton in enumerate(rule.automata):
            model.add(multiple < automaton.lengths(board).stop).only_enforce_if(literal(formula.names["gait", move, g]))
        for axis, letters in enumerate(word):
            after = integer(0, board[axis] - 1, "position", move, axis)
            for m, letter in letters.items():
                model.add(after == here[axis] + m * multiple).only_enforce_if(literal(letter))
            here[axis] = after
    for position, x in zip(here, target, strict=True):
        model.add(position == x)
    return model, names
