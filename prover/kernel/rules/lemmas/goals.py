"""The logic of a proof. A goal is a statement that has to be defined and true all over a scope."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from chess_encodings.model.automata import Rule
from chess_encodings.model.pieces import PAWN_AXIS, Piece, rule_of
from prover.kernel import sets
from prover.kernel.arithmetic import RELATIONS
from prover.kernel.claim import Apply, Binder, Node, literal, substitute, walk
from prover.kernel.limits import MAX_SIDE
from prover.kernel.quantities import DISTANCE, ECCENTRICITY, INTERCEPTS, POWER
from prover.kernel.rules.lemmas import words
from prover.kernel.rules.lemmas.cells import over_cells
from prover.kernel.rules.lemmas.gaps import gap
from prover.kernel.rules.lemmas.scope import Scope, Span
from prover.kernel.rules.lemmas.unpacking import MAX_LISTED
from prover.kernel.rules.question import Question, one_by_one
from prover.kernel.rules.terms import ALWAYS, INFINITY, NEVER, Term, both, op, sub
from prover.kernel.step import Rejected, as_integer, require
from prover.kernel.trees import OPPOSITE, free_variables, mentions_pieces, plain_value, replaced, value_of

Goal = tuple[Node, Scope]
PAWN_STEP = Rule(rule_of(Piece("Pbar")).automata[:1])


def denial(node: Node) -> Node:
    """`not node`, with the `not` moved inward by one level if it can be."""
    match node:
        case Binder("exists"):
            return replace(node, kind="for", body=denial(node.body))
        case Apply("not", (operand,)):
            return operand
        case Apply("and" | "or" as name, parts):
            return Apply("or" if name == "and" else "and", tuple(map(denial, parts)))
        case Apply("implies" | "iff" as name, (left, right)):
            return Apply("and" if name == "implies" else name, (left, denial(right)))
        case Apply(name, sides) if name in RELATIONS:
            return Apply(OPPOSITE[name], sides)
    return Apply("not", (node,))


def subgoals(node: Node, scope: Scope) -> list[Goal]:
    """Goals that together give this one."""
    match node:
        case Binder("for"):
            return _entered(node, scope)
        case Apply("and", parts):
            return [(part, scope) for part in parts]
        case Apply("implies", (left, right)):
            return [(op("or", denial(left), right), scope)]
        case Apply("iff", (left, right)):
            return [(op("or", denial(left), right), scope), (op("or", left, denial(right)), scope)]
        case Apply("not", (operand,)) if (inward := denial(operand)) != node:
            return [(inward, scope)]
    if choice := _choice(node, _has_piece_or_inf) or _choice(node, scope.names_cells):
        cases = zip((choice.args[0], Apply("not", choice.args[:1])), choice.args[1:], strict=True)
        return [(replaced(node, {choice: branch}), scope.assuming(condition)) for condition, branch in cases]
    match node:
        case Apply("=", (Apply("intersect", (left, right)), Apply("set", (centre,)))):
            first, second = _neighbourhoods(left, right, scope)
            require(first.rest == (centre,), "the cell is not the balls' centre")
            return [(words.share_no_move(first.rule, second.rule).condition(first.dimension), scope)]
        case Apply("not", (Apply("subset", (part, whole)),)):  # the first ball has a cell that is not the centre
            first, second = _neighbourhoods(part, whole, scope)
            apart = words.share_no_move(first.rule, second.rule).condition(first.dimension)
            return [(apart, scope), (op("<=", 1, replace(first, kind=POWER).node()), scope)]
        case Apply("subset", (part, whole)):
            (slow, s), (fast, t) = _ball(part, scope), _ball(whole, scope)
            require(replace(slow, mover=fast.mover) == fast, "the balls have different centres")
            return [(words.contains(fast.rule, slow.rule).condition(fast.dimension), scope), (op("<=", s, t), scope)]
        case Apply("=", (left, right)):
            name = "subset" if isinstance(left, Apply) and left.name in ("reach", "union") else "<="
            return [(Apply(name, (left, right)), scope), (Apply(name, (right, left)), scope)]
        case Apply("!=", (left, right)):
            return [(op("or", Apply("<", (left, right)), Apply("<", (right, left))), scope)]
        case Apply(">" | ">=" as name, (left, right)):
            return [(Apply(name.replace(">", "<"), (right, left)), scope)]
        case Apply("not", (operand,)):
            return [(denial(_equivalent(operand, scope)), scope)]
    return [(_equivalent(node, scope), scope)]


def alternative(parts: tuple[Node, ...], chosen: int, scope: Scope) -> list[Goal]:
    """Goals that give an `or`: the chosen part holds wherever all the arithmetic ones fail.

    The evaluator reads the parts in order, so each that comes before one of those has to have a value.
    """
    last = max(place for place, part in enumerate(parts) if place == chosen or scope.is_arithmetic(part))
    goals = []
    for place, part in enumerate(parts):
        if scope.is_arithmetic(part):
            scope = scope.assuming(denial(part))
        elif place < last:
            goals += _has_a_value(part, scope)
    return [*goals, (parts[chosen], scope)]


def _has_a_value(node: Node, scope: Scope) -> list[Goal]:
    if scope.is_arithmetic(node):
        return [(Apply("iff", (node, node)), scope)]
    if isinstance(node, Apply) and node.name in ("and", "or", "not", "implies", "iff"):
        return [goal for part in node.args for goal in _has_a_value(part, scope)]
    if isinstance(node, Apply) and node.name in RELATIONS:
        return [(Apply("<=", (side, INFINITY)), scope) for side in node.args]
    if isinstance(node, Apply) and node.name == "attacks":
        return _has_a_value(_equivalent(node, scope), scope)
    scope.question(node)
    return []


def _entered(node: Binder, scope: Scope) -> list[Goal]:
    name, body = node.variable, node.instance
    require(scope.sorts.keys().isdisjoint((name, f"{name}[1]")), "a variable is bound twice")
    match node.domain:
        case Apply("range", (low, high)):
            span = Span(name, scope.whole(low), high if high == INFINITY else scope.whole(high))
            return [(body, scope.with_spans([span]))]
        case Apply("C", (board,)):
            return [over_cells(name, board, body, scope)]
    members = plain_value(node.domain)
    require(isinstance(members, frozenset | list) and len(members) <= MAX_LISTED, "the domain is not a short list")
    return [(substitute(body, {name: member}), scope) for member in sets.members(members)]


def _has_piece_or_inf(node: Node) -> bool:
    return mentions_pieces(node) or INFINITY in walk(node)


def _choice(node: Node, is_split: Callable[[Node], bool]) -> Apply | None:
    """The first outermost `if` that is to be split."""
    if not isinstance(node, Apply):
        return None
    if node.name == "if":
        return node if is_split(node) else None
    return next(filter(None, (_choice(part, is_split) for part in node.args)), None)


def _equivalent(node: Node, scope: Scope) -> Node:
    """A predicate in terms of a distance, or as a constant.

    A legal path is so on any board that holds it. A piece with the pawn's step can follow a pawn that it has met, so it
    intercepts the pawn exactly if it gets to the promotion cell in time.
    """
    match node:
        case Apply("in", (member, Apply("reach", (piece, frame, source, moves)))):
            return op("<=", op(DISTANCE.name, piece, frame, source, member), scope.whole(moves, 0))
        case Apply("attacks", arguments):
            question = scope.question(Apply(DISTANCE.name, arguments))
            require(question.rule.automata, "the piece has no moves")
            return both(op(">=", gap(question, "widest"), 1), op("<=", question.node(), 1))
        case Apply("legal", (piece, frame, Apply("path", (_, _, *_) as cells) as path)) if free_variables(path):
            steps = [op("attacks", piece, frame, *step) for step in pairwise(cells)]
            return both(*(_equivalent(step, scope) for step in steps))
        case Apply("legal", (piece, frame, Apply("path", cells) as path)):
            for cell in cells:
                scope.question(op(DISTANCE.name, piece, frame, cells[0], cell))
            require(not free_variables(piece) | free_variables(path), "the path has a variable")
            return ALWAYS if value_of(op("legal", piece, op("side", MAX_SIDE), path)) else NEVER
    question = scope.question(node)
    require(question.kind is INTERCEPTS and question.axes[0].coordinates, "the goal has no parts")
    scope.need(words.contains(question.rule, PAWN_STEP).condition(as_integer(question.dimension, 2, MAX_LISTED)))
    rows = one_by_one(question.axes)
    last = sub(rows[PAWN_AXIS].side, 1)
    promotion = op("cell", *(last if axis == PAWN_AXIS else row.coordinates[1] for axis, row in enumerate(rows)))
    race = op(DISTANCE.name, *question.node().args[:3], promotion)
    return op("<=", race, sub(last, rows[PAWN_AXIS].coordinates[1]))


def _ball(node: Node, scope: Scope) -> tuple[Question, Term]:
    """Of a `reach` set: its centre's eccentricity, which names the piece and the place, and its number of moves.

    Two balls of one move about one cell make up that of the two pieces' union.
    """
    match node:
        case Apply("reach", (piece, frame, centre, moves)):
            return scope.question(op(ECCENTRICITY.name, piece, frame, centre)), scope.whole(moves, 0)
        case Apply("union", (left, right)):
            first, second = _neighbourhoods(left, right, scope)
            return replace(first, mover=literal(Piece("|", (first.piece, second.piece)))), 1
    raise Rejected("the set is not a ball")


def _neighbourhoods(left: Node, right: Node, scope: Scope) -> tuple[Question, Question]:
    (first, s), (second, t) = _ball(left, scope), _ball(right, scope)
    require(replace(first, mover=second.mover) == second and s == t == 1, "these are not one move about one cell")
    return first, second
