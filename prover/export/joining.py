"""Several problems as one formula."""

from collections.abc import Iterable

from chess_encodings.cnf.formula import Formula
from chess_encodings.linear import Program
from prover.backends.adders import formula_of


def joined(every: bool, problems: Iterable[Formula | Program]) -> Formula:
    """Satisfiable iff every problem is, or else iff some is. The names of problem j gain the prefix ("part", j).

    The problems share no variable. For `some`, the clauses of problem j bind only if ("chosen", j) is true.
    """
    whole, switches = Formula(), []
    for number, problem in enumerate(problems, 1):
        part = problem if isinstance(problem, Formula) else formula_of(problem)
        unless = [] if every else [-whole.variable("chosen", number)]
        switches += unless
        offset = whole.variable_count
        whole.variable_count += part.variable_count
        whole.names.update({("part", number, *name): offset + variable for name, variable in part.names.items()})
        for clause in part.clauses:
            whole.add([*unless, *(literal + offset if literal > 0 else literal - offset for literal in clause)])
    if not every:
        whole.add(-switch for switch in switches)
    return whole
