"""Covers by move templates."""

from collections.abc import Sequence
from itertools import groupby
from random import Random

from chess_encodings.model.automata import Rule
from chess_encodings.model.templates import Axis, Cover, Template, axes_of, is_free
from prover.kernel.quantities import DIAMETER
from prover.kernel.rules.distance.covers import smaller_cube
from prover.kernel.step import Step
from prover.lean import literals
from prover.lean.document import COMPILED, Document, by_check
from prover.lean.refusal import NotExportable
from prover.lean.steps.task import Proved, Task

MAX_BRANCHES = 10**9
PROBES = 32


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


def _branches(options: list[int], templates: int, depth: int) -> float:
    """About how many intersections `intersects` takes: Knuth's estimate, from some random paths down its tree."""
    random, total = Random(0), 0.0
    for _ in range(PROBES):
        common, left, weight = (1 << templates) - 1, options, 1.0
        for _ in range(depth):
            total += weight * len(left)
            top = 1 << max(0, common.bit_length() - 1)
            if not (untried := [bits for bits in left if not bits & top]):
                break
            at, weight = random.randrange(len(untried)), weight * len(untried)
            common, left = common & untried[at], [*untried[at + 1 :], *(bits for bits in left if bits & top)]
    return total / PROBES


def _free(rule: Rule, templates: list[Template], axis: Axis, depth: int) -> tuple[str, str]:
    """The templates and their check. Lean branches on the last that is left, which the fewest pairs should fail."""
    cover = Cover(rule, [axis])
    for template in templates:
        cover.add(template)
    served = [cover.edges[axis][0][pair] for pair in cover.hardest(axis)]
    order = sorted(range(len(templates)), key=lambda number: sum(bits >> number & 1 for bits in served))
    options = [sum((bits >> number & 1) << at for at, number in enumerate(order)) for bits in served]
    side, starts = axis
    routes = sum(3 ** len(template) + side for template in templates) * (side if len(starts) > 1 else 1)
    if (branches := _branches(options, len(templates), min(depth, len(templates)))) > MAX_BRANCHES:
        raise NotExportable("its search for a pair that escapes the templates would take Lean too long")
    return _written(rule, [templates[number] for number in order]), by_check(2e-3 * routes + 3e-4 * branches)


def _axis(side: int, source: int | None) -> str:
    return f"{{ side := {side}{'' if source is None else f', source := some {source}'} }}"


def cover(task: Task) -> Proved:
    quantity, templates = task.quantity, templates_of(task.step)
    rule, sources = quantity.rule, quantity.cells[0] if quantity.cells else [None] * len(quantity.board)
    runs = [(len(list(run)), _axis(*axis)) for axis, run in groupby(zip(quantity.board, sources, strict=True))]
    if len(runs) == 1 and _are_free(rule, templates):
        task.use("FreeCovers")
        count, written = runs[0]
        axis = axes_of(rule, quantity.board, quantity.cells[0] if quantity.cells else None)[0]
        listed, check = _free(rule, templates, axis, count)
        crossed = f"crossed_by_free_cover {listed} {written} false {count} {check} {count} (.inr (by decide))"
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
    listed, check = _free(rule, templates_of(task.step), axis, len(quantity.board) - 1)
    return Proved(f"diameter_by_spanning_cover {listed} {smaller} {check}")


def every_dimension(document: Document, rule: Rule, step: Step, side: int, first: int) -> str:
    """A proof of the step's bound for the Lean variable `k`. It needs the hypothesis `k ≥ first` in scope."""
    templates, centre = templates_of(step), step.data.get("centre")
    back = "diameter_of_alike" if centre is None else f"radius_of_alike (a := {centre}) (by decide)"
    if not _are_free(rule, templates):
        document.use("Covers")
        arguments = f"{_written(rule, templates)} {_axis(side, centre)} {first} {by_check(COMPILED)}"
        return f"{back} <| crossed_by_endless_cover {arguments} k.toNat (by omega)"
    document.use("FreeCovers")
    axis = axes_of(rule, (side,), None if centre is None else (centre,))[0]
    listed, check = _free(rule, templates, axis, len(templates))
    arguments = f"{listed} {_axis(side, centre)} true {len(templates)} {check}"
    return f"{back} <| crossed_by_free_cover {arguments} k.toNat (.inl rfl)"
