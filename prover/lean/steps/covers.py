"""Covers by move templates."""

from collections.abc import Sequence
from itertools import groupby

from chess_encodings.model.automata import Rule
from chess_encodings.model.templates import Axis, Cover, Template, axes_of, is_free
from prover.kernel.quantities import DIAMETER
from prover.kernel.rules.distance.covers import smaller_cube
from prover.kernel.step import Step
from prover.lean import literals
from prover.lean.document import COMPILED, Document, by_check
from prover.lean.steps.task import Proved, Task


def templates_of(step: Step) -> list[Template]:
    return [tuple((automaton, length) for automaton, length in plan) for plan in step.items("plans")]


def _written(rule: Rule, templates: Sequence[Template]) -> str:
    """The library knows a move's automata by its longest step."""

    def longest_steps(number: int, length: int) -> list[int]:
        automaton = rule.automata[number]
        return [automaton.reach * length] if automaton.slides else sorted(set(map(abs, automaton.letters)) - {0})

    return literals.listed([longest_steps(*move) for move in template] for template in templates)


def _are_free(rule: Rule, templates: Sequence[Template]) -> bool:
    return all(is_free(rule.automata[number]) for template in templates for number, _ in template)


def _hardest_last(rule: Rule, templates: list[Template], axis: Axis) -> list[Template]:
    """Lean branches on the last template that is left, so that should be the one that the fewest pairs fail."""
    cover = Cover(rule, [axis])
    for template in templates:
        cover.add(template)
    served = [cover.edges[axis][0][pair] for pair in cover.hardest(axis)]
    order = sorted(range(len(templates)), key=lambda number: sum(bits >> number & 1 for bits in served))
    return [templates[number] for number in order]


def _free_seconds(templates: Sequence[Template], axis: Axis, depth: int) -> float:
    side, starts = axis
    routes = sum(3 ** len(template) + side for template in templates) * (side if len(starts) > 1 else 1)
    return 2e-3 * routes + (0 if len(templates) == 1 else 1e-4 * min(side * len(starts), 1000) ** min(depth, 9))


def _axis(side: int, source: int | None) -> str:
    return f"{{ side := {side}{'' if source is None else f', source := some {source}'} }}"


def cover(task: Task) -> Proved:
    quantity, templates = task.quantity, templates_of(task.step)
    rule, sources = quantity.rule, quantity.cells[0] if quantity.cells else [None] * len(quantity.board)
    runs = [(len(list(run)), _axis(*axis)) for axis, run in groupby(zip(quantity.board, sources, strict=True))]
    if len(runs) == 1 and _are_free(rule, templates):
        task.use("FreeCovers")
        (count, written), axis = (
            runs[0],
            axes_of(rule, quantity.board, quantity.cells[0] if quantity.cells else None)[0],
        )
        listed, seconds = _written(rule, _hardest_last(rule, templates, axis)), _free_seconds(templates, axis, count)
        crossed = (
            f"crossed_by_free_cover {listed} {written} false {count} {by_check(seconds)} {count} (.inr (by decide))"
        )
        back = "diameter_of_alike" if quantity.kind is DIAMETER else f"eccentricity_of_alike (k := {count}) (by decide)"
        return Proved(f"{back} <| {crossed}")
    task.use("Covers")
    back = "diameter_crossed" if quantity.kind is DIAMETER else f"(eccentricity_crossed {by_check()})"
    listed = literals.listed(f"({count}, {axis})" for count, axis in runs)
    return Proved(f"{back}.2 <| crossed_by_cover {_written(rule, templates)} {listed} {by_check(COMPILED)}")


def spanning_cover(task: Task) -> Proved:
    quantity, rule = task.quantity, task.quantity.rule
    smaller, axis = task.at_most(smaller_cube(quantity), task.moves), axes_of(rule, quantity.board, None)[0]
    task.use("FreeCovers")
    templates = _hardest_last(rule, templates_of(task.step), axis)
    seconds = _free_seconds(templates, axis, len(quantity.board) - 1)
    return Proved(f"diameter_by_spanning_cover {_written(rule, templates)} {smaller} {by_check(seconds)}")


def every_dimension(document: Document, rule: Rule, step: Step, side: int, first: int) -> str:
    """A proof of the step's bound for the variable `k`, from `late : k ≥ first`."""
    templates, centre = templates_of(step), step.data.get("centre")
    back = "diameter_of_alike" if centre is None else f"radius_of_alike (a := {centre}) (by decide)"
    if not _are_free(rule, templates):
        document.use("Covers")
        arguments = f"{_written(rule, templates)} {_axis(side, centre)} {first} {by_check(COMPILED)}"
        return f"{back} <| crossed_by_endless_cover {arguments} k.toNat (by omega)"
    document.use("FreeCovers")
    axis = axes_of(rule, (side,), None if centre is None else (centre,))[0]
    listed, depth = _written(rule, _hardest_last(rule, templates, axis)), len(templates)
    arguments = f"{listed} {_axis(side, centre)} true {depth} {by_check(_free_seconds(templates, axis, depth))}"
    return f"{back} <| crossed_by_free_cover {arguments} k.toNat (.inl rfl)"
