"""The three file formats."""

import textwrap
from collections.abc import Callable, Iterator

from chess_encodings.cnf.formula import Formula
from chess_encodings.linear import Program, label, program_of
from prover.export.instances import Export
from prover.solvers.adders import formula_of

TERMS_A_LINE = 8
COMMENT_WIDTH = 200  # some LP readers stop at 255 characters a line
LARGEST_NUMBER = 2**40  # in a program: LP readers hold numbers as floats, and CP-SAT's sums have 64 bits


def _comments(mark: str, export: Export) -> Iterator[str]:
    return (f"{mark} {line}" for comment in export.comments for line in textwrap.wrap(comment, COMMENT_WIDTH))


def _in_binary(export: Export) -> Export:
    if isinstance(export.problem, Formula):
        return export
    remark = "integers are in binary: NAME_B is bit B of how far NAME is above its least value"
    return Export(formula_of(export.problem), [*export.comments, remark])


def _with_small_numbers(export: Export) -> Export:
    if isinstance(program := export.problem, Formula):
        return export
    sizes = {name: max(1, -low, high) for name, (low, high) in program.variables.items()}
    terms = (abs(factor) * sizes[name] for row, _, _ in program.constraints for name, factor in row.items())
    constants = (abs(constant) for _, _, constant in program.constraints)
    return export if max([0, *sizes.values(), *terms, *constants]) <= LARGEST_NUMBER else _in_binary(export)


def dimacs(export: Export) -> Iterator[str]:
    export = _in_binary(export)
    formula = export.problem
    assert isinstance(formula, Formula)
    yield from _comments("c", export)
    yield from (f"c var {number} {label(name)}" for name, number in formula.names.items())
    yield f"p cnf {formula.variable_count} {len(formula.clauses)}"
    yield from (" ".join(map(str, (*clause, 0))) for clause in formula.clauses)


def cpsat(export: Export) -> Iterator[str]:
    from chess_encodings.cpsat.translate import model_of

    export = _with_small_numbers(export)
    yield from _comments("#", export)
    yield str(model_of(export.problem)[0].proto).rstrip()


def lp(export: Export) -> Iterator[str]:
    """CPLEX LP text, written here because the exporters at hand round their numbers."""
    export = _with_small_numbers(export)
    program = program_of(export.problem) if isinstance(export.problem, Formula) else export.problem
    program = Program(program.variables or {("unused",): (0, 0)}, program.constraints or [({}, "=", 0)])
    nothing = f"0 {label(next(iter(program.variables)))}"  # the format has no empty sums or sections
    yield from _comments("\\", export)
    yield from ("Minimize", f" obj: {nothing}", "Subject To")
    for number, (terms, sense, constant) in enumerate(program.constraints, 1):
        words = [f"{coefficient:+d} {label(name)}" for name, coefficient in terms.items()] or [nothing]
        lines = [" ".join(words[start : start + TERMS_A_LINE]) for start in range(0, len(words), TERMS_A_LINE)]
        yield f" c{number}: " + "\n  ".join(lines) + f" {sense} {constant}"
    yield "Bounds"
    yield from (f" {low} <= {label(name)} <= {high}" for name, (low, high) in program.variables.items())
    yield "Generals"
    yield from (f" {label(name)}" for name in program.variables)
    yield "End"


FORMATS: dict[str, Callable[[Export], Iterator[str]]] = {"dimacs": dimacs, "cpsat": cpsat, "lp": lp}
