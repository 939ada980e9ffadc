"""Claims and formulas as mathematics-mode LaTeX that needs only amsmath and amssymb.

A formula about numbers reads back as the same number.
"""

import math
import re
from collections.abc import Iterable, Iterator

from prover.kernel.arithmetic import to_text
from prover.kernel.claim import SIGNATURES, Apply, Binder, Node, Number, Variable
from prover.language import read
from prover.language.definitions import Use
from prover.output.names import definitions_in
from prover.output.symbols import name_latex, piece_latex

BINDER, IFF, IMPLIES, OR, AND, NOT, RELATION, SUM, PRODUCT, FRACTION, POWER, ATOM = range(12)
Typeset = tuple[int, str]  # how tightly it binds, and its LaTeX

_FENCES = {"floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil"), "abs": ("|", "|"), "size": ("|", "|")}
_RELATIONS = {"=": "=", "<": "<", ">": ">", "!=": r"\neq", "<=": r"\leq", ">=": r"\geq"}
# An operator's symbol, its own level, and the level that is needed of its operands.
_INFIX = {
    **{name: (sign, RELATION, SUM) for name, sign in (_RELATIONS | {"in": r"\in", "subset": r"\subseteq"}).items()},
    "iff": (r"\Leftrightarrow", IFF, OR),
    "implies": (r"\Rightarrow", IMPLIES, OR),
    "union": (r"\cup", SUM, FRACTION),
    "intersect": (r"\cap", SUM, FRACTION),
    "minus": (r"\setminus", SUM, FRACTION),
    "|": (r"\mid", SUM, PRODUCT),
}
_BIG = {"sum": r"\sum", "product": r"\prod", "union": r"\bigcup"}
_TALL = re.compile(r"\\(frac|binom|sum|prod|bigcup|begin|left)(?![a-z])")
_SILENT = re.compile(r"\\(left|right|allowbreak|text|mathrm|frac|tilde|overline)(?![a-z])|[{}^_ ]")
_SUBSCRIPTED = re.compile(r"_\{[^{}]*\}$")
_SHORT_LIST = 12  # characters, within which a list is never broken
_DIGITS = 20  # between two places at which a long number may be broken


def width(words: str) -> int:
    """Roughly, in characters."""
    return len(re.sub(r"\\[a-zA-Z]+", "xx", _SILENT.sub("", words)))


class Typesetter:
    """With a finite `room`, no part that TeX cannot break is much wider than so many characters."""

    def __init__(self, room: float = math.inf) -> None:
        self._room, self._break = room, r"\allowbreak " if room < math.inf else ""
        self._comma = f", {self._break}"

    def latex(self, node: Node, needed: int = BINDER) -> str:
        level, words = self._render(node)
        return words if level >= needed else self._fenced(words)

    def _fits(self, *parts: str) -> bool:
        return self._room == math.inf or all(width(part) <= self._room for part in parts)

    def _fenced(self, words: str, left: str = "(", right: str = ")") -> str:
        if (_TALL.search(words) or left == "|") and self._fits(words):
            return rf"\left{left}{words}\right{right}" if left == "(" else rf"\left{left} {words} \right{right}"
        return f"{left} {words} {right}" if left[-1].isalpha() else f"{left}{words}{right}"

    def _braced(self, words: str) -> str:
        return self._fenced(words, r"\{", r"\}")

    def _listed(self, nodes: Iterable[Node]) -> str:
        parts = [self.latex(node, IFF) for node in nodes]
        return (self._comma if self._break and width("".join(parts)) > _SHORT_LIST else ", ").join(parts)

    def _word(self, word: str) -> str:
        return rf"{self._break}\ \text{{{word}}}\ {self._break}"

    def _render(self, node: Node) -> Typeset:
        match node:
            case Number(value):
                digits = to_text(value)
                return ATOM, self._break.join(digits[at : at + _DIGITS] for at in range(0, len(digits), _DIGITS))
            case Variable(name):
                return ATOM, name_latex(name)
            case Binder():
                return self._binder(node)
            case Use():
                return ATOM, self._call(name_latex(node.definition.name), node.args)
        return self._logic(node) or self._arithmetic(node) or self._geometry(node) or (ATOM, self._named(node))

    def _call(self, name: str, args: tuple[Node, ...]) -> str:
        return name + self._fenced(self._listed(args)) if args else name

    def _logic(self, node: Apply) -> Typeset | None:
        match node.name, node.args:
            case name, args if name in _INFIX:
                sign, level, needed = _INFIX[name]
                return level, f" {sign} ".join(self.latex(part, needed) for part in args)
            case "and" | "or" as name, args:
                return AND if name == "and" else OR, self._word(name).join(self.latex(part, NOT) for part in args)
            case "not", (Apply("in", (member, members)),):
                return RELATION, rf"{self.latex(member, SUM)} \notin {self.latex(members, SUM)}"
            case "not", (operand,):
                return NOT, rf"\text{{not}}\ {self.latex(operand, SUM)}"
            case "if", _:
                return self._choice(node)
        return None

    def _choice(self, node: Node) -> Typeset:
        rows = []
        while isinstance(node, Apply) and node.name == "if":
            rows.append((self.latex(node.args[1], IFF), rf"\text{{if }} {self.latex(node.args[0], IFF)}"))
            node = node.args[2]
        rows.append((self.latex(node, IFF), r"\text{otherwise}"))
        values, conditions = zip(*rows, strict=True)
        if not self._break or (len(rows) <= 12 and self._fits(max(values, key=width) + max(conditions, key=width))):
            return POWER, r"\begin{cases} " + r" \\ ".join(map(" & ".join, rows)) + r" \end{cases}"
        return ATOM, "(" + rf";{self._break}\ ".join(map(rf"{self._break}\ ".join, rows)) + ")"

    def _arithmetic(self, node: Apply) -> Typeset | None:
        match node.name, node.args:
            case "+", (first, *rest):
                leading = self.latex(first, PRODUCT if isinstance(first, Binder) else SUM)  # a big sum takes in more
                return SUM, " ".join([leading, *map(self._signed, rest)])
            case "neg", (operand,):
                return SUM, f"-{self.latex(operand, PRODUCT)}"
            case "*", (first, *rest):
                return PRODUCT, " ".join([self.latex(first, PRODUCT), *map(self._factor, rest)])
            case "/", (above, below):
                top, bottom = self.latex(above), self.latex(below)
                if self._fits(top, bottom):
                    return FRACTION, rf"\frac{{{top}}}{{{bottom}}}"
                return SUM, f"({top})/{self._break}({bottom})"
            case "mod", (left, right):
                return ATOM, self._fenced(rf"{self.latex(left, PRODUCT)} \bmod {self.latex(right, POWER)}")
            case "^", (base, exponent):
                low, high = self.latex(base, ATOM), self.latex(exponent)
                return POWER, f"{low}^{{{high}}}" if self._fits(high) else rf"\mathrm{{pow}}({low}{self._comma}{high})"
            case name, (operand,) if name in _FENCES:
                return ATOM, self._fenced(self.latex(operand), *_FENCES[name])
            case "factorial" | "double_factorial" as name, (operand,):
                return POWER, self.latex(operand, ATOM) + ("!" if name == "factorial" else "!!")
            case "binomial", (above, below):
                top, bottom = self.latex(above), self.latex(below)
                is_narrow = self._fits(top, bottom)
                return ATOM, rf"\binom{{{top}}}{{{bottom}}}" if is_narrow else rf"\mathrm{{binomial}}({top}, {bottom})"
            case "min" | "max" | "gcd" as name, args:
                return POWER, self._call(f"\\{name}", args)
            case "inf", _:
                return ATOM, r"\infty"
        return None

    def _signed(self, node: Node) -> str:
        if isinstance(node, Apply) and node.name == "neg":
            return f"- {self.latex(node.args[0], PRODUCT)}"
        return f"+ {self.latex(node, PRODUCT)}"

    def _factor(self, node: Node) -> str:
        words = self.latex(node, FRACTION)
        needs_dot = words[0].isdigit() or words.startswith((r"\frac", r"\mathrm", r"\text", r"\#"))
        return rf"\cdot {words}" if needs_dot else self._break + words

    def _geometry(self, node: Apply) -> Typeset | None:
        """Cells, sets and boards."""
        match node.name, node.args:
            case "cell", (_, _, *_) as coordinates:
                return ATOM, self._fenced(self._listed(coordinates))
            case "coordinate", (cell, axis):
                base = self.latex(cell, ATOM)
                base = self._fenced(base) if _SUBSCRIPTED.search(base) else base  # TeX refuses a second subscript
                return ATOM, f"{base}_{{{self.latex(axis)}}}"
            case "set", members:
                return ATOM, self._braced(self._listed(members)) if members else r"\emptyset"
            case "range", (low, high):
                last = [] if high == Apply("inf") else [high]
                return ATOM, self._braced(self._listed([low, Variable("..."), *last]))
            case "path", cells:
                return ATOM, self._fenced(self._listed(cells), "[", "]")
            case "cube", args:
                return ATOM, self._call("C", args)
            case "box", (_, _, *_) as sides:
                return PRODUCT, r" \times ".join(self.latex(side, FRACTION) for side in sides)
            case "lattice", (dimension,):
                return POWER, rf"\mathbb{{Z}}^{{{self.latex(dimension)}}}"
            case ("side" | "region", (inner,)) | ("C", (Apply("cube" | "torus" | "wrap" | "lattice") as inner,)):
                return self._render(inner)
        return None

    def _named(self, node: Apply) -> str:
        match node.name, node.args:
            case "radius" | "diameter", (piece, Apply("cube") as cube):
                return self._call(node.name[0] + self._scripts(cube), (piece,))
            case "eccentricity", (piece, Apply("cube") as cube, cell):
                return f"e{self._scripts(cube)}({self.latex(piece)}; {self.latex(cell)})"
            case "distance", (piece, Apply("cube") as cube, source, target):
                return self._call(self._call(rf"\delta{self._scripts(cube)}", (piece,)), (source, target))
            case "reach", (piece, Apply("cube") as cube, cell, moves):
                return f"S_{{{self.latex(moves)}}}({self.latex(piece)}; {self.latex(cube)}; {self.latex(cell)})"
            case ("probability", (*start, low, high)) | ("slider", (*start, low, high)):
                return self._call(name_latex(node.name), (*start, Apply("range", (low, high))))
            case "count_walks_to", args:
                return self._call(name_latex("count_walks"), args)
            case name, () if SIGNATURES[name] == ["piece"]:
                return piece_latex(name)
        return self._call(name_latex(node.name), node.args)

    def _scripts(self, cube: Apply) -> str:
        return f"_{{{self.latex(cube.args[0])}}}^{{{self.latex(cube.args[1])}}}"

    def _range(self, node: Binder) -> str:
        name = name_latex(node.variable)
        match node.domain:
            case Apply("subsets", (cells,)):
                return rf"{name} \subseteq {self.latex(cells, SUM)}"
            case Apply("range", (low, Apply("inf"))):
                return rf"{name} \geq {self.latex(low, SUM)}"
        return rf"{name} \in {self.latex(node.domain, SUM)}"

    def _binder(self, node: Binder) -> Typeset:
        nested = list(_nested(node))
        body, ranges = nested[-1].body, rf",{self._break}\ ".join(map(self._range, nested))
        where = self.latex(condition, IFF) if (condition := nested[-1].where) else ""
        over = f"{ranges}{self._word('with')}{where}" if where else ranges
        match node.kind, body:
            case "for", _:
                return BINDER, f"{self.latex(body, IFF)}{self._word('for all')}{over}"
            case "exists", _:
                return BINDER, rf"\exists\, {over} : {self.latex(body, IFF)}"
            case "least", _:
                return POWER, r"\min" + self._braced(f"{over} : {self.latex(body, IFF)}")
            case "min" | "max", _:
                return POWER, f"\\{node.kind}" + self._braced(f"{self.latex(body, IFF)} : {over}")
            case "sum", Number(1):
                return POWER, r"\#" + self._members(ranges, where)
            case "orbit_count", _:
                return NOT, rf"\#{self._members(ranges, where)}{self._break}\ \text{{up to symmetry}}"
            case "union", Apply("set", (member,)):
                is_filter = where and len(nested) == 1 and member == Variable(node.variable)
                return ATOM, self._members(ranges, where) if is_filter else self._members(self.latex(member), over)
        return self._big_operator(nested, over)

    def _members(self, first: str, condition: str) -> str:
        return self._braced(f"{first} : {condition}" if condition else first)

    def _big_operator(self, nested: list[Binder], over: str) -> Typeset:
        """A sum, a product, a union, a limit, or a cell that is given by its coordinates."""
        node, limits = nested[0], f"_{{{over}}}"
        if len(nested) == 1 and not node.where and isinstance(node.domain, Apply) and node.domain.name == "range":
            name, (low, high) = name_latex(node.variable), map(self.latex, node.domain.args)
            is_limit = node.kind == "limit" and high == r"\infty"
            limits = rf"_{{{name} \to \infty}}" if is_limit else f"_{{{name}={low}}}^{{{high}}}"
        sign = _BIG.get(node.kind, r"\lim" if node.kind == "limit" else r"\mathrm{cell}")
        if not self._fits(limits):
            return POWER, sign + self._fenced(f"{self.latex(nested[-1].body, IFF)} : {over}")
        if node.kind == "cell":
            return POWER, self._fenced(self.latex(node.body)) + limits
        return SUM, f"{sign}{limits} {self.latex(nested[-1].body, PRODUCT)}"


def _nested(node: Binder) -> Iterator[Binder]:
    """The binders of one kind that can share one list of ranges."""
    taken = set()
    while True:
        yield node
        taken.add(node.variable)
        inner = node.body
        is_alike = isinstance(inner, Binder) and inner.kind == node.kind and inner.variable not in taken
        if not isinstance(inner, Binder) or not is_alike or node.where or node.kind in ("least", "limit", "cell"):
            return
        node = inner


def latex(node: Node, needed: int = BINDER) -> str:
    return Typesetter().latex(node, needed)


def claim_latex(text: str, scope: dict[str, str] | None = None) -> str:
    """A statement or an expression, after its `let`s. Raises BadInput if it is neither.

    `scope` gives the sorts of variables that are free.
    """
    written = read(text, scope).written
    lets = (rf"\text{{let}}\ {latex(head)} = {latex(body, SUM)};\quad " for head, body in definitions_in(written))
    return "".join(lets) + latex(written)
