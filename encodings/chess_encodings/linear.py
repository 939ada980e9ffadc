"""An integer linear program, in a form that no solver owns."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from chess_encodings.cnf.formula import Formula, Name

Sense = Literal["<=", "=", ">="]


@dataclass
class Program:
    """Bounded integer variables, and constraints of the form sum(coefficient * variable) <sense> constant."""

    variables: dict[Name, tuple[int, int]] = field(default_factory=dict)
    constraints: list[tuple[Mapping[Name, int], Sense, int]] = field(default_factory=list)

    def variable(self, low: int, high: int, *name: Hashable) -> Name:
        self.variables[name] = (low, high)
        return name

    def require(self, terms: Mapping[Name, int], sense: Sense, constant: int) -> None:
        self.constraints.append((terms, sense, constant))

    def largest_number(self) -> int:
        """The greatest magnitude of a variable, a term or a constant."""
        sizes = {name: max(1, -low, high) for name, (low, high) in self.variables.items()}
        terms = (abs(factor) * sizes[name] for row, _, _ in self.constraints for name, factor in row.items())
        return max([0, *sizes.values(), *terms, *(abs(constant) for _, _, constant in self.constraints)])


def variable_names(formula: Formula) -> list[Name]:
    """The names of a formula's variables, in the order of their numbers."""
    named = {number: name for name, number in formula.names.items()}
    return [named.get(number, ("helper", number)) for number in range(1, formula.variable_count + 1)]


def program_of(formula: Formula) -> Program:
    """The 0-1 program with the same solutions."""
    names = variable_names(formula)
    program = Program(dict.fromkeys(names, (0, 1)))
    for clause in formula.clauses:
        if not any(-literal in clause for literal in clause if literal < 0):
            terms = {names[abs(literal) - 1]: 1 if literal > 0 else -1 for literal in clause}
            program.require(terms, ">=", 1 - sum(literal < 0 for literal in clause))
    return program


def label(name: Name) -> str:
    """A name as one word that every file format accepts, such as within_2_0_1_3."""
    return "_".join(label(part) if isinstance(part, tuple) else str(part).replace("-", "m") for part in name)
