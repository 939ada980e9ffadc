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
_LOOKALIKES = {"ο": r"\omicron", "ν": r"\nu", "υ": r"\upsilon"}  # of o, v and u


def text(node: Node, needed: int = BINDER) -> str:
    """The text, in parentheses if it binds more loosely than the level that is `needed`."""
    return Printer(terse=False).text(node, needed)


def is_text_of(statement: object, node: Node) -> bool:
    """Whether a stored statement is the claim's text, in today's spelling or in the terse one of release 1.0."""
    return statement == text(node) or statement == Printer(terse=True).text(node)


class Printer:
    def __init__(self, terse: bool) -> None:
        """If `terse`, a remainder has no brackets, no Greek letter is spelt out, and a count or a set is a fold."""
        self._infix = _INFIX if terse else {**_INFIX, "mod": (RANGE, PRODUCT, SIGN)}
        self._letters, self._is_terse = {} if terse else _LOOKALIKES, terse

    def text(self, node: Node, needed: int = BINDER) -> str:
        level, words = self.render(node)
        return words if level >= needed else f"({words})"

    def _listed(self, nodes: tuple[Node, ...]) -> str:
        return ", ".join(self.text(node, IFF) for node in nodes)

    def _script(self, node: Node) -> str:
        return self.text(node) if isinstance(node, Number | Variable) else f"{{{self.text(node)}}}"

    def _coordinates(self, cell: Node) -> str:
        spelt_out = isinstance(cell, Apply) and cell.name == "cell" and len(cell.args) > 1
        return self.text(cell)[1:-1] if spelt_out else self.text(cell, IFF)

    def render(self, node: Node) -> tuple[int, str]:
        match node:
            case Number(value):
                if value.bit_length() > 4096:
                    tick()
                return ATOM, to_text(value)
            case Variable(name):
                return ATOM, self._letters.get(name, name)
            case Binder():
                return self._render_binder(node)
            case Apply("=" | "!=" as name, (side, Apply("mod", (Number() | Apply("neg", _), _)) as remainder)) if (
                not self._is_terse
            ):  # `n = 1 mod 3` would read as a congruence
                return RELATION, f"{self.text(side, RANGE)} {name} {self.text(remainder, ATOM)}"
            case Apply(name, (first, *rest)) if name in self._infix:
                level, left, right = self._infix[name]
                joint = "/" if name == "/" else f" {name} "
                return level, joint.join([self.text(first, left), *(self.text(operand, right) for operand in rest)])
            case Apply("+", (first, *rest)):
                signed = [
                    f"- {self.text(term.args[0], PRODUCT)}"
                    if isinstance(term, Apply) and term.name == "neg"
                    else f"+ {self.text(term, PRODUCT)}"
                    for term in rest
                ]
                return SUM, " ".join([self.text(first, PRODUCT), *signed])
            case Apply("neg", (operand,)):
                return SIGN, f"-{self.text(operand, POWER)}"
            case Apply("not", (operand,)):
                return NOT, f"not {self.text(operand, NOT)}"
            case Apply("^", (base, exponent)):
                return POWER, f"{self.text(base, ATOM)}^{self.text(exponent, ATOM)}"
            case Apply("range", (low, high)):
                return RANGE, f"{self.text(low, SUM)}..{self.text(high, SUM)}"
            case Apply("if", (condition, then, otherwise)):
                return (
                    ATOM,
                    f"(if {self.text(condition, IFF)} then {self.text(then, SUM)} else {self.text(otherwise, SUM)})",
                )
        return ATOM, self._render_call(node)

    def _render_call(self, node: Apply) -> str:
        match node.name, node.args:
            case "radius" | "diameter", (piece, Apply("cube", (n, k))):
                return f"{node.name[0]}_{self._script(n)}^{self._script(k)}({self.text(piece)})"
            case "eccentricity", (piece, Apply("cube", (n, k)), cell):
                return f"e_{self._script(n)}^{self._script(k)}({self.text(piece)}; {self._coordinates(cell)})"
            case "distance", (piece, Apply("cube", (n, k)), *cells):
                return f"delta_{self._script(n)}^{self._script(k)}({self.text(piece)})({self._listed(tuple(cells))})"
            case "reach", (piece, Apply("cube") as board, cell, moves):
                return f"S_{self._script(moves)}({self.text(piece)}; {self.text(board)}; {self._coordinates(cell)})"
            case "probability", (*start, low, high):
                return f"probability({self._listed(tuple(start))}, {self.text(Apply('range', (low, high)))})"
            case "count_walks_to", _:
                return f"count_walks({self._listed(node.args)})"
            case "slider", (_, _):
                return f"slider({self.text(Apply('range', node.args))})"
            case "coordinate", (cell, axis):
                return f"{self.text(cell, ATOM)}[{self.text(axis)}]"
            case "region", (cells,):
                return self.text(cells, IFF)
            case "C", (Apply("torus" | "wrap" | "lattice") as board,):
                return self.text(board)
            case "wrap", (Apply("cube") as cube, *wrapped):
                return f"wrap(C({self.text(cube)}), {self._listed(tuple(wrapped))})"
            case "box", (_, _, *_) as sides if all(isinstance(side, Number) for side in sides):
                return "x".join(map(self.text, sides))
            case "cube" | "side", _:
                return self._listed(node.args)
            case "cell", (_, _, *_):
                return f"({self._listed(node.args)})"
            case "set", _:
                return f"{{{self._listed(node.args)}}}"
            case "path", _:
                return f"[{self._listed(node.args)}]"
        return f"{node.name}({self._listed(node.args)})" if node.args else node.name

    def _render_binder(self, node: Binder) -> tuple[int, str]:
        kind, ranges = node.kind, {node.variable: self._range(node)}
        if kind == "limit" and not node.where and node.domain == Apply("range", (Number(1), Apply("inf"))):
            return ATOM, f"limit({self.text(node.body, IFF)} as {self.text(Variable(node.variable))} -> inf)"
        while (
            kind not in ("least", "limit", "cell")
            and not node.where
            and isinstance(node.body, Binder)
            and node.body.kind == kind
            and node.body.variable not in ranges
        ):
            node = node.body
            ranges[node.variable] = self._range(node)
        plain, where = ", ".join(ranges.values()), node.where and self.text(node.where, IFF)
        over = plain + (f" where {where}" if where else "")
        match kind, node.body:
            case "sum", Number(1) if where and not self._is_terse:
                return ATOM, f"count({where} for {plain})"
            case "orbit_count", _:
                return ATOM, f"count({where} for {plain} up to symmetry)"
            case "union", Apply("set", (member,)) if not self._is_terse:
                is_filter = where and len(ranges) == 1 and member == Variable(node.variable)
                return ATOM, f"{{{plain} : {where}}}" if is_filter else f"{{{self.text(member, IFF)} for {over}}}"
        if kind == "for":
            return BINDER, f"{self.text(node.body, IFF)} for {over}"
        if kind in ("exists", "least"):
            return BINDER, f"{kind} {over}: {self.text(node.body, IFF)}"
        return ATOM, f"{'unite' if kind == 'union' else kind}({self.text(node.body, IFF)} for {over})"

    def _range(self, node: Binder) -> str:
        match node.domain:
            case Apply("subsets", (cells,)):
                return f"{self.text(Variable(node.variable))} subset {self.text(cells, RANGE)}"
            case Apply("range", (low, Apply("inf"))):
                return f"{self.text(Variable(node.variable))} >= {self.text(low, SUM)}"
        return f"{self.text(Variable(node.variable))} in {self.text(node.domain, RANGE)}"
