"""A sentence whose reading nobody would write is refused, since its writer meant something else.

Such are conditions that no case meets, as in `for n even and n = 5, 7`.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, islice
from typing import Any

from chess_encodings.errors import BadInput, TooLarge
from prover.kernel.arithmetic import Undecided
from prover.kernel.claim import Apply, Binder, Node, Variable, walk
from prover.kernel.sets import members
from prover.kernel.trees import conjuncts, free_variables, is_quantity, mentions_pieces, value_of

MOST_CASES = 20_000  # that are tried for one that meets the equations


def check_sense(claim: Node, conditions: Sequence[Node]) -> None:
    """Of one claim of a sentence, with its variables still free."""
    parts = [part for node in (claim, *conditions) for part in walk(node) if isinstance(part, Apply)]
    for part in parts:
        _check_connective(part)
    if mentions_pieces(claim) or any(map(mentions_pieces, conditions)):
        _check_parameters(claim, conditions, parts)


def _check_connective(node: Apply) -> None:
    """`n = 3 and n = 11` never holds, and `n != 3 or n != 11` always does."""
    relation = {"and": "=", "or": "!="}.get(node.name)
    fixed = [part.args for part in node.args if isinstance(part, Apply) and part.name == relation]
    for (x, a), (y, b) in combinations(fixed, 2):
        if x == y and isinstance(x, Variable) and a != b and not any(map(_varies, (a, b))):
            other = "or" if node.name == "and" else "and"
            raise BadInput(f"this '{node.name}' makes it the same for every {x.name}: write '{other}'", node.span)


def _varies(node: Node) -> bool:
    return bool(free_variables(node)) or mentions_pieces(node)


def _check_parameters(claim: Node, conditions: Sequence[Node], parts: list[Apply]) -> None:
    """The m of `S implies n = 4m + 3` is some number, and not each."""
    tied = {name for part in parts if is_quantity(part) for name in free_variables(part)}
    tied.update(*(names for condition in conditions if len(names := free_variables(condition)) > 1))
    loose = free_variables(claim) - tied
    for part in walk(claim):
        if isinstance(part, Apply) and part.name == "=" and not mentions_pieces(part):
            subject, term = part.args
            is_a_form = isinstance(subject, Variable) and subject.name in tied and isinstance(term, Apply)
            if is_a_form and (names := free_variables(term) & loose):
                cause = f"this may be meant of each {min(names)}, or of some: write 'exists', or a congruence"
                raise BadInput(cause, part.span)


def check_cases(claim: Node) -> None:
    """Of a claim with its ranges. Only equations are looked at, since a bound may be met far out."""
    for part in conjuncts([claim]):
        binders = list[Binder]()
        while isinstance(part, Binder) and part.kind == "for" and not mentions_pieces(part.domain):
            binders, part = [*binders, part], part.body
        wanted = conjuncts(binder.where for binder in binders if binder.where)
        equations = [c for c in wanted if isinstance(c, Apply) and c.name == "=" and not mentions_pieces(c)]
        is_met = True
        with suppress(BadInput, TooLarge, Undecided):
            is_met = not equations or _has_case(binders, equations, {}, int(MOST_CASES ** (1 / len(binders))))
        if not is_met:
            cause = "no small case meets these conditions together: if they are alternatives, write 'or'"
            raise BadInput(cause, equations[-1].span)


def _has_case(binders: list[Binder], equations: list[Apply], case: dict[str, Any], most: int) -> bool:
    if not binders:
        return all(value_of(equation, case) for equation in equations)
    first, *others = binders
    values = islice(members(value_of(first.domain, case)), most)
    return any(_has_case(others, equations, {**case, first.variable: value}, most) for value in values)
