"""The variables that a part of a claim may use, and the questions that its quantities ask."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput
from chess_encodings.model.board import Board
from chess_encodings.model.pieces import PAWN_AXIS, Piece
from prover.kernel import sets
from prover.kernel.claim import QUANTITIES, Apply, Binder, Node, Number, Variable, substitute, walk
from prover.kernel.evaluate import instance
from prover.kernel.limits import MAX_NODES
from prover.kernel.quantities import KINDS
from prover.kernel.quantity import Quantity
from prover.kernel.trees import free_variables, mentions_pieces, plain_value, replaced
from prover.language import parse
from prover.search.lemmas.enclosure import Open
from prover.search.lemmas.question import Axes, Gaps, Question
from prover.search.lemmas.region import Region, Span
from prover.search.lemmas.terms import INFINITY, ONE, ZERO, folded, formula, is_finite_number, whole_constant

MAX_UNROLLED = 64
MAX_LISTED_AXES = 64
_GAP_SPELLINGS = {
    "widest": ["max(abs(x[i] - y[i]) for i in 1..k)"],
    "total": ["sum(abs(x[i] - y[i]) for i in 1..k)"],
    "moving": ["count(x[i] != y[i] for i in 1..k)", "sum(if x[i] = y[i] then 0 else 1 for i in 1..k)"],
    "odd": ["count((x[i] - y[i]) mod 2 = 1 for i in 1..k)", "sum((x[i] - y[i]) mod 2 for i in 1..k)"],
}


@dataclass(frozen=True)
class Scope:
    """Numbers are the region's variables. A cell of a cube of variable dimension is known only by its name."""

    region: Region = Region()  # noqa: RUF009 (it is frozen)
    cells: tuple[tuple[str, Node, Node], ...] = ()  # with the cube's side and dimension

    def assuming(self, condition: Node) -> "Scope":
        if not self.is_arithmetic(condition) or not self.region.is_defined(condition):
            raise Open
        return replace(self, region=self.region.assuming(condition))

    def is_arithmetic(self, node: Node) -> bool:
        """Whether it has no piece, no cell that is only a name, and no `inf` but as the end of a range."""
        ends = sum(isinstance(p, Apply) and p.name == "range" and p.args[1] == INFINITY for p in walk(node))
        odd = sum(part in (INFINITY, Apply("undefined")) for part in walk(node) if isinstance(part, Apply))
        return odd == ends and not mentions_pieces(node) and all(map(self.region.span_of, free_variables(node)))

    def entering(self, binder: Binder) -> list[tuple["Scope", Node]]:
        """The cases of a `for` or an `exists`, each with what has to be decided there."""
        name, body = binder.variable, instance(binder)
        if (
            self.region.span_of(name)
            or self.region.span_of(f"{name}[1]")
            or any(name == cell[0] for cell in self.cells)
        ):
            raise Open
        match binder.domain:
            case Apply("range", (low, high)):
                self.require_whole(low)
                self.require_whole(low if high == INFINITY else high)
                return [(replace(self, region=self.region.with_span(Span(name, low, high))), body)]
            case Apply("C", (board,)):
                return [self._over_cells(name, self._axes(board, []), body)]
        members = plain_value(binder.domain)
        if not isinstance(members, frozenset) or len(members) > MAX_UNROLLED:
            raise Open
        return [(self, substitute(body, {name: member})) for member in sorted(members)]

    def _over_cells(self, name: str, board: tuple[Axes, ...], body: Node) -> tuple["Scope", Node]:
        region = self.region
        if _listed(board[0].count) is not None:
            sides = [axes.side for axes in board for _ in range(_listed(axes.count) or 0)]
            spans = [Span(f"{name}[{i}]", ZERO, formula("n - 1", n=side)) for i, side in enumerate(sides, 1)]
            cell = Apply("cell", tuple(Variable(span.variable) for span in spans))
            scope = replace(self, region=replace(region, spans=(*region.spans, *spans)))
            return scope, _unpacked(replaced(body, {Variable(name): cell}))
        n, k = board[0].side, board[0].count
        for other in [cell[0] for cell in self.cells if cell[1:] == (n, k)]:
            gaps = _gaps_between(other, name)
            for measure, most in [("widest", "n - 1"), ("total", "k(n - 1)"), ("moving", "k"), ("odd", "k")]:
                region = region.with_span(Span(getattr(gaps, measure).name, ZERO, formula(most, n=n, k=k)))
            region = region.assuming(formula("o <= m <= t and w <= t", **{key[0]: x for key, x in vars(gaps).items()}))
            body = replaced(body, _spelled_gaps(other, name, k, body))
        return Scope(region, (*self.cells, (name, n, k))), body

    def require_whole(self, term: Node, least: int | None = None) -> Node:
        if not (self.is_arithmetic(term) and is_finite_number(term) and self.region.is_whole(term)):
            raise Open
        if least is not None and not self.region.shows("x >= m", x=folded(term), m=least):
            raise Open
        return folded(term)

    def question(self, node: Apply) -> Question:
        """Raises Open unless the quantity is well formed all over the region."""
        piece = plain_value(node.args[0]) if node.name != "catches" else None
        if not isinstance(piece, Piece):
            raise Open
        sorts = QUANTITIES[node.name].split()[2:-1]
        cells = [argument for argument, sort in zip(node.args[2:], sorts, strict=True) if sort == "cell"]
        for number in node.args[2 + len(cells) :]:
            self.require_whole(number, 0)
        axes = self._axes(node.args[1], cells)
        names = [cell.name for cell in cells if isinstance(cell, Variable)]
        gaps = _gaps_between(*names) if len(names) == 2 else None
        question = Question(node.name, piece, axes, node.args[2:], gaps)
        self._require_meaning(question, len(cells))
        return question

    def _require_meaning(self, question: Question, cells: int) -> None:
        """The kernel's own checks, on a stand-in for each kind of board that the region has."""
        k = whole_constant(question.dimension)
        dimensions = [min(k, 3)] if k else [2, 3] if self.region.shows("k >= 2", k=question.dimension) else [1, 2, 3]
        for dimension in dimensions:
            board = (2,) * (dimension - 1) + (2 if question.side is not None else 3,)
            numbers = (0,) * (len(question.rest) - cells)
            try:
                Quantity(KINDS[question.name], question.piece, Board(board), ((0,) * dimension,) * cells, numbers)
            except BadInput:
                raise Open from None

    def _axes(self, frame: Node, cells: list[Node]) -> tuple[Axes, ...]:
        """The board and the cells, axis by axis if any of them is listed so."""
        assert isinstance(frame, Apply)
        shapes = [self._shape(cell) for cell in cells]
        if frame.name == "box":
            count: Node = Number(len(frame.args))
        else:
            count = self.require_whole(frame.args[1], 1) if frame.name == "cube" else shapes[0][0]
        if any(length != count for length, _ in shapes):
            raise Open
        sides = [self.require_whole(side, 1) for side in (frame.args if frame.name == "box" else frame.args[:1])]
        named = [cell.name for cell in cells if isinstance(cell, Variable)]
        if any(len(sides) > 1 or (name, sides[0], count) not in self.cells for name in named):
            raise Open
        columns = [sides, *(coordinates for _, coordinates in shapes if coordinates)]
        rows = max(map(len, columns))
        axes = []
        for side, *coordinates in zip(*(column * (rows // len(column)) for column in columns), strict=True):
            if not all(self.region.shows("x < n", x=x, n=side) for x in coordinates):
                raise Open
            axes.append(Axes(count if rows == 1 else ONE, side, () if named else tuple(coordinates)))
        return tuple(axes)

    def _shape(self, cell: Node) -> tuple[Node, list[Node]]:
        """A cell's length, and its coordinates: all of them, one for all, or none."""
        match cell:
            case Apply("cell", coordinates):
                return Number(len(coordinates)), [self.require_whole(x, 0) for x in coordinates]
            case Apply("diag", (x, length)):
                return self.require_whole(length, 1), [self.require_whole(x, 0)]
            case Variable(name):
                for known, _, length in self.cells:
                    if known == name:
                        return length, []
        raise Open


def promotion_race(question: Question) -> Node:
    """For `intercepts`: that the chaser gets to the promotion cell in time."""
    rows = [axes for axes in question.axes for _ in range(_listed(axes.count) or 0)]
    if not rows or not question.is_placed:
        raise Open
    last = formula("n - 1", n=rows[PAWN_AXIS].side)
    goal = [last if axis == PAWN_AXIS else axes.coordinates[1] for axis, axes in enumerate(rows)]
    distance = Apply("distance", (*question.node().args[:3], Apply("cell", tuple(goal))))
    return Apply("<=", (distance, formula("m - y", m=last, y=rows[PAWN_AXIS].coordinates[1])))


def _listed(count: Node) -> int | None:
    number = whole_constant(count)
    return number if number is not None and number <= MAX_LISTED_AXES else None


def _gaps_between(x: str, y: str) -> Gaps:
    return Gaps(*(ZERO if x == y else Variable(f"{measure}({min(x, y)}, {max(x, y)})") for measure in _GAP_SPELLINGS))


@cache
def _spelling(text: str) -> Binder:
    node = parse(text, {"x": "cell", "y": "cell", "k": "number"})
    assert isinstance(node, Binder)
    return node


def _spelled_gaps(x: str, y: str, dimension: Node, body: Node) -> dict[Node, Node]:
    """The subtrees that spell out a measure of the gaps between two cells, each with the measure's variable."""
    found: dict[Node, Node] = {
        Apply(relation, (Variable(a), Variable(b))): Apply(relation, (_gaps_between(x, y).widest, ZERO))
        for relation in ("=", "!=")
        for a, b in ((x, y), (y, x))
    }
    for part in walk(body):
        if isinstance(part, Binder) and part.variable not in (x, y) and part.domain == Apply("range", (ONE, dimension)):
            for measure, spellings in _GAP_SPELLINGS.items():
                for model, pair in ((_spelling(text), pair) for text in spellings for pair in ((x, y), (y, x))):
                    names: dict[Node, Node] = {
                        Variable(a): Variable(b) for a, b in zip("xyi", (*pair, part.variable), strict=True)
                    }
                    where = model.where and replaced(model.where, names)
                    if (part.kind, part.where, part.body) == (model.kind, where, replaced(model.body, names)):
                        found[part] = getattr(_gaps_between(x, y), measure)
    return found


def _unpacked(node: Node) -> Node:
    """With the coordinates taken out of cells that are written out, in sums and the like too."""
    if isinstance(node, Binder):
        return _unrolled(node) or replace(node, where=node.where and _unpacked(node.where), body=_unpacked(node.body))
    if not isinstance(node, Apply):
        return node
    args = tuple(map(_unpacked, node.args))
    match node.name, args:
        case "coordinate", (Apply("cell", coordinates), axis) if all(map(_is_atom, coordinates)):
            if 1 <= (place := whole_constant(axis) or 0) <= len(coordinates):
                return coordinates[place - 1]
        case "=" | "!=", (Apply("cell", xs), Apply("cell", ys)) if len(xs) == len(ys) and all(map(_is_atom, xs + ys)):
            parts = tuple(Apply(node.name, pair) for pair in zip(xs, ys, strict=True))
            return parts[0] if len(parts) == 1 else Apply("and" if node.name == "=" else "or", parts)
    return Apply(node.name, args)


def _is_atom(node: Node) -> bool:
    """Such a coordinate has a value, and so may be left out."""
    return isinstance(node, Number | Variable)


def _unrolled(node: Binder) -> Node | None:
    domain: Any = plain_value(node.domain)
    name = {"sum": "+", "max": "max", "min": "min", "for": "and", "exists": "or"}.get(node.kind)
    if name is None or not isinstance(domain, sets.Range) or not 0 < sets.size(domain) <= MAX_LISTED_AXES:
        return None
    body = instance(node) if name in ("and", "or") else node.body
    if node.where is not None and name not in ("and", "or"):
        if name != "+":
            return None
        body = Apply("if", (node.where, body, ZERO))
    parts, symbols = [], 0
    for member in sets.members(domain):
        tick()
        parts.append(_unpacked(substitute(body, {node.variable: member})))
        if (symbols := symbols + sum(1 for _ in walk(parts[-1]))) > MAX_NODES:  # nested ranges multiply
            raise Open
    return parts[0] if len(parts) == 1 else Apply(name, tuple(parts))
