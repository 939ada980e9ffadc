"""Conditions on sets against hand-written CP-SAT models, and how grounding grows.

Both sides have their solvers loaded, and use one solver thread. Ours is certified, and the other is not.
"""

import statistics
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from ortools.sat.python import cp_model
from timing import median_seconds, print_table

import prover
from chess_encodings.model.graph import move_graph
from chess_encodings.model.pieces import Piece
from prover.kernel.evaluate import Evaluator
from prover.kernel.forms import placed
from prover.kernel.query import Query
from prover.kernel.rules.sets import targets
from prover.kernel.rules.sets.grounder import Grounder
from prover.language import parse

PATIENCE = 30.0  # for a hand-written model; a run that takes longer counts as this long
Model = cp_model.CpModel


def lines(n: int) -> list[list[int]]:
    """The ranks, files and diagonals."""
    found: dict[tuple[int, int], list[int]] = {}
    for x, y in product(range(n), repeat=2):
        for key in enumerate((x, y, x + y, x - y)):
            found.setdefault(key, []).append(x * n + y)
    return list(found.values())


def pieces(model: Model, name: str, n: int) -> tuple[list, list[list]]:
    """A variable for each cell, and for each cell those of its attackers."""
    on = [model.new_bool_var("") for _ in range(n * n)]
    return on, [[on[y] for y in near] for near in move_graph(Piece(name), (n, n)).predecessors]


def queens_with_corner(model: Model, n: int) -> None:
    on, _ = pieces(model, "Q", n)
    for line in lines(n):
        model.add_at_most_one(on[x] for x in line)
    model.add(sum(on) == n)
    model.add(on[0] == 1)


def dominating(model: Model, name: str, n: int, is_total: bool = False) -> tuple[list, list[list]]:
    on, attackers = pieces(model, name, n)
    for own, others in zip(on, attackers, strict=True):
        model.add(sum(others) + (0 if is_total else own) >= 1)
    model.minimize(sum(on))
    return on, attackers


def independent_domination(model: Model, n: int) -> None:
    on, _ = dominating(model, "Q", n)
    for line in lines(n):
        model.add_at_most_one(on[x] for x in line)


def border_domination(model: Model, n: int) -> None:
    on, _ = dominating(model, "Q", n)
    model.add_bool_and(~on[x * n + y] for x, y in product(range(1, n - 1), repeat=2))


def connected_domination(model: Model, n: int) -> None:
    """Each piece but one has a neighbour of a lower level."""
    on, _ = dominating(model, "Q", n)
    levels, roots = [model.new_int_var(0, n, "") for _ in on], [model.new_bool_var("") for _ in on]
    model.add_exactly_one(roots)
    for x, near in enumerate(move_graph(Piece("Q"), (n, n)).predecessors):
        parents = [model.new_bool_var("") for _ in near]
        model.add_bool_or([~on[x], roots[x], *parents])
        for y, parent in zip(near, parents, strict=True):
            model.add_implication(parent, on[y])
            model.add(levels[y] < levels[x]).only_enforce_if(parent)


def chromatic_number(model: Model, n: int) -> None:
    colours, most = [model.new_int_var(1, 2 * n, "") for _ in range(n * n)], model.new_int_var(n, 2 * n, "")
    for line in lines(n):
        model.add_all_different(colours[x] for x in line)
    for y in range(n):
        model.add(colours[y] == y + 1)
    model.add_max_equality(most, colours)
    model.minimize(most)


def peaceable(model: Model, n: int) -> None:
    """Each line belongs to one army."""
    (white, _), (black, _) = pieces(model, "Q", n), pieces(model, "Q", n)
    for line in lines(n):
        owner = model.new_bool_var("")
        for x in line:
            model.add_implication(white[x], owner)
            model.add_implication(black[x], ~owner)
    model.add(sum(white) == sum(black))
    model.maximize(sum(white))


def one_attack(model: Model, n: int) -> None:
    on, attackers = pieces(model, "Q", n)
    for own, others in zip(on, attackers, strict=True):
        model.add(sum(others) <= 1).only_enforce_if(own)
    model.maximize(sum(on))


_CORNER = "if (exists A subset C(n,2): size(A) = n and independent(Q, C(n,2), A) and a1 in A) then 0 else -1"
_BORDER = "dominates(Q, C(n,2), A) and (x[1] in {0, n-1} or x[2] in {0, n-1} for x in A)"
PROBLEMS: list[tuple[str, str, Callable[[Model, int], object], list[int]]] = [
    ("queens, one in the corner", _CORNER, queens_with_corner, [6, 8]),
    ("independent domination", "independent_domination(Q, n, 2)", independent_domination, [7, 9]),
    ("total domination", "total_domination(N, n, 2)", lambda m, n: dominating(m, "N", n, True), [8, 10]),
    ("connected domination", "connected_domination(Q, n, 2)", connected_domination, [6, 7]),
    ("chromatic number", "chromatic_number(Q, n, 2)", chromatic_number, [6, 7]),
    ("peaceable queens", "peaceable(Q, n, 2)", peaceable, [6, 7]),
    ("domination from the border", f"min(size(A) for A subset C(n,2) where {_BORDER})", border_domination, [8, 10]),
    (
        "at most one attack",
        "max(size(A) for A subset C(n,2) where (attackers(Q, C(n,2), A, x) <= 1 for x in A))",
        one_attack,
        [5, 6],
    ),
]


def by_hand(build: Callable[[Model, int], object], n: int, answers: list[int]) -> None:
    build(model := Model(), n)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, PATIENCE
    if (status := solver.solve(model)) in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        answers.append(round(solver.objective_value) if status == cp_model.OPTIMAL else -1)


def ours(expression: str, answers: list[int]) -> None:
    targets._without_facts.cache_clear()
    answers.append(prover.value(expression).exact)


def timed(work: Callable[[], None]) -> float:
    return seconds if (seconds := median_seconds(work, 1)) > 1 else median_seconds(work)


def comparison(ratios: list[float]) -> Iterator[list[str]]:
    prover.check("domination(Q, 7, 2) = 4 and peaceable(Q, 4, 2) = 2")  # loads the solvers
    for name, expression, build, sides in PROBLEMS:
        for n in sides:
            answers: list[int] = []
            theirs, seconds = (
                timed(partial(by_hand, build, n, answers)),
                timed(partial(ours, f"let n = {n}; {expression}", answers)),
            )
            if len(set(answers)) > 1:
                raise SystemExit(f"the answers differ for {name}: {answers}")
            ratios.append(seconds / theirs)
            yield [f"{name}, n = {n}", f"{theirs:.3f}", f"{seconds:.3f}", f"{ratios[-1]:.2f}"]


def grounding(condition: str, cells: int) -> float:
    query = Query(parse(f"let W = box(20, {cells // 20}); exists A subset W: {condition}"))

    def once() -> None:
        move_graph.cache_clear()
        placed.cache_clear()
        Grounder(Evaluator()).problem(query, by_cuts=True)

    return median_seconds(once)


def growth() -> Iterator[list[str]]:
    for condition in ["dominates(N, W, A) and independent(K, W, A)", "(attackers(K, W, A, x) = 2 for x in W minus A)"]:
        small, large = grounding(condition, 600), grounding(condition, 6000)
        yield [f"`{condition}`", f"{small:.2f} s", f"{large:.2f} s", f"{large / small:.1f}x"]


if __name__ == "__main__":
    found: list[float] = []
    print_table(["Problem", "Hand-written CP-SAT (s)", "Ours, certified (s)", "Ratio"], comparison(found))
    print(f"geometric mean: {statistics.geometric_mean(found):.2f} (goal: at most 3)\n")
    print_table(["Grounding", "600 cells", "6,000 cells", "Growth"], growth())
