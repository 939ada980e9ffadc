"""Where an expression with free variables has a value, so that no formula is called valid anywhere else."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product

from chess_encodings import clock
from chess_encodings.errors import BadInput, TooLarge
from prover.kernel.arithmetic import Undecided
from prover.kernel.claim import Apply, Node, Number, Variable, literal, walk
from prover.kernel.trees import free_variables, replaced, value_of
from prover.search import tuning
from prover.search.formulas.cases import Case, conjunction, starts_in
from prover.search.formulas.proving import check_everywhere
from prover.search.portfolio.outcome import Options

_ZERO = Number(0)


def _may_be_fractional(node: Node) -> bool:
    if isinstance(node, Apply) and node.name in ("+", "*", "neg", "abs", "min", "max", "mod"):
        return any(map(_may_be_fractional, node.args))
    return not isinstance(node, Number | Variable) and getattr(node, "name", "") not in ("floor", "ceil")


def _conditions(node: Node) -> Iterator[Node]:
    """Under which the arithmetic outside any quantity or range has a value. Inner parts come first."""
    if not isinstance(node, Apply):
        return
    if node.name == "if":
        guard, *branches = node.args
        yield from _conditions(guard)
        for premise, branch in zip((guard, Apply("not", (guard,))), branches, strict=True):
            yield from (Apply("implies", (premise, condition)) for condition in _conditions(branch))
        return
    for argument in node.args[:1] if node.name in ("and", "or", "implies") else node.args:
        yield from _conditions(argument)
    whole = {"^": node.args[1:], **dict.fromkeys(["factorial", "double_factorial", "binomial"], node.args)}
    yield from (Apply("=", (Apply("floor", (x,)), x)) for x in whole.get(node.name, ()) if _may_be_fractional(x))
    match node.name, node.args:
        case "/" | "mod", (_, divisor):
            yield Apply("!=", (divisor, _ZERO))
        case "^", (base, exponent) if not isinstance(exponent, Number) and (base == _ZERO or free_variables(base)):
            yield Apply("or", (Apply("!=", (base, _ZERO)), Apply(">=", (exponent, _ZERO))))
        case "factorial" | "double_factorial", (argument,):
            yield Apply(">=", (argument, literal(0 if node.name == "factorial" else -1)))
        case "undefined", _:
            yield Apply("!=", (_ZERO, _ZERO))


def _always_holds(condition: Node, valid: Node | None) -> bool:
    bounds = [Apply(">=", (Variable(name), literal(at))) for name, at in starts_in(valid).items()]
    options = Options(timeout=max(0.01, min(tuning.Formulas.condition_time, clock.remaining() / 4)))
    with suppress(BadInput):
        return check_everywhere(condition, bounds, options).verdict == "proved"
    return False


def restricted(case: Case, expression: Node, values: Mapping[Node, Node]) -> Case:
    """With the conditions under which the expression, in closed form, has a value added to those of the formula."""
    conditions = dict.fromkeys(replaced(condition, values) for condition in _conditions(expression))
    needed = [condition for condition in conditions if not _always_holds(condition, case.valid)]
    return replace(case, valid=conjunction([*case.conditions, *needed]))


def require_a_value(case: Case) -> None:
    """Raises BadInput if the formula has no value at any point that is tried, as with `1/(n-n)`."""
    starts, names, refusal = starts_in(case.valid), sorted(free_variables(case.formula)), None
    landmarks = sorted({part.value + 1 for part in walk(case.formula) if isinstance(part, Number)})
    offsets = [*range(8), *landmarks, *(-x for x in (*range(1, 8), *landmarks)), *range(8, 200)]
    points = product(
        offsets[: max(8, int(tuning.Formulas.condition_samples ** (1 / max(1, len(names)))))], repeat=len(names)
    )
    for point in islice(points, tuning.Formulas.condition_samples):
        clock.tick()
        try:
            value_of(case.formula, {name: starts.get(name, 0) + x for name, x in zip(names, point, strict=True)})
        except BadInput as error:
            refusal = refusal or error
        except (Undecided, TooLarge):
            return
        else:
            return
    if refusal:
        raise BadInput(f"this has no value at any integers that were tried: {refusal.cause}", refusal.span)
