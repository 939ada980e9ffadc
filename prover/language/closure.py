"""A free variable is read as `for` over the integers that the claim's conditions, hypothesis or cases allow.

`n >= 4 and n != 7 implies S` becomes `S for n >= 4 where n != 7`. A standing assumption serves only the variables that
nothing else bounds from below.
"""

from collections.abc import Collection, Iterator, Sequence, Set
from functools import reduce
from typing import cast

from chess_encodings.errors import BadInput
from prover.kernel.arithmetic import INF
from prover.kernel.claim import Apply, Binder, Node, Variable, literal, walk
from prover.kernel.sets import Range, size
from prover.kernel.trees import conjuncts, free_variables, mentions_pieces, plain_value
from prover.language.intervals import EVERYTHING, MIRRORED, Allowed, allowed
from prover.language.ranges import ENDLESS, shifted

MOST_LISTED = 30  # scattered numbers that are written as a set


class Unbound(BadInput):
    def __init__(self, names: list[str], span: tuple[int, int] | None = None) -> None:
        advice = f"give it a range, as in 'for {names[0]} in 2..8', or assume one"
        super().__init__(f"the variable {names[0]} is unbound: {advice}", span)
        self.names = names

    def __reduce__(self) -> tuple[type, tuple[object, ...], dict[str, object]]:
        return Unbound, (self.names, self.span), vars(self)


def all_of(nodes: Sequence[Node]) -> Node:
    return nodes[0] if len(nodes) == 1 else Apply("and", tuple(conjuncts(nodes)))


def rows_of(node: Node) -> tuple[list[Node], Node]:
    """The conditions of nested `if`s, and the value where none holds."""
    rows = list[Node]()
    while isinstance(node, Apply) and node.name == "if":
        rows, node = [*rows, node.args[0]], node.args[2]
    return rows, node


def _cases(node: Node) -> Iterator[Node]:
    """For each `cases` with no `otherwise` that is sure to be reached: that one of its rows applies."""
    rows, node = rows_of(node)
    if rows and node == Apply("undefined"):
        yield rows[0] if len(rows) == 1 else Apply("or", tuple(rows))
    elif not rows and isinstance(node, Apply) and node.name not in ("or", "implies"):
        yield from (found for part in node.args for found in _cases(part))


def own_conditions(claim: Node) -> tuple[list[Node], Node]:
    """Its hypotheses, and those of its cases that bound a variable; and what is left of it."""
    found = list[Node]()
    while isinstance(claim, Apply) and claim.name == "implies":
        found, claim = [*found, *conjuncts(claim.args[:1])], claim.args[1]
    bounding = (
        c for c in _cases(claim) if any(allowed(c, name).spans != EVERYTHING.spans for name in free_variables(c))
    )
    return [*found, *bounding], claim


def _in_order(nodes: Sequence[Node]) -> dict[str, Variable]:
    found: dict[str, Variable] = {}
    for node in nodes:
        free = free_variables(node)
        for part in walk(node):
            if isinstance(part, Variable) and part.name in free:
                found.setdefault(part.name, part)
    return found


def _allowed(conditions: Sequence[Node], name: str) -> Allowed:
    return reduce(Allowed.__and__, (allowed(condition, name) for condition in conditions), EVERYTHING)


def _bounds(conditions: Sequence[Node], name: str) -> Iterator[tuple[str, Node, Node]]:
    """The conditions of the form `name RELATION term`."""
    for condition in conditions:
        if isinstance(condition, Apply) and condition.name in (*MIRRORED, "in", "subset"):
            left, right = condition.args
            for relation, subject, term in ((condition.name, left, right), (MIRRORED.get(condition.name), right, left)):
                if relation and subject == Variable(name) and name not in free_variables(term):
                    yield relation, term, condition


def _is_whole(term: Node) -> bool:
    if isinstance(term, Apply):
        return term.name in ("floor", "ceil") or (term.name not in ("/", "^") and all(map(_is_whole, term.args)))
    return not any(isinstance(part, Apply) and part.name in ("/", "^") for part in walk(term))


def _end(relation: str, term: Node) -> Node:
    """The first or the last integer that is so related to the term."""
    is_lower, is_strict = relation[0] == ">", len(relation) == 1
    if not _is_whole(term):
        term = Apply("ceil" if is_lower != is_strict else "floor", (term,))
    return shifted(term, is_strict * (1 if is_lower else -1))


def _domain(name: str, conditions: list[Node], known: Set[str], finite: Set[str]) -> tuple[Node, list[Node]] | None:
    """The variable's domain, and the conditions that this makes needless. None if it has to wait, or has none."""
    bounds = [bound for bound in _bounds(conditions, name) if bound[0] == "in" or not mentions_pieces(bound[1])]
    if not (spans := _allowed(conditions, name).spans):
        raise BadInput(f"the conditions leave no value of {name}", _in_order(conditions)[name].span)
    (low, _), (_, high) = spans[0], spans[-1]
    if low == -INF:
        for relation, term, condition in (bound for bound in bounds if free_variables(bound[1]) <= known):
            if relation[0] == ">":
                return Apply("range", (_end(relation, term), ENDLESS)), [condition]
            if relation in ("in", "subset") or (relation == "=" and _is_whole(term)):
                domain = term if relation == "in" else Apply("set" if relation == "=" else "subsets", (term,))
                return domain, [condition]
        return None
    is_listed = low == high or (len(spans) > 1 and sum(last + 1 - first for first, last in spans) <= MOST_LISTED)
    numbers = Allowed(spans if is_listed else ((low, high),))
    implied = [c for c in conditions if (own := allowed(c, name)).is_exact and own & numbers == numbers]
    if is_listed:
        return Apply("set", tuple(literal(x) for a, b in spans for x in range(int(a), int(b) + 1))), implied
    for relation, term, condition in bounds if high == INF else ():  # so that a finite claim has finite ranges
        if relation[0] == "<" and set() < (needed := free_variables(term)) <= finite:
            return (
                (Apply("range", (literal(low), _end(relation, term))), [condition, *implied])
                if needed <= known
                else None
            )
    return Apply("range", (literal(low), literal(high))), implied


def _passed_on(names: Collection[str], conditions: list[Node]) -> list[Node]:
    """With the constant bounds that go from one variable to another, as in `1 <= k <= n <= 5`."""
    pairs = [(n, b) for n in names for b in _bounds(conditions, n) if isinstance(b[1], Variable) and b[0][0] in "<>"]
    for name, (relation, other, _) in pairs * len(names):
        spans = _allowed(conditions, cast(Variable, other).name).spans
        if spans and -INF < (end := spans[0][0] if relation[0] == ">" else spans[-1][1]) < INF:
            conditions = [*dict.fromkeys([*conditions, Apply(relation, (Variable(name), literal(end)))])]
    return conditions


def _domains(names: Collection[str], conditions: list[Node]) -> tuple[dict[str, Node], list[Node]]:
    """Each after those that it needs, and the conditions that are left."""
    conditions = _passed_on(names, conditions)
    spans = {name: _allowed(conditions, name).spans for name in names}
    finite = {name for name, own in spans.items() if own and own[0][0] > -INF and own[-1][1] < INF}
    domains, waiting = dict[str, Node](), list(spans)
    while ready := next(((n, d) for n in waiting if (d := _domain(n, conditions, domains.keys(), finite))), None):
        name, (domains[name], used) = ready
        waiting.remove(name)
        conditions = [condition for condition in conditions if condition not in used]
    return domains, conditions


def _assumed(names: Set[str], assumptions: Sequence[Sequence[Node]]) -> list[Node]:
    """For each variable, what the last assumption that names it says of it."""
    found = list[Node]()
    for conditions in reversed(assumptions):
        found += (own := [condition for condition in conditions if free_variables(condition) & names])
        names = names - _in_order(own).keys()
    return found


def closed(claim: Node, given: Sequence[Node], assumptions: Sequence[Sequence[Node]]) -> tuple[Node, set[str]]:
    """With all its variables bound, and those of them that an assumption bounds."""
    own, body = own_conditions(claim)
    if not any(map(free_variables, [claim, *given])):
        return Apply("implies", (all_of(given), claim)) if given else claim, set()
    if len(parts := list(conjuncts([body]))) > 1 and any(getattr(part, "name", "") == "implies" for part in parts):
        nodes, names = zip(*(closed(part, [*given, *own], assumptions) for part in parts), strict=True)
        return all_of(nodes), set().union(*names)
    conditions, assumed = [*conjuncts(given), *own], set[str]()
    while True:
        variables = _in_order([*conditions, body])
        domains, left = _domains(variables, conditions)
        unbound = [name for name in variables if name not in domains]
        # One that waits for another, as n does in `n >= k`, is not itself in need.
        needy = {name for name in unbound if not _domain(name, conditions, variables.keys(), set())} or set(unbound)
        if not (more := [c for c in _assumed(needy - assumed, assumptions) if c not in conditions]):
            break
        conditions, assumed = [*conditions, *more], assumed | needy
    if unbound:
        raise Unbound(
            sorted(unbound, key=lambda name: name not in needy), variables[min(needy, key=unbound.index)].span
        )
    return _bound(body, domains, left), assumed


def _bound(body: Node, domains: dict[str, Node], conditions: list[Node]) -> Node:
    if premises := [condition for condition in conditions if mentions_pieces(condition)]:
        body = Apply("implies", (all_of(premises), body))
    plain = [condition for condition in conditions if condition not in premises]
    where = all_of(plain) if plain else None
    for name, domain in reversed(domains.items()):
        is_idle = name not in free_variables(body) and not (where and name in free_variables(where))
        if not is_idle or not isinstance(members := plain_value(domain), Range | frozenset) or not size(members):
            body, where = Binder("for", name, domain, where, body), None
    return Apply("implies", (where, body)) if where else body
