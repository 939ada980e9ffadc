"""A sentence whose reading nobody would write is refused, since its writer meant something else.

Such are conditions that no case meets, as in `for n even and n = 5, 7`.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from chess_encodings.errors import BadInput, TooLarge
from prover.kernel.arithmetic import Undecided
from prover.kernel.claim import Apply, Binder, Node, Variable, walk
from prover.kernel.sets import members
from prover.kernel.trees import conjuncts, free_variables, is_quantity, mentions_pieces, value_of
from prover.language.closure import rows_of
from prover.language.intervals import EVERYTHING, allowed

MOST_CASES = 20_000  # that are tried for one that meets the equations
ROW_CASES = 200  # of a row, among which one has to be its own


def check_sense(claim: Node, conditions: Sequence[Node]) -> None:
    """Of one claim of a sentence, with its variables still free."""
    parts = [part for node in (claim, *conditions) for part in walk(node) if isinstance(part, Apply)]
    for part in parts:
        _check_connective(part)
        _check_rows(part)
    if mentions_pieces(claim) or any(map(mentions_pieces, conditions)):
        _check_parameters(claim, conditions, parts)


def _check_connective(node: Apply) -> None:
    """`n = 1 and n >= 4` never holds, and `n != 3 or n != 11` always does."""
    cause = "this '{}' makes it the same for every {}: write '{}'"
    if node.name == "and":
        for name in free_variables(node):
            if not allowed(node, name).spans:
                raise BadInput(cause.format("and", name, "or"), node.span)
    elif node.name == "or" and all(isinstance(part, Apply) and part.name == "!=" for part in node.args):
        for name in free_variables(node):
            if allowed(node, name) == EVERYTHING:
                raise BadInput(cause.format("or", name, "and"), node.span)


def _check_rows(cases: Apply) -> None:
    """The first row that applies is taken, so an exception in a later row would be lost."""
    rows, _ = rows_of(cases)
    names = set().union(*map(free_variables, rows))
    if len(names) != 1 or any(map(mentions_pieces, rows)):
        return
    for at, row in enumerate(rows[1:], 1):
        if _is_covered(row, rows[:at], *names):
            raise BadInput("an earlier row covers this one: put the exception first, or write two statements", row.span)


def _is_covered(row: Node, earlier: list[Node], name: str) -> bool:
    starts, has_case = [int(max(low, 0)) for low, _ in allowed(row, name).spans], False
    with suppress(BadInput, TooLarge, Undecided):
        for case in ({name: x} for low in starts for x in range(low, low + ROW_CASES)):
            if value_of(row, case):
                if not any(value_of(other, case) for other in earlier):
                    return False
                has_case = True
        return has_case
    return False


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
        equations = [c for c in wanted if isinstance(c, Apply) and c.name in ("=", "in") and not mentions_pieces(c)]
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
