"""The variables and assumptions under which a part of a claim is proved."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from prover.kernel.arithmetic import INF
from prover.kernel.claim import Apply, Binder, Node, literal, sort_of
from prover.kernel.rules.lemmas.generic_axes import GenericAxes
from prover.kernel.rules.question import Question, Reader, is_plainly_whole
from prover.kernel.rules.terms import Term, op
from prover.kernel.step import require
from prover.kernel.trees import free_variables, mentions_pieces, plain_value


class Span(NamedTuple):
    """A variable over the whole numbers between two ends, which may depend on earlier variables."""

    variable: str
    low: Term
    high: Term

    def over(self, body: Node, kind: str = "for") -> Binder:
        return Binder(kind, self.variable, op("range", self.low, self.high), None, body)


@dataclass(frozen=True)
class Scope(Reader):
    """A set of values for some variables. `oracle` raises Rejected unless an arithmetic statement holds all over it."""

    oracle: Callable[["Scope", Node], None] = field(compare=False)
    spans: tuple[Span, ...] = ()
    assumptions: tuple[Node, ...] = ()
    cells: tuple[tuple[str, Term, Term], ...] = ()
    values: tuple[tuple[Question, Node], ...] = ()  # quantities that are supposed to equal a variable, or inf

    def with_spans(self, spans: Iterable[Span]) -> "Scope":
        return replace(self, spans=(*self.spans, *spans))

    def assuming(self, condition: Node) -> "Scope":
        self.need(Apply("iff", (condition, condition)))  # that it has a value
        return replace(self, assumptions=(*self.assumptions, condition))

    def claim(self, statement: Node) -> Node:
        """A claim about numbers that gives the statement at every point. A variable that it lacks is left out."""
        spans, assumptions = self.spans, list(self.assumptions)
        if any(map(self.names_cells, (statement, *assumptions))):
            generic = GenericAxes({span.variable for span in spans}, self.cells)
            statement, assumptions = generic.statement(statement, assumptions)
            spans += tuple(Span(*span) for span in generic.spans)
        for condition in reversed(assumptions):
            statement = Apply("implies", (condition, statement))
        for span in reversed(spans):
            if span.variable in free_variables(statement):
                statement = span.over(statement)
        return statement

    @property
    def sorts(self) -> dict[str, str]:
        return {span.variable: "number" for span in self.spans} | {cell[0]: "cell" for cell in self.cells}

    def names_cells(self, node: Node) -> bool:
        return bool(self.cells) and not free_variables(node).isdisjoint(cell[0] for cell in self.cells)

    def is_arithmetic(self, node: Node) -> bool:
        return not mentions_pieces(node) and free_variables(node) <= self.sorts.keys()

    def _require_sort(self, node: Node, sort: str) -> None:
        require(self.is_arithmetic(node), "a part is not arithmetic")
        require(sort_of(node, self.sorts) == sort, "a part is of the wrong sort")

    def need(self, statement: Node) -> None:
        """That an arithmetic statement is defined and true at every point."""
        self._require_sort(statement, "truth")
        if isinstance(statement, Binder) or plain_value(statement) is not True:
            self.oracle(self, statement)

    def number(self, term: Node) -> Node:
        """An arithmetic term, which has to be finite at every point, or else the constant inf."""
        self._require_sort(term, "number")
        if (value := plain_value(term)) not in (None, -INF):
            return literal(value)
        if not is_plainly_whole(term):
            self.need(Apply("<", (Apply("abs", (term,)), Apply("inf"))))
        return term

    def whole(self, term: Node, least: int | None = None) -> Term:
        self._require_sort(term, "number")
        require(not self.names_cells(term), "a size or the end of a range depends on a cell")
        return super().whole(term, least)
