"""Tours and placements against a plain CP-SAT model.

Both sides have their solvers loaded, use one solver thread, and start without a list of the moves.
"""

import statistics
from collections.abc import Iterator
from functools import partial

from ortools.sat.python import cp_model
from timing import median_seconds, print_table

import prover
from chess_encodings.model.attacks import neighbours
from chess_encodings.model.board import Board, cells
from chess_encodings.model.graph import move_graph
from chess_encodings.model.pieces import Piece, rule_of
from prover.backends import process
from prover.kernel.rules.sets import targets

GOAL = 1.5
PATIENCE = 30.0  # for the plain model; a run that takes longer counts as this long
PROBLEMS = [
    ("closed_tour", "N", (8, 8)),
    ("closed_tour", "N", (20, 20)),
    ("closed_tour", "N", (3, 8)),
    ("closed_tour", "N", (4, 10)),
    ("closed_tour", "NE", (2,) * 7),
    ("open_tour", "N", (4, 4)),
    ("open_tour", "NE", (3,) * 5),
    ("domination", "Q", (7, 7)),
    ("domination", "Q", (8, 8)),
    ("domination", "N", (8, 8)),
    ("domination", "K", (12, 12)),
    ("independence", "N", (8, 8)),
    ("independence", "Q", (12, 12)),
    ("independence", "Q", (4, 4, 4)),
    ("independence", "Q", (3,) * 4),
]


def plain(name: str, piece: str, board: Board) -> int | None:
    """A circuit over the moves, or one Boolean for each cell. None if it runs out of patience."""
    rule, number = rule_of(Piece(piece)), {cell: i for i, cell in enumerate(cells(board))}
    near = [[number[target] for target in neighbours(rule, board, cell)] for cell in number]
    arcs = [(a, b) for a, others in enumerate(near) for b in others]
    model = cp_model.CpModel()
    if name.endswith("tour"):
        ends = [arc for a in range(len(near)) for arc in ((a, len(near)), (len(near), a)) if name == "open_tour"]
        model.add_circuit([(a, b, model.new_bool_var("")) for a, b in arcs + ends])
    else:
        on = [model.new_bool_var("") for _ in near]
        if name == "domination":
            for a, others in enumerate(near):
                model.add(on[a] + sum(on[b] for b in others) >= 1)
            model.minimize(sum(on))
        else:
            for a, b in arcs:
                if a < b:
                    model.add_at_most_one(on[a], on[b])
            model.maximize(sum(on))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, PATIENCE
    status = solver.solve(model)
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        return None
    return int(status == cp_model.OPTIMAL) if name.endswith("tour") else round(solver.objective_value)


def ours(name: str, text: str, engine: str, trust_solver: bool) -> int:
    move_graph.cache_clear()
    targets._without_facts.cache_clear()
    process.call(move_graph.cache_clear)
    if name.endswith("tour"):
        return int(bool(prover.check(text, engine=engine, trust_solver=trust_solver)))
    return int(prover.value(text, engine=engine, trust_solver=trust_solver).value)


def comparison(ratios: dict[str, list[float]]) -> Iterator[list[str]]:
    for name, piece, board in PROBLEMS:
        text = f"{name}({piece}, {'x'.join(map(str, board))})"
        answers: list[int | None] = []
        theirs = median_seconds(lambda: answers.append(plain(name, piece, board)), 1)  # noqa: B023
        if theirs < 1:
            theirs = median_seconds(partial(plain, name, piece, board))
        row = [text, f"{theirs:.3f}" if answers[0] is not None else f"over {PATIENCE:.0f}"]
        for engine in ("auto", "cpsat"):
            for trust_solver in (True, False):
                run = partial(ours, name, text, engine, trust_solver)
                if answers[0] not in (run(), None):  # this also loads the solvers
                    raise SystemExit(f"the answers differ for {text}")
                seconds = median_seconds(run)
                ratios.setdefault(f"{engine}, {'found' if trust_solver else 'certified'}", []).append(seconds / theirs)
                row.append(f"{seconds:.3f}")
        yield row


def main() -> None:
    ratios: dict[str, list[float]] = {}
    columns = [f"{engine}, {how} (s)" for engine in ("auto", "cpsat") for how in ("found", "certified")]
    print_table(["Problem", "Plain CP-SAT (s)", *columns], comparison(ratios))
    for label, values in ratios.items():
        mean, goal = statistics.geometric_mean(values), f" (goal: at most {GOAL})" * label.endswith("found")
        print(f"{label}: {mean:.2f} times the plain model, in geometric mean{goal}")


if __name__ == "__main__":
    main()
