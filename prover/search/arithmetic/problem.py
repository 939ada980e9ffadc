"""A conjunction that is being solved, and the ways in which a rule may alter it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from prover.kernel.polynomials.logic import both, conjuncts
from prover.kernel.polynomials.polynomial import FALSE, TRUE, Atom, Poly, variable
from prover.kernel.polynomials.terms import substitute
from prover.search.arithmetic import signs
from prover.search.arithmetic.cases import Cases
from prover.search.arithmetic.facts import Facts


@dataclass(frozen=True)
class Branch:
    statement: Poly
    values: dict[Atom, Poly] = field(default_factory=dict)  # old variables in terms of the branch's own


Branches = Iterable[Branch]


class Problem:
    def __init__(self, statement: Poly) -> None:
        self.statement = statement
        self.parts = conjuncts(statement)
        self.variables = [variable(name) for name in sorted(statement.free)]
        self.facts = Facts(self.parts)

    def atoms(self, *kinds: str) -> list[Atom]:
        return [atom for atom in self.facts.atoms if atom.kind in kinds]

    def instead(self, part: Poly, new: Poly) -> Branch:
        return Branch(both(*(new if other == part else other for other in self.parts)))

    def changed(self, index: Atom, value: Poly, condition: Poly = TRUE) -> Branch:
        return Branch(both(substitute(self.statement, {index: value}), condition), {index: value})

    def split(self, atom: Atom, cases: Cases) -> Iterator[Branch]:
        for condition, value in cases:
            if condition != FALSE and Facts(conjuncts(both(*self.facts.relations, condition))).point() is not None:
                yield Branch(both(substitute(self.statement, {atom: value}), condition))

    def lines(self, index: Atom) -> Iterator[tuple[Poly, int, Poly]]:
        """(part, a, b) for each part that says a * index + b >= 0 with a constant a."""
        for part in self.facts.relations:
            if part.kind == ">=" and (line := part.args[0].linear_in(index)) and line[0].is_constant:
                yield part, int(line[0].offset), line[1]

    def span(self, index: Atom, most: int) -> range | None:
        """The values of a variable that evidently has at most so many."""
        starts = [-int(b.offset) for _, a, b in self.lines(index) if a == 1 and b.is_constant]
        if not starts or not self.facts.shows(-index.poly + (max(starts) + most - 1)):
            return None
        low = max(starts)
        return range(low, signs.first_after(low, low + most, lambda end: self.facts.shows(-index.poly + (end - 1))))


Rule = Callable[[Problem], Branches | None]
