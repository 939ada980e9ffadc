"""A condition on unknown sets of cells, as linear rows over one 0/1 variable for each set and cell.

Each part that depends on a set becomes a literal, a number or a set of `Members` that has the evaluator's value,
whatever the sets are. Any other part is evaluated. So `attackers(K, 3x1, A, x) >= 1 for x in 3x1` has the rows b >= 1
and a + c >= 1. Every part is read that some sets would reach, so if there are rows, the condition always has a value.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, TypeGuard

from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.board import Cell
from chess_encodings.model.graph import MAX_CELLS
from chess_encodings.model.placement import Placement
from chess_encodings.rows.problem import Network, Objective, Problem
from chess_encodings.rows.row import FALSE, TRUE, Linear
from prover.kernel import sets
from prover.kernel.arithmetic import OPERATIONS, RELATIONS, calculate
from prover.kernel.claim import Apply, Binder, Bindings, Node, Variable
from prover.kernel.closures import WIDTH, located
from prover.kernel.evaluate import Evaluator
from prover.kernel.forms import placed
from prover.kernel.operations import board_of
from prover.kernel.printer import text
from prover.kernel.quantity import check_cells
from prover.kernel.query import Query, is_over_sets
from prover.kernel.rules.sets.numbers import Arithmetic, NotLinear, Number, negative
from prover.kernel.trees import conjuncts, free_variables

MAX_CASES = 4_000_000  # of nested ranges
_WHAT_IS = "a set can be asked for its members, size and attacks, and be combined with others"


class Ungrounded(TooLarge):
    """It names the part of the condition."""


class Members:
    """A set, as the literal that says that a cell is in it, for each cell that may be."""

    def __init__(self, literals: Mapping[Cell, int]) -> None:
        self.literal = {cell: literals[cell] for cell in sorted(literals) if literals[cell] != FALSE}
        self.possible, self.listed = frozenset(self.literal), list(self.literal.values())

    def __getitem__(self, cell: Cell) -> int:
        return self.literal.get(cell, FALSE)

    @cached_property
    def size(self) -> Linear:
        return Linear.tally(self.listed)


class Grounder:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator, self._circuit = evaluator, Arithmetic()
        self._free: dict[int, tuple[Node, list[str]]] = {}  # by identity; the entry keeps the node alive
        self._known: dict[tuple[Any, ...], Any] = {}

    def problem(self, query: Query, by_cuts: bool) -> Problem:
        """Its solutions are the query's. With `by_cuts`, a set that has to be connected becomes a network."""
        circuit, bindings, names, networks = self._circuit, dict[str, Any](), [], list[Network]()
        for binder in query.ranges:
            inside, bindings[binder.variable] = self._unknown(binder, bindings)
            names += [(binder.variable, cell) for cell in bindings[binder.variable].literal]
            circuit.require(inside)
        objective: Objective = ()
        for part in conjuncts(query.conditions):
            if _is_about_one_set(part) and (by_cuts or part.name != "connected"):
                networks += self._naming(part, bindings, self._require_placement, part, bindings)
                continue
            circuit.require(truth := self.truth(part, bindings, int(not query.is_sum)))
            if truth == FALSE:
                break
        else:
            if query.name in ("min", "max"):
                cost = self.number(query.body, bindings)
                cost = cost if query.name == "min" else negative(cost)
                objective = self._naming(query.body, bindings, circuit.extreme, 1, [(TRUE, cost)]).parts
        return circuit.problem(names, networks, objective)

    def _unknown(self, binder: Binder, bindings: Bindings) -> tuple[int, Members]:
        """A new set, and the literal that says that it is in the binder's range."""
        assert isinstance(binder.domain, Apply)
        whole = self.members(binder.domain.args[0], bindings)
        part = Members({cell: self._circuit.variable() for cell in whole.literal})
        return self._within(part, whole), part

    def _within(self, part: Members, whole: Members) -> int:
        return self._circuit.all_of([self._circuit.any_of([-x, whole[cell]]) for cell, x in part.literal.items()])

    def _require_placement(self, node: Apply, bindings: Bindings) -> list[Network]:
        """Where the set is one of the unknowns, and the form has to hold, no gate is needed."""
        circuit, (pieces, on) = self._circuit, self._placed(node, bindings)
        if node.name == "connected":
            circuit.require_any(on)
            return [tuple((on[i], tuple(sorted(on[j] for j in near))) for i, near in enumerate(pieces.adjacent))]
        if node.name == "dominates":
            for dominators in self._dominators(node, bindings):
                circuit.require_any(dominators)
        else:
            for variable, cell in zip(on, pieces.members, strict=True):
                circuit.forbid(variable, [on[place] for place in pieces.attackers(cell)])
        return []

    def _dominators(self, node: Apply, bindings: Bindings) -> Iterator[list[int]]:
        (pieces, on), members = self._placed(node, bindings), self.members(node.args[2], bindings).literal
        for cell in _few(sets.AllCells(self._value(node.args[1], bindings))):
            yield [on[place] for place in pieces.attackers(cell)] + ([members[cell]] if cell in members else [])

    def _variables(self, node: Node) -> list[str]:
        if id(node) not in self._free:
            self._free[id(node)] = node, sorted(free_variables(node))
        return self._free[id(node)][1]

    def _is_open(self, node: Node, bindings: Bindings) -> bool:
        return any(isinstance(bindings[name], Members) for name in self._variables(node))

    def _value(self, node: Node, bindings: Bindings) -> Any:
        if self._is_open(node, bindings):
            raise NotLinear(f"{text(node)[:60]} depends on an unknown set")
        if self._variables(node):
            return self._evaluator.exact(node, bindings)
        if (id(node),) not in self._known:
            self._known[(id(node),)] = self._evaluator.exact(node, {})
        return self._known[(id(node),)]

    def _naming(self, node: Node, bindings: Bindings, ground: Callable[..., Any], *args: Any) -> Any:
        try:
            return ground(*args)
        except BadInput as error:
            raise located(error, node, bindings) from None
        except Ungrounded:
            raise
        except TooLarge as error:
            fault = "is not linear in the sets" if isinstance(error, NotLinear) else "is too large to ground"
            raise Ungrounded(f"{text(node)[:120]} {fault}: {error}") from None

    def _cases(self, node: Binder, bindings: Bindings, sign: int) -> Iterator[tuple[int, Bindings]]:
        """Each case that may count, with the literal that says that it does. `sign` is as for `truth`."""
        if isinstance(node.domain, Apply) and node.domain.name == "subsets":
            if sign <= 0 or not is_over_sets(node):
                raise NotLinear("only an inner 'exists' that has to hold, or a 'for' that has to fail, can be grounded")
            inside, part = self._unknown(node, bindings)
            count, guards = 1, [(part, inside)]
        elif self._is_open(node.domain, bindings):
            members = self.members(node.domain, bindings)
            count, guards = len(members.listed), members.literal.items()  # type: ignore[assignment]
        else:
            domain = self._value(node.domain, bindings)
            count, guards = sets.size(domain), ((member, TRUE) for member in sets.members(domain))  # type: ignore[assignment]
        if (width := bindings.get(WIDTH, 1) * count) > MAX_CASES:
            raise TooLarge(f"with the ranges round it, it has more than {MAX_CASES:,} cases")
        for member, guard in guards:
            self._circuit.spend(1)
            case = {**bindings, node.variable: member, WIDTH: width}
            guard = self._circuit.all_of([guard, self.truth(node.where, case, sign)]) if node.where else guard
            if guard != FALSE:
                yield guard, case

    def _any(self, literals: Iterable[int]) -> int:
        """Like the evaluator, it reads no further once the matter is settled."""
        listed = []
        for part in literals:
            if part == TRUE:
                return TRUE
            listed.append(part)
        return self._circuit.any_of(listed)

    def truth(self, node: Node, bindings: Bindings, sign: int = 0) -> int:
        """With a `sign` of 1 the literal may be false though the part is true, but not for all new choices of sets.

        That is enough where more truth never hurts the whole condition. With -1 it is the reverse, and with 0 exact.
        """
        if not self._is_open(node, bindings):
            return TRUE if self._value(node, bindings) else FALSE
        return int(self._naming(node, bindings, self._truth, node, bindings, sign))

    def _truth(self, node: Node, bindings: Bindings, sign: int) -> int:
        circuit = self._circuit
        match node:
            case Binder(kind, _, _, _, body):
                flip = 1 if kind == "exists" else -1
                cases = self._cases(node, bindings, flip * sign)
                return flip * self._any(circuit.all_of([g, flip * self.truth(body, case, sign)]) for g, case in cases)
            case Apply("and" | "or" as name, parts):
                flip = 1 if name == "or" else -1
                return flip * self._any(flip * self.truth(part, bindings, sign) for part in parts)
            case Apply("not", (part,)):
                return -self.truth(part, bindings, -sign)
            case Apply("implies", (left, right)):
                return self._any(s * self.truth(part, bindings, s * sign) for s, part in ((-1, left), (1, right)))
            case Apply("iff", (left, right)):
                first, second = self.truth(left, bindings), self.truth(right, bindings)
                return circuit.choose(first, second, -second)
            case Apply("if"):
                branches = self._branches(node, bindings)
                return circuit.any_of([circuit.all_of([g, self.truth(part, bindings, sign)]) for g, part in branches])
            case Apply("in", (member, values)) if self._is_open(values, bindings):
                return self.members(values, bindings)[self._value(member, bindings)]
            case Apply("in", (member, values)):
                number, given = self.number(member, bindings), self._value(values, bindings)
                count = circuit.function(lambda value: int(value in given), circuit.finite(number))
                return circuit.at_most(Linear(1), count)
            case Apply("subset", (part, whole)):
                return self._within(self.members(part, bindings), self.members(whole, bindings))
            case Apply("=" | "!=" as name, sides) if any(self._is_set(side, bindings) for side in sides):
                a, b = (self.members(side, bindings) for side in sides)
                return (1 if name == "=" else -1) * circuit.all_of([self._within(a, b), self._within(b, a)])
            case Apply(name, (left, right)) if name in RELATIONS:
                return circuit.compare(name, self.number(left, bindings), self.number(right, bindings))
            case Apply("independent" | "dominates" | "connected"):
                return self._of_placement(node, bindings)
        raise NotLinear(_WHAT_IS)

    def _branches(self, node: Apply, bindings: Bindings) -> list[tuple[int, Node]]:
        test = self.truth(node.args[0], bindings)
        return [(guard, part) for guard, part in zip((test, -test), node.args[1:], strict=True) if guard != FALSE]

    def _placed(self, node: Apply, bindings: Bindings, cell: Cell = ()) -> tuple[Placement, list[int]]:
        piece, frame = (self._value(part, bindings) for part in node.args[:2])
        members, board = self.members(node.args[2], bindings), board_of(frame, cell)
        check_cells(piece, board, (cell,) if cell else ())
        return placed(piece, board, members.possible), members.listed

    def _of_placement(self, node: Apply, bindings: Bindings) -> int:
        circuit, (pieces, on) = self._circuit, self._placed(node, bindings)
        if node.name == "dominates":
            return circuit.all_of(map(circuit.any_of, self._dominators(node, bindings)))
        if node.name == "independent":
            attacked = (circuit.any_of([on[place] for place in pieces.attackers(cell)]) for cell in pieces.members)
            return -circuit.any_of(map(circuit.all_of, zip(on, attacked, strict=True)))
        circuit.spend(len(on) * sum(len(near) or 1 for near in pieces.adjacent))
        reached, earlier = [], FALSE  # a search from the first member, one round for each further member
        for x in on:
            reached.append(circuit.all_of([x, -earlier]))
            earlier = circuit.any_of([x, earlier])
        for _ in on[1:]:
            near = (circuit.any_of([reached[i], *(reached[j] for j in js)]) for i, js in enumerate(pieces.adjacent))
            reached = [circuit.all_of(pair) for pair in zip(on, near, strict=True)]
        return circuit.all_of([earlier, *(circuit.any_of([-x, r]) for x, r in zip(on, reached, strict=True))])

    def number(self, node: Node, bindings: Bindings) -> Number:
        result: Number = self._naming(node, bindings, self._number, node, bindings)
        return result

    def _finite(self, node: Node, bindings: Bindings) -> Linear:
        result: Linear = self._naming(node, bindings, self._circuit.finite, self.number(node, bindings))
        return result

    def _number(self, node: Node, bindings: Bindings) -> Number:
        circuit = self._circuit
        if not self._is_open(node, bindings):
            if isinstance(value := self._value(node, bindings), tuple | frozenset | sets.Range | sets.AllCells):
                raise NotLinear("only numbers and sets of cells can be compared with what depends on a set")
            return Linear(value)
        match node:
            case Apply("size", (part,)):
                return self.members(part, bindings).size
            case Apply("attackers", (*_, place)):
                pieces, on = self._placed(node, bindings, cell := self._value(place, bindings))
                return Linear.tally(map(on.__getitem__, pieces.attackers(cell)))
            case Apply("+", parts):
                return Linear.total(self._finite(part, bindings) for part in parts)
            case Apply("neg", (part,)):
                return negative(self.number(part, bindings))
            case Apply("*", parts):
                total = Linear(1)
                for part in parts:
                    total = circuit.product(total, self._finite(part, bindings))
                return total
            case Apply("/", (above, below)) if not self._is_open(below, bindings):
                return self._finite(above, bindings).times(OPERATIONS["/"](1, self._value(below, bindings)))
            case Apply("min" | "max" as name, parts):
                numbers = [(TRUE, circuit.held(self.number(part, bindings))) for part in parts]
                return circuit.extreme(1 if name == "max" else -1, numbers)
            case Binder("min" | "max" as kind, _, _, _, body):
                cases = [(guard, circuit.held(self.number(body, c))) for guard, c in self._cases(node, bindings, 0)]
                return circuit.extreme(1 if kind == "max" else -1, cases)
            case Binder("sum", _, _, _, body):
                terms = ((guard, self._finite(body, case)) for guard, case in self._cases(node, bindings, 0))
                return Linear.total(circuit.product(Linear.tally([guard]), term) for guard, term in terms)
            case Apply("if"):
                terms = ((guard, self._finite(part, bindings)) for guard, part in self._branches(node, bindings))
                return Linear.total(circuit.product(Linear.tally([guard]), term) for guard, term in terms)
            case Apply(name, parts) if name in OPERATIONS:
                at = next(at for at, part in enumerate(parts) if self._is_open(part, bindings))
                others = [self._value(part, bindings) for part in (*parts[:at], *parts[at + 1 :])]

                def operation(value: Any) -> Any:
                    return calculate(name, [*others[:at], value, *others[at:]])

                return circuit.function(operation, self._finite(parts[at], bindings))
        raise NotLinear(_WHAT_IS)

    def _is_set(self, node: Node, bindings: Bindings) -> bool:
        """Of a side of an equation. A set that this misses is read as a number, and so refused."""
        match node:
            case Apply("if", (_, *branches)):
                return any(self._is_set(branch, bindings) for branch in branches)
            case Variable(name):
                return isinstance(bindings[name], Members)
        return (node.kind if isinstance(node, Binder) else getattr(node, "name", "")) in ("union", "intersect", "minus")

    def members(self, node: Node, bindings: Bindings) -> Members:
        key = (id(node), "members", *(bindings[name] for name in self._variables(node)))
        if key not in self._known:
            self._known[key] = self._naming(node, bindings, self._members, node, bindings)
        result: Members = self._known[key]
        return result

    def _members(self, node: Node, bindings: Bindings) -> Members:
        circuit, found = self._circuit, dict[Cell, list[int]]()
        match node:
            case _ if not self._is_open(node, bindings):
                given = Members(dict.fromkeys(_few(self._value(node, bindings)), TRUE))
                circuit.spend(sum(1 + len(cell) // 8 for cell in given.literal))  # it is kept, for each case
                return given
            case Variable(name):
                members: Members = bindings[name]
                return members
            case Apply("intersect" | "minus" as name, sides):
                (a, b), sign = (self.members(side, bindings) for side in sides), 1 if name == "intersect" else -1
                cells = a.possible & b.possible if sign > 0 else a.possible
                circuit.spend(len(cells))
                return Members({cell: circuit.all_of([a[cell], sign * b[cell]]) for cell in sorted(cells)})
            case Apply("union", sides):
                parts = [(TRUE, self.members(side, bindings)) for side in sides]
            case Apply("if"):
                parts = [(guard, self.members(part, bindings)) for guard, part in self._branches(node, bindings)]
            case Binder("union", _, _, _, body):
                parts = [(guard, self.members(body, case)) for guard, case in self._cases(node, bindings, 0)]
            case _:
                raise NotLinear(_WHAT_IS)
        for guard, part in parts:
            circuit.spend(len(part.listed))
            for cell, x in part.literal.items():
                found.setdefault(cell, []).append(circuit.all_of([guard, x]))
        return Members({cell: circuit.any_of(literals) for cell, literals in found.items()})


def _is_about_one_set(node: Node) -> TypeGuard[Apply]:
    is_form = isinstance(node, Apply) and node.name in ("independent", "dominates", "connected")
    return is_form and isinstance(node.args[2], Variable)  # type: ignore[union-attr]


def _few(values: sets.Set) -> Iterator[Any]:
    if (count := sets.size(values)) > MAX_CELLS:
        shown = f"{count:,}" if count < 10**18 else "over 10^18"
        raise TooLarge(f"it has {shown} cells, and the limit is {MAX_CELLS:,}")
    if isinstance(values, sets.AllCells):
        sets.check_size(0, count * len(values.board))
    return sets.members(values)
