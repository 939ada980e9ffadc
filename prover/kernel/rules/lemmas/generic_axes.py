"""Statements about the coordinates of named cells, in any dimension, as statements about a few numbers.

A `for`, `exists`, `min` or `max` over the axes equals its body at some one axis: a counterexample if there is one, an
example, or an extreme. That axis and the cells' coordinates on it become variables. What sets it apart is a fact about
every axis, which is assumed of the few axes that have variables. A sum over the axes becomes a variable too.

So `min(x[i] for i in 1..k) <= x[2]` becomes `k >= 2 and a <= b`, with the fact `k >= 2 implies a <= b`.
Any cells give the variables values at which all facts hold and each part has its old value. So if the new statement
follows from the facts at all values, the old one holds of all cells.
"""

from collections.abc import Iterable, Iterator, Set
from itertools import combinations

from chess_encodings.clock import tick
from prover.kernel.arithmetic import RELATIONS
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, walk
from prover.kernel.quantities import DISTANCE
from prover.kernel.rules.lemmas.gaps import AXIS, MEASURES, along, named_gap
from prover.kernel.rules.lemmas.unpacking import unrolled
from prover.kernel.rules.question import coordinate, is_plainly_whole
from prover.kernel.rules.terms import INFINITY, ZERO, Term, add, both, folded, mul, op, sub, tree
from prover.kernel.step import Rejected, require
from prover.kernel.trees import free_variables, replaced

MAX_AXES = 32  # that get variables in one statement
_LOGIC = {*RELATIONS, "and", "or", "not", "implies", "iff", "if", "in", "set", "range"}
_TOTAL = {*_LOGIC, "+", "*", "neg", "abs", "min", "max", "coordinate"}


def always_ordered(x: str, y: str) -> Node:
    """What is assumed of the measures of any two cells."""
    widest, total, moving, odd = (named_gap(measure, x, y) for measure in MEASURES)
    return both(op("<=", odd, moving), op("<=", moving, total), op("<=", widest, total))


class GenericAxes:
    """`numbers` are the scope's whole variables, and `cells` its named cells, each with its side and its dimension."""

    def __init__(self, numbers: set[str], cells: Iterable[tuple[str, Term, Term]]) -> None:
        self._numbers, self._cells = numbers, {name: (n, k) for name, n, k in cells}
        self.spans: list[tuple[str, Term, Term]] = []  # the new variables
        self._axes: dict[tuple[Node, Term], dict[Node, Node]] = {}  # by index and dimension: what stands for AXIS there
        self._of_every_axis: list[tuple[Term, Node]] = []
        self._values: dict[tuple[str, Term, Node], Node] = {}
        self._facts: list[Node] = []

    def statement(self, conclusion: Node, assumptions: Iterable[Node]) -> tuple[Node, list[Node]]:
        """The new conclusion, and all that may be assumed. The conclusion also says that the axes it names exist."""
        goal = self._translated(conclusion)
        goal = both(*(_is_axis(*axis) for axis in self._axes if not self._is_generic(axis[0])), goal)
        assumed, mentioned = [], free_variables(conclusion)
        ordered = [always_ordered(x, y) for x, y in combinations(self._cells, 2)]
        for each in assumptions:
            assumed.append(self._translated(each))
            mentioned |= free_variables(each) if each not in ordered else set()
        for x, y in combinations(self._cells, 2):
            if self._cells[x] == self._cells[y]:
                self._define_measures(x, y, mentioned)
        return goal, [*self._facts, *self._instances(), *assumed]

    def _define_measures(self, x: str, y: str, mentioned: Set[str]) -> None:
        """A gap has the parity of the sum of its ends, and if only one is not 0 then it is the total.

        A fact that bears on nothing is left out, as it would only slow arithmetic down.
        """
        (n, k), ends = self._cells[x], [coordinate(Variable(name), AXIS) for name in (x, y)]
        widest, total, moving, odd = gaps = [named_gap(measure, x, y) for measure in MEASURES]
        for measure, name in zip(MEASURES, gaps, strict=True):
            if free_variables(name) <= mentioned:
                value = self._value("max" if name == widest else "sum", k, tree(along(DISTANCE, measure, n, *ends)))
                self._facts.append(op("=", name, value))
        alike = [odd] if free_variables(odd) <= mentioned else []
        if any(("sum", k, end) in self._values for end in ends):
            alike.append(self._value("sum", k, op("+", *ends)))
        self._facts += [op("=", op("mod", add(total, same), 2), 0) for same in alike]
        self._facts.append(op("or", op(">", moving, 1), op("=", total, widest)))

    def _instances(self) -> Iterator[Node]:
        for (index, k), there in self._axes.items():
            for fact in (replaced(fact, there) for dimension, fact in self._of_every_axis if dimension == k):
                tick()
                yield fact if self._is_generic(index) else op("implies", _is_axis(index, k), fact)

    def _translated(self, node: Node, index: tuple[Node, Term] | None = None) -> Node:
        """`index` is the variable of the binder over the axes that the node is in, and the dimension."""
        match node:
            case Variable(name):
                require(name not in self._cells, "a cell is used as a whole")
                return AXIS if index and node == index[0] else node
            case Apply("coordinate", (Variable(name) as cell, axis)) if name in self._cells:
                if (axis, k := self._cells[name][1]) == index:
                    return coordinate(cell, AXIS)
                require(is_plainly_whole(axis) and free_variables(axis) <= self._numbers, "an axis is not fixed")
                return self._at(axis, k)[coordinate(cell, AXIS)]
            case Apply("=" | "!=" as relation, (left, right)) if {left, right} & set(map(Variable, self._cells)):
                require((k := self._length(left)) == self._length(right), "the cells' dimensions may differ")
                differ = op("!=", coordinate(left, AXIS), coordinate(right, AXIS))
                some = self._translated(Binder("exists", AXIS.name, op("range", 1, k), None, differ))
                return some if relation == "!=" else op("not", some)
            case Apply(name, parts):
                return Apply(name, tuple(self._translated(part, index) for part in parts))
            case Binder(kind, variable, domain, where, body) if free_variables(node) & set(self._cells):
                known = {*self._numbers, *self._cells}
                require(free_variables(node) <= known - {variable} and variable not in known, "binders are entangled")
                for k in (k for _, k in self._cells.values() if domain == op("range", 1, k)):
                    require(where is None or kind in ("for", "exists", "sum"), "the range may be empty")
                    if where is not None:
                        body = Apply("if", (where, body, ZERO)) if kind == "sum" else node.instance
                    return self._value(kind, k, self._translated(body, (Variable(variable), k)))
                if (written := unrolled(node, self._numbers)) is None:
                    raise Rejected("a range is neither short nor over all axes")
                return self._translated(written, index)
        return node

    def _length(self, cell: Node) -> Node:
        match cell:
            case Variable(name) if name in self._cells:
                return tree(self._cells[name][1])
            case Apply("diag", (x, k)) | Binder("cell", _, Apply("range", (Number(1), k)), None, x):
                require(free_variables(cell) <= {*self._numbers, *self._cells} and _is_total(x), "a cell is no formula")
                return k
        raise Rejected("a cell is no formula")

    def _value(self, kind: str, k: Term, body: Node) -> Node:
        """Of a binder over the axes. In its body, AXIS stands for the variable."""
        require(_is_total(body), "a term on an axis may have no value, or may not be whole")
        if (key := (kind, k, body := folded(body))) not in self._values:
            self._values[key] = self._sum(k, body) if kind == "sum" else self._extreme(kind, k, body)
        return self._values[key]

    def _extreme(self, kind: str, k: Term, body: Node) -> Node:
        require(kind in ("for", "exists", "min", "max"), "there is no rule for this binder")
        value = replaced(body, self._at(self._fresh("axis", 1, k), k))
        ordered = (value, body) if kind in ("for", "min") else (body, value)
        self._of_every_axis.append((k, op("<=" if kind in ("min", "max") else "implies", *ordered)))
        return value

    def _sum(self, k: Term, body: Node) -> Node:
        """Sums are linear. One whose terms are not negative is at least each term, and a count is at most k."""
        match body:
            case _ if AXIS not in walk(body):
                return tree(mul(k, body))
            case Apply("+" | "neg" as name, parts):
                return op(name, *(self._value("sum", k, part) for part in parts))
        require(_is_natural(body), "a term of a sum may be negative")
        is_count = isinstance(body, Apply) and body.name == "if" and set(body.args[1:]) <= {ZERO, Number(1)}
        total = self._fresh("sum", 0, k if is_count else INFINITY)
        self._of_every_axis.append((k, op("<=", body, total)))
        return total

    def _at(self, index: Node, k: Term) -> dict[Node, Node]:
        """The variables for the coordinates on this axis. If there is no such axis, any values will do."""
        if (index, k) not in self._axes:
            require(len(self._axes) < MAX_AXES, "too many axes are singled out")
            cells = ((name, n) for name, (n, dimension) in self._cells.items() if dimension == k)
            entries = {coordinate(Variable(name), AXIS): self._fresh(name, 0, sub(n, 1)) for name, n in cells}
            self._axes[index, k] = {AXIS: index, **entries}
        return self._axes[index, k]

    def _fresh(self, stem: str, low: Term, high: Term) -> Variable:
        self.spans.append((name := f"{stem} {len(self.spans) + 1}", low, high))
        return Variable(name)

    def _is_generic(self, index: Node) -> bool:
        return not free_variables(index) <= self._numbers


def _is_axis(index: Node, k: Term) -> Node:
    return both(op("<=", 1, index), op("<=", index, k))


def _is_total(node: Node) -> bool:
    """Whether each part has a value, which is whole or a truth, at all whole values of the variables."""
    match node:
        case Apply("mod", (above, Number(below))) | Apply("floor" | "ceil", (Apply("/", (above, Number(below))),)):
            return below > 0 and _is_total(above)
        case Apply(name, parts):
            return name in _TOTAL and all(map(_is_total, parts))
    return not isinstance(node, Binder)


def _is_natural(term: Node) -> bool:
    """Whether a total term is plainly not negative."""
    match term:
        case Apply("+" | "*" | "min", parts) | Apply("if", (_, *parts)):
            return all(map(_is_natural, parts))
        case Apply("max", parts):
            return any(map(_is_natural, parts))
    return isinstance(term, Number) or (isinstance(term, Apply) and term.name in ("abs", "mod", "coordinate"))
