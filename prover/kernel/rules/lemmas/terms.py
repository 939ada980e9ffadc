"""Constructors for the trees that lemmas are stated in. They work out what is constant."""

from prover.kernel.arithmetic import OPERATIONS, RELATIONS, Exact, calculate, compare
from prover.kernel.claim import Apply, Node, Number, literal

ZERO, ONE, INFINITY = Number(0), Number(1), Apply("inf")
ALWAYS, NEVER = Apply("=", (ZERO, ZERO)), Apply("=", (ZERO, ONE))


def constant(node: Node) -> Exact | None:
    """The value of a finite number that is written out."""
    if isinstance(node, Apply) and node.name in ("neg", "/"):
        values = [constant(argument) for argument in node.args]
        return None if None in values or values[1:] == [0] else OPERATIONS[node.name](*values)
    return node.value if isinstance(node, Number) else None


def whole_constant(node: Node) -> int | None:
    value = constant(node)
    return value if isinstance(value, int) else None


def op(name: str, *args: Node | int) -> Node:
    """An operation or a relation. The arguments have to be defined, and a factor beside a 0 has to be finite."""
    parts = [literal(part) if isinstance(part, int) else part for part in args]
    known = [value for value in map(constant, parts) if value is not None]
    if len(known) == len(parts) and name in OPERATIONS:
        return literal(calculate(name, known))
    if len(known) == len(parts) and name in RELATIONS:
        return ALWAYS if compare(name, *known) else NEVER
    if name in ("+", "*", "min", "max"):
        parts = [part for part in parts if constant(part) is None]
        if known and (name, total := calculate(name, known)) not in (("+", 0), ("*", 1)):
            parts = [ZERO] if (name, total) == ("*", 0) else [*parts, literal(total)]
        return parts[0] if len(parts) == 1 else Apply(name, tuple(parts))
    if name == "if" and parts[0] in (ALWAYS, NEVER):
        return parts[1 if parts[0] == ALWAYS else 2]
    return parts[0] if name == "/" and parts[1] == ONE else Apply(name, tuple(parts))


def minus(a: Node | int, b: Node | int) -> Node:
    return op("+", a, op("neg", b))


def quotient(a: Node | int, b: Node | int, rounding: str = "floor") -> Node:
    return op(rounding, op("/", a, b))


def joined(name: str, parts: list[Node]) -> Node:
    """An operation on one or more parts, with nothing worked out."""
    return parts[0] if len(parts) == 1 else Apply(name, tuple(parts))


def both(*conditions: Node) -> Node:
    return NEVER if NEVER in conditions else joined("and", [part for part in conditions if part != ALWAYS] or [ALWAYS])


def folded(node: Node) -> Node:
    """A defined and finite term, with its constant parts worked out."""
    return op(node.name, *map(folded, node.args)) if isinstance(node, Apply) else node
