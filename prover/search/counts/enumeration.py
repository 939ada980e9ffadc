"""The solutions of a problem, one by one, by SAT. These are jobs for a worker process."""

from collections.abc import Generator, Iterator
from typing import Any

from chess_encodings.rows.problem import Problem
from prover.backends.answers import Infeasible
from prover.faults import Fault
from prover.kernel.rules.counts.sets import without
from prover.search.sets import models
from prover.search.sets.models import Cut


def solutions(
    problem: Problem, shape: dict[str, Any], cuts: list[Cut] | None = None
) -> Generator[list[int], None, None]:
    """Each has its true named variables. `cuts` gains those that the search needs."""
    cuts = [] if cuts is None else cuts
    cuts += models.first_cuts(problem)
    built = without(problem, models.step_with({**shape, "cuts": cuts}), [])
    for ones in models.search_with_cuts(problem, built, cuts):
        yield sorted(variable for variable in ones if variable <= len(problem.names))


def listed(
    problem: Problem, shape: dict[str, Any], most: int, with_proof: bool
) -> Iterator[list[int] | tuple[list[Cut], Infeasible]]:
    """At most so many solutions. If those are all, then last the cuts and the refutation of any other."""
    from prover.backends import sat

    cuts, found = list[Cut](), list[list[int]]()
    for ones in solutions(problem, shape, cuts):
        if len(found) == most:
            return
        found.append(ones)
        yield ones
    answer = sat.solve(without(problem, models.step_with({**shape, "cuts": cuts}), found), with_proof)
    if not isinstance(answer, Infeasible):
        raise Fault("sat found a further solution, after it had found none")
    yield cuts, answer
