"""The reasons of steps about sets of cells: placements, optima and counts."""

import math
from collections.abc import Iterator
from typing import Any

from chess_encodings.model.board import Board, has_more_cells, size
from chess_encodings.rows.problem import Problem
from prover.kernel.claim import Apply, Node, Variable, literal
from prover.kernel.evaluate import Evaluator
from prover.kernel.quantities import DOMINATION, KINDS, MEAN_POWER, ORBITS, POWER
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query
from prover.kernel.rules.counts.sets import conjugacy_classes, fixed_by, sets_of
from prover.kernel.rules.sets import duals as dual_rule
from prover.kernel.rules.sets import targets
from prover.kernel.rules.sets.group import group_of
from prover.kernel.sets import AllCells
from prover.kernel.trees import plain_value
from prover.output.documents.blocks import Block, table
from prover.output.documents.phrases import MAX_LISTED, listed, say
from prover.output.proofs.diagrams import diagram, marked
from prover.output.proofs.reason import Checked, Reason, because

MAX_GROUNDED_AGAIN = 400  # cells
_ROWS = "linear inequalities in 0/1 variables, which say what cells are chosen"


def _target(step: Checked) -> Quantity | Query:
    assert isinstance(step.step.subject, Quantity | Query)
    return step.step.subject


def _board(step: Checked) -> Board | None:
    if isinstance(target := _target(step), Quantity):
        return target.board
    domain = target.root.domain
    cells = plain_value(domain.args[0]) if isinstance(domain, Apply) else None
    return cells.board if isinstance(cells, AllCells) else None


def solution(step: Checked) -> Reason:
    target, board = _target(step), _board(step)
    sets = [frozenset(map(tuple, cells)) for cells in step["sets"]]
    if isinstance(target, Quantity) and target.kind is KINDS["chromatic_number"]:
        colours = {cell[:-1]: cell[-1] for cell in sorted(sets[0])}
        classes = (frozenset(x for x in colours if colours[x] == c) for c in sorted(set(colours.values())))
        words = "These sets cover the board, and within each no cell attacks another: {S}."
        return because(words, S=listed(classes)).showing(lambda: diagram(target.board, colours.get))
    names = [binder.variable for binder in targets.query_of(target).ranges]
    chosen = listed(say("${A} = {S}$", A=Variable(name), S=cells) for name, cells in zip(names, sets, strict=True))
    if isinstance(target, Quantity):
        words = "The condition in the definition holds for {S}."
    else:
        words = {"for": "It fails for {S}.", "exists": "It holds for {S}."}.get(target.name, "One case is {S}.")

    def mark(cell: tuple[int, ...]) -> str | None:
        own = "".join(name for name, cells in zip(names, sets, strict=True) if cell in cells)
        return (own if names[1:] else "*") if own else None

    return because(words, S=chosen).showing(lambda: diagram(board, mark) if board else [])


def _otherwise(step: Checked) -> Reason:
    """The supposition that a step refutes."""
    target, bounds = _target(step), step.step.bounds
    if target.is_predicate:
        words = "Suppose that there is " + ("a counterexample" if target.name == "for" else "a solution")
    else:
        words = "Suppose that some choice gives " + ("less" if targets.is_minimum(target) else "more") + " than {b}"
    bound = bounds.low if targets.is_minimum(target) else bounds.high
    return because(f"{words}, and write that as {_ROWS}.", b=bound)


def no_solution(step: Checked) -> Reason:
    words = "They are encoded as a Boolean formula"
    words += ", which may keep only some of the solutions that a symmetry maps to one another" * bool(
        step["symmetries"]
    )
    return _otherwise(step) + because(words + ".")


def duals(step: Checked) -> Reason:
    splits = sum(type(entry) is int for entry in step["tree"])
    averaged = ", and averaged over their symmetries" * bool(step["symmetries"])
    if len(step["tree"]) == 1 and not splits:
        words = f"Added up with positive weights (exact LP duals){averaged}, they leave no possibility."
        return (_otherwise(step) + because(words)).showing(lambda: _weighted_rows(step))
    words = (
        "Machine check: a tree of cases with {s} split(s), on whether a variable is 0 or 1, and {w} sum(s) of the "
        f"inequalities, taken with positive weights (exact LP duals){averaged}. Each sum fixes further variables or "
        "cannot hold, until no case is left."
    )
    return _otherwise(step) + because(words, s=splits, w=len(step["tree"]) - splits)


def _weighted_rows(step: Checked) -> list[Block]:
    """The one sum of a step, if it is short and each of its rows only counts some cells."""
    board, [weights] = _board(step), step["tree"]
    if not board or has_more_cells(board, MAX_GROUNDED_AGAIN) or not 0 < len(weights) <= MAX_LISTED:
        return []
    if not all(isinstance(cut, list) for cut in step["cuts"]):
        return []
    problem, _ = targets.beating(step.facts, step.step)
    rows = [*problem.rows, *(dual_rule.clique_row(set(cut)) for cut in step["cuts"])]
    counted = [_as_count(problem, rows[at]) for at, _ in weights]
    unit = math.gcd(*(times for _, times in weights))
    shown = [(times // unit, row) for (_, times), row in zip(weights, counted, strict=True)]
    return table(["Weight", "Inequality"], shown) if all(counted) else []


def _as_count(problem: Problem, row: Any) -> Node | None:
    """The row as a bound on how many of some cells are in one set, if that is all it says."""
    if len(row.groups) != 1 or row.groups[0][0] != 1 or max(map(abs, row.literals)) > len(problem.names):
        return None
    kinds = {(problem.names[abs(x) - 1][0], x > 0) for x in row.literals}
    if len(kinds) != 1:
        return None
    [(name, is_positive)], cells = kinds, frozenset(problem.names[abs(x) - 1][1] for x in row.literals)
    is_all = len(cells) == len(problem.names)
    count = Apply("size", (Variable(name) if is_all else Apply("intersect", (Variable(name), literal(cells))),))
    return (
        Apply(">=", (count, literal(row.bound)))
        if is_positive
        else Apply("<=", (count, literal(len(cells) - row.bound)))
    )


def all_subsets(step: Checked) -> Reason:
    if (board := _board(step)) is None:
        return because("Machine check: the kernel goes through the sets one by one.")
    return because(
        "Machine check: the kernel goes through the sets one by one, on a board of {M} cell(s).", M=size(board)
    )


def frontier_count(step: Checked) -> Reason:
    return because(
        f"Write the condition as {_ROWS}. Machine check: decide all {{M}} variable(s) one after another, and add up "
        "the ways that leave the same to be done (dynamic programming).",
        M=len(step["order"]),
    )


def branching_count(step: Checked) -> Reason:
    return because(
        f"Write the condition as {_ROWS}. The {{M}} variable(s) fall into {{m}} group(s), in each of which at most one "
        "is 1. Machine check: split into cases by the next variable that is 1, and add up their counts.",
        M=sum(map(len, step["cliques"])),
        m=len(step["cliques"]),
    )


def cluster_count(step: Checked) -> Reason:
    return because(
        "Machine check: list the sets of at most {t} cell(s) that moves connect, "
        "up to shifts, with the number of places "
        "where each fits. Inclusion and exclusion over them gives the count.",
        t=step.quantity.numbers[0],
    )


def listed_count(step: Checked) -> Reason:
    query, solutions = targets.query_of(_target(step)), sorted(set(map(frozenset, step["solutions"])), key=sorted)

    def figures() -> Iterator[Block]:
        if 0 < len(solutions) <= MAX_LISTED:
            problem = targets.grounded(Evaluator(step.facts), query)
            rows = [sets_of(problem, query, ones).values() for ones in solutions]
            yield from table(
                [f"${binder.variable}$" if binder.variable.isascii() else "Set" for binder in query.ranges], rows
            )

    words = "The certificate lists {m} solution(s), and each is checked."
    words += " Those that a symmetry maps to one another count once." * (query.name == "orbit_count")
    words += " That there is another is written as a Boolean formula." * bool(step.step.lrat)
    return because(words, m=len(solutions)).showing(figures)


def burnside(step: Checked) -> Reason:
    query = targets.query_of(_target(step))
    group = group_of(Evaluator(step.facts), query)
    fixed = [(n, step.facts.bounds(fixed_by(query, group, g)).low) for g, n in conjugacy_classes(group).items()]
    return because(
        "The {g} symmetr(y|ies) of the board map solutions to solutions. By Burnside's lemma, there are as many orbits "
        "as one symmetry fixes solutions on average. Conjugate symmetries fix equally many, and by classes that is "
        "{F}. The total is {s}.",
        g=len(group.elements),
        F=listed(say("{M} that fix(es|) {m}", M=n, m=m) for n, m in fixed),
        s=sum(n * m for n, m in fixed),
    )


def count(step: Checked) -> Reason:
    if (kind := step.quantity.kind) is ORBITS:
        return because(
            "Machine check: the orbits are counted from the reflections, swaps and shifts that keep the moves."
        )
    start = (
        "from the cell" if kind is POWER else "from all cells" if kind is MEAN_POWER else "from one cell of each orbit"
    )
    return because(f"Machine check: the moves {start} that land on the board are counted from the piece's rule.")


def walk_count(step: Checked) -> Reason:
    if step.quantity.numbers:
        words = "A walk to a cell is a walk to a cell before it, and one more move. Machine check: the kernel adds "
        return because(words + "them up, for {t} move(s).", t=step.quantity.numbers[0])
    return because(
        "A shortest path to a cell is one to a cell that is one move nearer to the start, and one more move. Machine "
        "check: the kernel adds them up, distance by distance."
    )


def shape_count(step: Checked) -> Reason:
    words = "Machine check: list the shapes of {t} move(s) up to shifts, and count the places where each fits."
    return because(words, t=step.quantity.numbers[0])


def cycle_count(step: Checked) -> Reason:
    return because(
        "Machine check: go through the {M} cell(s), decide for each move whether it is used, and add up the ways that "
        "join the same pairs of loose ends (dynamic programming).",
        M=len(step["order"]),
    )


def placement(step: Checked) -> Reason:
    effect = "occupy or attack every cell" if step.quantity.kind is DOMINATION else "do not attack one another"
    reason = because(f"Pieces on {{S}} {effect}.", S=frozenset(map(tuple, step["placement"])))
    return reason.showing(lambda: marked(step.quantity.board, step["placement"]))


def _placed(step: Checked) -> Reason:
    effect = "occupy or attack every cell" if step.quantity.kind is DOMINATION else "stand with no attack among them"
    return because(f"Suppose that {{m}} piece(s) can {effect}.", m=step["pieces"])


def no_placement(step: Checked) -> Reason:
    return _placed(step) + because("That is written as a Boolean formula.")


def branching(step: Checked) -> Reason:
    splits = sum(type(entry) is int for entry in step["tree"])
    return _placed(step) + because(
        "Machine check: a tree of cases with {s} split(s), on whether a "
        "piece stands on a cell, and {w} weighting(s) of sets of cells (exact LP duals). Each weighting rules out "
        "cells, until none is left for a piece.",
        s=splits,
        w=len(step["tree"]) - splits,
    )
