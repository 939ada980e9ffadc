"""The three file formats."""

import textwrap
from collections.abc import Callable, Iterator

from chess_encodings.cnf.formula import Formula
from chess_encodings.linear import Program, label, program_of
from prover.backends.adders import formula_of
from prover.export.instances import Export

WIDTH = 200  # of a line, since some LP readers cut lines and names at 255 characters
LONGEST_NAME = 150
LARGEST_NUMBER = 2**40  # in a program: LP readers hold numbers as floats, and CP-SAT's sums have 64 bits


def _comments(mark: str, export: Export) -> Iterator[str]:
    return (f"{mark} {line}" for comment in export.comments for line in textwrap.wrap(comment, WIDTH))


def _in_binary(export: Export) -> Export:
    if isinstance(export.problem, Formula):
        return export
    remark = "integers are in binary: NAME_B is bit B of how far NAME is above its least value"
    return Export(formula_of(export.problem), [*export.comments, remark])


def _with_small_numbers(export: Export) -> Export:
    is_small = isinstance(export.problem, Formula) or export.problem.largest_number() <= LARGEST_NUMBER
    return export if is_small else _in_binary(export)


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
    names = {name: label(name) for name in program.variables}
    long = [name for name, word in names.items() if len(word) > LONGEST_NAME]
    legend = [f"long_{number} is {names[name]}" for number, name in enumerate(long, 1)]
    names |= {name: f"long_{number}" for number, name in enumerate(long, 1)}
    nothing = f"0 {next(iter(names.values()))}"  # the format has no empty sums or sections
    yield from _comments("\\", Export(program, [*export.comments, *legend]))
    yield from ("Minimize", f" obj: {nothing}", "Subject To")
    for number, (terms, sense, constant) in enumerate(program.constraints, 1):
        line = f" c{number}:"
        for word in [
            *([f"{factor:+d} {names[name]}" for name, factor in terms.items()] or [nothing]),
            f"{sense} {constant}",
        ]:
            if len(line) + len(word) >= WIDTH:
                yield line
                line = " "
            line += f" {word}"
        yield line
    yield "Bounds"
    yield from (f" {low} <= {names[name]} <= {high}" for name, (low, high) in program.variables.items())
    yield "Generals"
    yield from (f" {word}" for word in names.values())
    yield "End"


FORMATS: dict[str, Callable[[Export], Iterator[str]]] = {"dimacs": dimacs, "cpsat": cpsat, "lp": lp}
