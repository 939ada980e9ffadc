"""The ranges of variables: what follows `for`, and sets written with an ellipsis."""

from collections.abc import Callable, Iterable, Iterator

from prover.kernel.claim import Apply, Node, Number
from prover.language.syntax import Syntax, bare, is_token, joined, kind, refuse, span

Term = Callable[[Syntax], Node]
ENDLESS = Apply("inf")
ANOTHER_ROW = "this may be a further case or a further condition: write 'and', or use cases"
SHARED_VALUE = "this may be the value of both variables, or of the last: give each its own range"


def shifted(node: Node, by: int) -> Node:
    if isinstance(node, Number) and node.value + by >= 0:
        return Number(node.value + by, node.span)
    return joined("+", node, Number(1) if by > 0 else Apply("neg", (Number(1),)), node.span) if by else node


def elided(given: list[Syntax], term: Term) -> Node:
    """`1, ..., 8` or `4, 5, ...` as a range."""
    gap = next(number for number, item in enumerate(given) if is_token(item, "..."))
    before, after = [term(item) for item in given[:gap]], [term(item) for item in given[gap + 1 :]]
    numbers = [node.value for node in before if isinstance(node, Number)]
    counts_up = len(before) == 1 or (numbers and numbers == list(range(numbers[0], numbers[0] + len(before))))
    if not counts_up or len(after) > 1:
        raise refuse(given[gap], "'...' stands for steps of 1, as in {1, 2, ..., n}; for other steps use 'where'")
    return Apply("range", (before[0], after[0] if after else ENDLESS), (span(given[0])[0], span(given[-1])[1]))


def check_value(parts: list[Syntax]) -> None:
    """One of the values of a variable, which may be listed as in `n = 2, 4-8`."""
    if len(parts) == 3 and kind(parts[2]) == "prefix":  # LaTeX's dash is `--`
        parts = [*parts[:2], *parts[2].children]
    if [kind(part) for part in parts] in (["NUMBER", "MINUS", "NUMBER"], ["NUMBER", "MINUS", "MINUS", "NUMBER"]):
        first, dash, *second_dash, last = parts
        is_tight = span(first)[1] == span(dash)[0] and span(dash)[1] == span(last)[0]
        if (is_tight or second_dash) and (len(first), str(first)) < (len(last), str(last)):
            raise refuse(dash, "this may be a range or a difference: write 'n in 4..8', or the one value")


def _check_values(listed: list[Syntax]) -> None:
    for value in listed:
        check_value(getattr(value, "children", []))


def _domain(item: Syntax, term: Term, set_term: Term) -> tuple[Syntax, Node]:
    parts = item.children if kind(item) == "relation" else []
    match [str(relation) for relation in parts[1::2]]:
        case ["in"]:
            return parts[0], set_term(parts[2])
        case ["subset"]:
            return parts[0], Apply("subsets", (set_term(parts[2]),), span(item))
        case ["="]:
            _check_values([parts[2]])
            return parts[0], term(parts[2]) if kind(parts[2]) == "span" else Apply("set", (term(parts[2]),), span(item))
        case [">=" | ">" as relation]:
            return parts[0], Apply("range", (shifted(term(parts[2]), relation == ">"), ENDLESS), span(item))
        case ["->"] if is_token(bare(parts[2]), "inf"):
            return parts[0], Apply("range", (Number(1), ENDLESS), span(item))
        case ["<=" | "<" as above, "<=" | "<" as below]:
            ends = shifted(term(parts[0]), above == "<"), shifted(term(parts[4]), -(below == "<"))
            return parts[2], Apply("range", ends, span(item))
    raise refuse(item, "expected a range, such as 'n in 2..8', 'n >= 1', 'x in C(8,2)' or 'A subset C(8,2)'")


def _conjuncts(given: Iterable[Syntax]) -> list[Syntax]:
    return [part for item in given for part in (item.children[::2] if kind(item) == "conjunction" else [item])]


def domains(given: list[Syntax], term: Term, set_term: Term) -> Iterator[tuple[str, Node]]:
    """Each variable with its domain, read only when asked for. In `x, y in C(8,2)` two variables share one."""
    pending = _conjuncts(map(bare, given))
    waiting: list[Syntax] = []
    seen = set()
    while pending:
        item = pending.pop(0)
        if kind(item) == "NAME":
            waiting.append(item)
            continue
        last, domain = _domain(item, term, set_term)
        if item.children[1] == "=" and pending and (kind(pending[0]) == "NUMBER" or is_token(pending[0], "...")):
            listed = [item.children[2]]  # n = 1, 2, ..., 8
            while pending and kind(pending[0]) != "relation":
                listed.append(pending.pop(0))
            _check_values(listed)
            has_gap = any(is_token(member, "...") for member in listed)
            domain = elided(listed, term) if has_gap else Apply("set", tuple(map(term, listed)), span(item))
        for variable in [*waiting, last]:
            if kind(variable) != "NAME" or len(variable) != 1:
                raise refuse(variable, "a variable is one letter")
            if str(variable) in seen:
                raise refuse(variable, f"{variable} already has a range; a further condition goes after 'where'")
            seen.add(str(variable))
            yield str(variable), domain
        waiting = []
    if waiting:
        raise refuse(waiting[-1], f"{waiting[-1]} needs a range, as in '{waiting[-1]} in 2..8'")


def check_for(each: Syntax) -> None:
    """Refuses the ranges that the grammar takes, and that a paper means otherwise."""
    body, word, given = each.children
    listed = _conjuncts(given.children[::2])
    inner = body.children[2].children if kind(body) == "each" else []
    if len(inner) > 1 and _fixed(inner[0]) is not None and _fixed(inner[0]) == _fixed(listed[0]):
        raise refuse(listed[0], ANOTHER_ROW)  # `d = 2 for n = 3, 4 for n = 4`
    is_for_all = span(word)[1] - span(word)[0] != len("for")
    if is_for_all and len(listed) == 2 and kind(listed[0]) == "NAME" and _fixed(listed[1]) is not None:
        raise refuse(listed[1], SHARED_VALUE)  # `for all n, k = 2`


def _fixed(item: Syntax) -> str | None:
    """The n of `n = 3`."""
    parts = item.children if kind(item) == "relation" else []
    return str(parts[0]) if list(map(kind, parts)) == ["NAME", "RELATION", "NUMBER"] and parts[1] == "=" else None


def check_no_arrow(given: list[Syntax]) -> None:
    """`S as n -> inf` is not about every n."""
    for item in map(bare, given):
        if kind(item) == "relation" and item.children[1] == "->":
            raise refuse(item, "this goes with a limit: write 'limit(... as n -> inf)', or a range such as 'n >= 9'")
