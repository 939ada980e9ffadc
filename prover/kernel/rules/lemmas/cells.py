"""Variables that range over cells, in terms of variables that range over whole numbers."""

from dataclasses import replace

from prover.kernel.claim import Apply, Binder, Node, Variable, walk
from prover.kernel.rules.lemmas.gaps import MEASURES, named_gap
from prover.kernel.rules.lemmas.generic_axes import always_ordered
from prover.kernel.rules.lemmas.scope import Scope, Span
from prover.kernel.rules.lemmas.unpacking import MAX_LISTED, unpacked
from prover.kernel.rules.question import one_by_one
from prover.kernel.rules.terms import ONE, ZERO, Term, mul, op, sub
from prover.kernel.trees import replaced


def over_cells(name: str, board: Node, body: Node, scope: Scope) -> tuple[Node, Scope]:
    """What has to be proved of any one cell of the board.

    In a given dimension the cell is one variable for each coordinate. Otherwise it is only a name, and each measure
    of its gaps to another such cell is a variable. `generic_axes` has what arithmetic gets to know of such a cell.
    """
    axes = scope.axes(board, [])
    k, n, _ = axes[0]
    if len(axes) > 1 or (isinstance(k, int) and k <= MAX_LISTED):
        spans = [Span(f"{name}[{i}]", 0, sub(axis.side, 1)) for i, axis in enumerate(one_by_one(axes), 1)]
        cell = Apply("cell", tuple(Variable(span.variable) for span in spans))
        scope = scope.with_spans(spans)
        return unpacked(replaced(body, {Variable(name): cell}), {span.variable for span in scope.spans}), scope
    for other in [cell[0] for cell in scope.cells if cell[1:] == (n, k)]:
        gaps = [named_gap(measure, other, name) for measure in MEASURES]
        ends = zip(gaps, (sub(n, 1), mul(k, sub(n, 1)), k, k), strict=True)
        scope = scope.with_spans(Span(gap.name, ZERO, most) for gap, most in ends if isinstance(gap, Variable))
        scope = scope.assuming(always_ordered(other, name))
        indices = {part.variable for part in walk(body) if isinstance(part, Binder)} - {other, name}
        body = replaced(body, _measures(other, name, indices, k) | _measures(name, other, indices, k))
    return body, replace(scope, cells=(*scope.cells, (name, n, k)))


def _measures(x: str, y: str, indices: set[str], k: Term) -> dict[Node, Node]:
    """The trees that define a measure of the gaps between two cells, each with the measure's variable."""
    widest, total, moving, odd = (named_gap(measure, x, y) for measure in MEASURES)
    found = {op(relation, Variable(x), Variable(y)): op(relation, widest, ZERO) for relation in ("=", "!=")}
    for i in indices:
        a, b = (op("coordinate", Variable(cell), Variable(i)) for cell in (x, y))
        for kind, where, term, measure in [
            ("max", None, op("abs", sub(a, b)), widest),
            ("sum", None, op("abs", sub(a, b)), total),
            ("sum", op("!=", a, b), ONE, moving),
            ("sum", None, op("if", op("=", a, b), 0, 1), moving),
            ("sum", op("=", op("mod", sub(a, b), 2), 1), ONE, odd),
            ("sum", None, op("mod", sub(a, b), 2), odd),
        ]:
            found[Binder(kind, i, op("range", 1, k), where, term)] = measure
    return found
