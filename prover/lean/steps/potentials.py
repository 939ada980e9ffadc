"""Lower bounds on a distance by potentials and congruences."""

from itertools import groupby

from prover.kernel.arithmetic import INF
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.potentials import Potential, form_change, gaps_of, need_and_gain, next_congruent
from prover.lean import literals
from prover.lean.document import by_check
from prover.lean.refusal import NotExportable
from prover.lean.steps.task import Proved, Task

MAX_EDGES = 3 * 10**7  # that Lean follows for one step
MAX_SUM_BITS = 2**26
EDGE_SECONDS = 1.5e-3


def _seconds(quantity: Quantity, every_length: bool = True) -> float:
    board, automata = quantity.board, quantity.rule.automata
    edges = len(board) * sum((len(a.lengths(board)) if every_length else 1) * sum(map(len, a.edges)) for a in automata)
    if edges > MAX_EDGES:
        raise NotExportable("Lean would have to go through too many lengths of a slide")
    return edges * EDGE_SECONDS


def _in_runs(items: list[str]) -> str:
    """A list with an item for each axis."""
    runs = [(item, len(list(run))) for item, run in groupby(items)]
    if 3 * len(runs) > len(items):
        return literals.listed(items)
    return f"({' ++ '.join(f'List.replicate {count} ({item})' for item, count in runs)})"


def weights(task: Task) -> Proved:
    listed = [Potential(slope, modulus, dict(table)) for slope, modulus, table in task.step.items("potentials")]
    potentials = [listed[number] for number in task.step.items("axes")]
    seconds = _seconds(task.quantity) * max(1 + len(potential.table) ** 2 for potential in listed)
    task.use("Potentials")
    written = _in_runs([f"⟨{p.slope}, {p.modulus}, {list(p.table.items())}⟩" for p in potentials])
    return Proved(f"distance_by_potentials {written} {need_and_gain(task.quantity, potentials)[1]} {by_check(seconds)}")


def _modulus(task: Task, form: list[int]) -> tuple[int, int]:
    """The residue and the modulus. Where the change is exact, the least modulus that gives the bound."""
    total = sum(coefficient * gap for coefficient, gap in zip(form, gaps_of(task.quantity), strict=True))
    residue, modulus = form_change(task.quantity.rule, task.quantity.board, form)
    if not modulus:
        known = task.known(task.quantity).low
        small = (m for m in range(2, 1000) if next_congruent((residue, m), total, known) >= task.bound.value)
        modulus = next(small, abs(total) + 1)
    if 4 * modulus * len(form) > MAX_SUM_BITS:
        raise NotExportable("its modulus is too large")
    return residue % modulus, modulus


def congruence(task: Task) -> Proved:
    quantity, form = task.quantity, task.step.items("form")
    (residue, modulus), written = _modulus(task, form), _in_runs(list(map(str, form)))
    task.use("Potentials")
    if quantity.rule.slides:
        changes = f"(.by_directions {written} {modulus} {by_check(_seconds(quantity, every_length=False))})"
    else:
        changes = f"(.by_automata {written} {residue} {modulus} {by_check(_seconds(quantity))})"
    total = sum(coefficient * gap for coefficient, gap in zip(form, gaps_of(quantity), strict=True))
    fits = by_check(len(form) * 2e-3)
    if next_congruent((residue, modulus), total, 0) == INF:
        return Proved(f"unreachable_by_congruence {changes} {fits}", INF)
    known = task.at_least(quantity, min(task.known(quantity).low, task.bound.value))
    return Proved(f"distance_by_congruence {changes} {known} {fits}")
