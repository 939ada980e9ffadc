"""The three file formats."""

from collections.abc import Callable, Iterator

from chess_encodings.cnf.formula import Formula
from chess_encodings.linear import label, program_of
from prover.export.instances import Export

TERMS_A_LINE = 8


def dimacs(export: Export) -> Iterator[str]:
    formula = export.problem
    assert isinstance(formula, Formula)
    yield from (f"c {comment}" for comment in export.comments)
    yield from (f"c var {number} {label(name)}" for name, number in formula.names.items())
    yield f"p cnf {formula.variable_count} {len(formula.clauses)}"
    yield from (" ".join(map(str, (*clause, 0))) for clause in formula.clauses)


def cpsat(export: Export) -> Iterator[str]:
    from chess_encodings.cpsat.translate import model_of

    yield from (f"# {comment}" for comment in export.comments)
    yield str(model_of(export.problem)[0].proto).rstrip()


def lp(export: Export) -> Iterator[str]:
    """CPLEX LP text, written here because the exporters at hand round their numbers."""
    program = program_of(export.problem) if isinstance(export.problem, Formula) else export.problem
    nothing = f"0 {label(next(iter(program.variables)))}"
    yield from (f"\\ {comment}" for comment in export.comments)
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
