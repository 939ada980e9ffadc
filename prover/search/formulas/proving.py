"""Having `check` decide a formula, or any statement with free integer variables, over a range."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from chess_encodings import clock
from prover.kernel.arithmetic import INF, Interval
from prover.kernel.claim import Apply, Binder, Node, Variable, literal, substitute
from prover.kernel.trees import free_variables, plain_value, replaced
from prover.search.formulas.cases import Case, conjunction
from prover.search.portfolio import run
from prover.search.portfolio.outcome import Options, Outcome

_ALL = Interval(-INF, INF)


def checked(expression: Node, case: Case, options: Options) -> Outcome:
    return check_everywhere(Apply("=", (expression, case.formula)), case.conditions, options)


def check_everywhere(statement: Node, conditions: Sequence[Node], options: Options) -> Outcome:
    """Proved only if the statement holds at all integers that meet the conditions."""
    outcomes, seconds = [], options.seconds
    for claim in claims(statement, conditions):
        clock.tick()
        outcomes.append(run.check(claim, replace(options, timeout=options.timeout and max(seconds, 0.01))))
        seconds -= outcomes[-1].seconds
        if outcomes[-1].verdict != "proved":
            return outcomes[-1]
    return next((outcome for outcome in outcomes if outcome.evidence != "certified"), outcomes[0])


def claims(statement: Node, conditions: Sequence[Node]) -> Iterator[Node]:
    """Closed claims that together say as much. A variable with one value is replaced by it."""
    bounds: dict[str, Interval] = {}
    others = []
    for condition in conditions:
        match condition:
            case Apply(">=" | "<=" | "=" as sign, (Variable(x), bound)) if isinstance(at := plain_value(bound), int):
                stated = Interval(-INF if sign == "<=" else at, INF if sign == ">=" else at)
                bounds[x] = bounds.get(x, _ALL) & stated
            case _:
                others.append(condition)
    fixed = {name: known.low for name, known in bounds.items() if known.is_point}
    body, where = substitute(statement, fixed), conjunction([substitute(part, fixed) for part in others])
    names = sorted(free_variables(body) | (free_variables(where) if where else set()))
    for choice in product(*(_ranges(bounds.get(name, _ALL)) for name in names)):
        ranges = dict(zip(names, choice, strict=True))
        signs: dict[Node, Node] = {Variable(x): Apply("neg", (Variable(x),)) for x in names if ranges[x][0] < 0}
        claim, guard = replaced(body, signs), where and replaced(where, signs)
        for name, (_, span) in reversed(ranges.items()):
            domain = Apply("range", (literal(span.low), literal(span.high)))
            claim, guard = Binder("for", name, domain, guard, claim), None
        yield Apply("implies", (guard, claim)) if guard else claim


def _ranges(bounds: Interval) -> list[tuple[int, Interval]]:
    """Signs and ranges whose products cover the bounds. A range needs a start, so one with none is mirrored."""
    if bounds.low > -INF:
        return [(1, bounds)]
    return [(-1, Interval(-bounds.high))] if bounds.high < INF else [(1, Interval(0)), (-1, Interval(1))]
