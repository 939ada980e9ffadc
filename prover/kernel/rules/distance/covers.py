"""Steps that bound distances by templates: some serve every pair of cells between them, or none serves one pair."""

from collections.abc import Sequence

from chess_encodings.clock import tick
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Board
from chess_encodings.model.pieces import Piece, dimension_of
from chess_encodings.model.template_enumeration import AllTemplates
from chess_encodings.model.templates import Axis, Template, axes_of, is_cover, is_free
from prover.kernel.arithmetic import Interval, whole
from prover.kernel.claim import Apply, Binder, Node, Variable, literal, walk
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.limits import MAX_DIMENSION, MAX_SIDE
from prover.kernel.quantities import DIAMETER, DISTANCE, ECCENTRICITY, KINDS, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.step import TRUE, Rejected, Step, as_integer, as_list, require

MAX_MOVES = 10_000


def _covering(rule: Rule, axes: Sequence[Axis], step: Step, endless: bool = False, spanning: bool = False) -> int:
    """The most moves of the templates in `plans`, each a list of [automaton, length], if no pair escapes them."""
    templates: list[Template] = []
    for moves in map(as_list, step.items("plans")):
        tick()
        require(len(moves) <= MAX_MOVES, "a template is too long")
        pairs = (as_list(move, 2) for move in moves)
        templates.append(tuple((as_integer(a, 0, len(rule.automata) - 1), as_integer(n, 1)) for a, n in pairs))
    for number, length in set().union(*templates):
        require(length == 1 or rule.automata[number].slides, "a leap cannot be lengthened")
        require(not spanning or is_free(rule.automata[number]), "an automaton is not free")
    complaint = "a template does not span, or " * spanning + "no template serves some pair of cells"
    require(templates and is_cover(rule, axes, templates, endless, spanning), complaint)
    return max(map(len, templates))


def cover(ledger: LedgerView, step: Step) -> Interval:
    """If each pair of cells is served by one of the templates in `plans`, the longest bounds the diameter.

    The pairs that start from one cell bound its eccentricity. `chess_encodings.model.templates` says why a template
    that serves a pair gives a path, and goes through all pairs without listing the cells.
    """
    quantity = step.about(DIAMETER, ECCENTRICITY)
    axes = axes_of(quantity.rule, quantity.board, quantity.cells[0] if quantity.cells else None)
    return Interval(0, _covering(quantity.rule, axes, step))


def smaller_cube(quantity: Quantity) -> Quantity:
    return Quantity(quantity.kind, quantity.piece, Board(side - 1 for side in quantity.board))


def spanning_cover(ledger: LedgerView, step: Step) -> Interval:
    """Two cells of a cube lie in a cube whose side is one less, unless they are at the two ends of some axis.

    For those, each of the templates has to lead from the one end to the other, and together they cover the other
    axes. Their automata are free and signs never matter, so it is immaterial which axis that is, and which end.
    """
    quantity = step.about(DIAMETER)
    rule, (side, *others) = quantity.rule, quantity.board
    is_cube = side > 1 and set(others) == {side}
    require(rule.sign_symmetric and is_cube, "it needs a cube and a piece that moves both ways")
    moves = _covering(rule, axes_of(rule, tuple(others), None), step, spanning=True)
    return Interval(0, max(ledger.bounds(smaller_cube(quantity)).high, moves))


def every_dimension(name: str, piece: Piece, side: int, moves: int, first: int, variable: str = "k") -> Binder:
    """The tree of `d_side^k(piece) <= moves for k >= first`, or of the same for the radius."""
    quantity = Apply(name, (literal(piece), Apply("cube", (literal(side), Variable(variable)))))
    domain = Apply("range", (literal(first), Apply("inf")))
    return Binder("for", variable, domain, None, Apply("<=", (quantity, literal(moves))))


def read_every_dimension(ledger: LedgerView, node: Node) -> tuple[Quantity, int, int] | None:
    """Of a claim of that shape: its quantity on one axis, its bound and its first dimension.

    The parts may be any expressions in which the dimension does not occur, and the relation may be strict.
    """
    match node:
        case Binder(
            "for",
            variable,
            Apply("range", (start, Apply("inf"))),
            None,
            Apply(
                "<=" | "<" as relation, (Apply("diameter" | "radius" as name, (mover, Apply("cube", (n, k)))), limit)
            ),
        ) if k == Variable(variable) and not any(k in walk(part) for part in (mover, n, limit)):
            piece, side, bound, first = (Evaluator(ledger).exact(part, {}) for part in (mover, n, limit, start))
            quantity = Quantity(KINDS[name], piece, Board([whole(side, "a side", 1, MAX_SIDE)]))
            require(dimension_of(piece) is None, "the piece has one dimension only")
            moves = whole(bound, "a number of moves") - (relation == "<")
            return quantity, moves, whole(first, "the dimension", 1, MAX_DIMENSION)
    return None


def cover_every_dimension(ledger: LedgerView, step: Step) -> Interval:
    """The same templates may serve every pair in every dimension from some k on, which bounds all those diameters.

    Each further axis is like the last, so the sets of states that can be reached recur, and finitely many
    dimensions stand for all. For the radius, the pairs start from the cell whose coordinates are all `centre`.
    """
    if (parts := read_every_dimension(ledger, step.claim())) is None:
        raise Rejected("the claim does not bound a diameter or a radius in every dimension")
    quantity, moves, first = parts
    source = (step.integer("centre", 0, quantity.board[0] - 1),) if quantity.kind is RADIUS else None
    axes = axes_of(quantity.rule, quantity.board, source) * first
    require(_covering(quantity.rule, axes, step, endless=True) <= moves, "a template has too many moves")
    return TRUE


def no_plan(ledger: LedgerView, step: Step) -> Interval:
    """Two cells are more than `moves` apart if no template of so many moves takes each axis from the one to the other.

    Every path follows a template, and `chess_encodings.model.template_enumeration` goes through them all.
    """
    quantity, moves = step.about(DISTANCE), step.integer("moves")
    templates = AllTemplates(quantity.rule, quantity.board, moves)
    require(not templates.may_join(*quantity.cells), "a template may join the cells")
    return Interval(moves + 1)
