"""The canonical text of a claim. It is trusted, because it is what a reader takes to have been proved."""

from chess_encodings.clock import tick
from prover.kernel.arithmetic import to_text
from prover.kernel.claim import Apply, Binder, Node, Number, Variable

BINDER, IFF, IMPLIES, OR, AND, NOT, RELATION, RANGE, SUM, PRODUCT, SIGN, POWER, ATOM = range(13)
# An operator's own level, then the levels needed of its first operand and of the others.
_INFIX = {
    "iff": (IFF, IMPLIES, IMPLIES),
    "implies": (IMPLIES, OR, IMPLIES),
    "or": (OR, AND, AND),
    "and": (AND, NOT, NOT),
    **dict.fromkeys(["=", "!=", "<", "<=", ">", ">=", "in", "subset"], (RELATION, RANGE, RANGE)),
    **dict.fromkeys(["union", "minus", "|"], (SUM, PRODUCT, PRODUCT)),
    **dict.fromkeys(["*", "/", "mod", "intersect"], (PRODUCT, PRODUCT, SIGN)),
}


def text(node: Node, needed: int = BINDER) -> str:
    """The text, in parentheses if it binds more loosely than the level that is `needed`."""
    level, words = _render(node)
    return words if level >= needed else f"({words})"


def _listed(nodes: tuple[Node, ...]) -> str:
    return ", ".join(text(node, IFF) for node in nodes)


def _script(node: Node) -> str:
    return text(node) if isinstance(node, Number | Variable) else f"{{{text(node)}}}"


def _coordinates(cell: Node) -> str:
    spelt_out = isinstance(cell, Apply) and cell.name == "cell" and len(cell.args) > 1
    return text(cell)[1:-1] if spelt_out else text(cell, IFF)


def _render(node: Node) -> tuple[int, str]:
    match node:
        case Number(value):
            if value.bit_length() > 4096:
                tick()
            return ATOM, to_text(value)
        case Variable(name):
            return ATOM, name
        case Binder():
            return _render_binder(node)
        case Apply(name, (first, *rest)) if name in _INFIX:
            level, left, right = _INFIX[name]
            joint = "/" if name == "/" else f" {name} "
            return level, joint.join([text(first, left), *(text(operand, right) for operand in rest)])
        case Apply("+", (first, *rest)):
            signed = [
                f"- {text(term.args[0], PRODUCT)}"
                if isinstance(term, Apply) and term.name == "neg"
                else f"+ {text(term, PRODUCT)}"
                for term in rest
            ]
            return SUM, " ".join([text(first, PRODUCT), *signed])
        case Apply("neg", (operand,)):
            return SIGN, f"-{text(operand, POWER)}"
        case Apply("not", (operand,)):
            return NOT, f"not {text(operand, NOT)}"
        case Apply("^", (base, exponent)):
            return POWER, f"{text(base, ATOM)}^{text(exponent, ATOM)}"
        case Apply("range", (low, high)):
            return RANGE, f"{text(low, SUM)}..{text(high, SUM)}"
        case Apply("if", (condition, then, otherwise)):
            return ATOM, f"(if {text(condition, IFF)} then {text(then, SUM)} else {text(otherwise, SUM)})"
    return ATOM, _render_call(node)


def _render_call(node: Apply) -> str:
    match node.name, node.args:
        case "radius" | "diameter", (piece, Apply("cube", (n, k))):
            return f"{node.name[0]}_{_script(n)}^{_script(k)}({text(piece)})"
        case "eccentricity", (piece, Apply("cube", (n, k)), cell):
            return f"e_{_script(n)}^{_script(k)}({text(piece)}; {_coordinates(cell)})"
        case "distance", (piece, Apply("cube", (n, k)), *cells):
            return f"delta_{_script(n)}^{_script(k)}({text(piece)})({_listed(tuple(cells))})"
        case "reach", (piece, Apply("cube") as board, cell, moves):
            return f"S_{_script(moves)}({text(piece)}; {text(board)}; {_coordinates(cell)})"
        case "probability", (*start, low, high):
            return f"probability({_listed(tuple(start))}, {text(Apply('range', (low, high)))})"
        case "slider", (_, _):
            return f"slider({text(Apply('range', node.args))})"
        case "coordinate", (cell, axis):
            return f"{text(cell, ATOM)}[{text(axis)}]"
        case "box", sides if all(isinstance(side, Number) for side in sides):
            return "x".join(map(text, sides))
        case "cube" | "side", _:
            return _listed(node.args)
        case "cell", (_, _, *_):
            return f"({_listed(node.args)})"
        case "set", _:
            return f"{{{_listed(node.args)}}}"
        case "path", _:
            return f"[{_listed(node.args)}]"
    return f"{node.name}({_listed(node.args)})" if node.args else node.name


def _render_binder(node: Binder) -> tuple[int, str]:
    kind, ranges = node.kind, {node.variable: _range(node)}
    if kind == "limit" and not node.where and node.domain == Apply("range", (Number(1), Apply("inf"))):
        return ATOM, f"limit({text(node.body, IFF)} as {node.variable} -> inf)"
    while (
        kind not in ("least", "limit", "cell")
        and not node.where
        and isinstance(node.body, Binder)
        and node.body.kind == kind
        and node.body.variable not in ranges
    ):
        node = node.body
        ranges[node.variable] = _range(node)
    over = ", ".join(ranges.values()) + (f" where {text(node.where, IFF)}" if node.where else "")
    if kind == "for":
        return BINDER, f"{text(node.body, IFF)} for {over}"
    if kind in ("exists", "least"):
        return BINDER, f"{kind} {over}: {text(node.body, IFF)}"
    return ATOM, f"{'unite' if kind == 'union' else kind}({text(node.body, IFF)} for {over})"


def _range(node: Binder) -> str:
    match node.domain:
        case Apply("range", (low, Apply("inf"))):
            return f"{node.variable} >= {text(low, SUM)}"
    return f"{node.variable} in {text(node.domain, RANGE)}"
