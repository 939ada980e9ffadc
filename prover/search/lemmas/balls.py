"""Statements about `reach` sets that follow from the rules alone."""

from chess_encodings.model.pieces import Piece
from prover.kernel.claim import Apply, Node
from prover.search.lemmas import words
from prover.search.lemmas.enclosure import Open
from prover.search.lemmas.question import Question
from prover.search.lemmas.scope import Scope
from prover.search.lemmas.terms import ONE, applied, formula


def is_about_balls(node: Node) -> bool:
    if not isinstance(node, Apply) or node.name not in ("=", "subset", "union", "intersect"):
        return isinstance(node, Apply) and node.name == "reach"
    return any(map(is_about_balls, node.args))


def sufficient(node: Apply, scope: Scope) -> Node:
    """A statement with no set that implies this one. Raises Open if there is none."""
    match node:
        case Apply("subset", (part, whole)):
            return _inside(part, whole, scope)
        case Apply("=", (Apply("intersect", (first, second)), Apply("set", (centre,)))):
            return _disjoint(first, second, centre, scope)
        case Apply("=", (left, right)):
            return applied("and", (_inside(left, right, scope), _inside(right, left, scope)))
    raise Open


def _ball(node: Node, scope: Scope) -> tuple[Question, Node]:
    """The centre's eccentricity, which names the piece and the place, and the number of moves."""
    match node:
        case Apply("reach", (piece, frame, centre, moves)):
            question = scope.question(Apply("eccentricity", (piece, frame, centre)))
            if question.has_rule:
                return question, scope.require_whole(moves, 0)
        case Apply("union", (left, right)):
            first, second = _neighbourhoods(left, right, scope)
            return first.for_piece(Piece("|", (first.piece, second.piece))), ONE
    raise Open


def _neighbourhoods(left: Node, right: Node, scope: Scope) -> tuple[Question, Question]:
    """Two balls of one move about the same cell."""
    (first, s), (second, t) = _ball(left, scope), _ball(right, scope)
    if first.for_piece(second.piece) != second or (s, t) != (ONE, ONE):
        raise Open
    return first, second


def _inside(part: Node, whole: Node, scope: Scope) -> Node:
    (slow, s), (fast, t) = _ball(part, scope), _ball(whole, scope)
    if slow.for_piece(fast.piece) != fast:
        raise Open
    has_moves = words.contains(fast.rule, slow.rule).condition(fast.dimension)
    return applied("and", (has_moves, formula("s <= t", s=s, t=t)))


def _disjoint(left: Node, right: Node, centre: Node, scope: Scope) -> Node:
    first, second = _neighbourhoods(left, right, scope)
    if first.rest != (centre,):
        raise Open
    return words.share_no_move(first.rule, second.rule).condition(first.dimension)
