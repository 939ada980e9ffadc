"""Looking at the grammar's trees, and joining the claim's."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from lark import Token, Tree

from chess_encodings.errors import BadInput
from prover.kernel.claim import Apply, Node, Span

Syntax = Any  # a lark Tree or Token
ASSOCIATIVE = ("+", "*", "and", "or")


def kind(syntax: Syntax) -> str:
    return str(syntax.type if isinstance(syntax, Token) else syntax.data)


def span(syntax: Syntax) -> tuple[int, int]:
    place: Any = syntax if isinstance(syntax, Token) else syntax.meta
    return place.start_pos, place.end_pos


def refuse(syntax: Syntax, cause: str) -> BadInput:
    return BadInput(cause, span(syntax))


def items(bracketed: Syntax) -> list[Syntax]:
    """What stands between the commas of `(...)`, `[...]` or `{...}`."""
    inner = bracketed.children[1]
    listed = list(inner.children[::2]) if isinstance(inner, Tree) else []
    if not listed or kind(listed[-1]) != "NUMBERS":
        return listed
    start, end = span(listed[-1])
    return [*listed[:-1], *(Token("NUMBER", x.strip(), start, end_pos=end) for x in str(listed[-1]).split(","))]


def bare(syntax: Syntax) -> Syntax:
    """Without parentheses or braces that only group."""
    while kind(syntax) in ("group", "braces") and len(items(syntax)) == 1:
        syntax = items(syntax)[0]
    return syntax


def is_token(syntax: Syntax, *texts: str) -> bool:
    return isinstance(syntax, Token) and str(syntax) in texts


def as_board(cells: Node, place: Span) -> Node:
    return cells.args[0] if isinstance(cells, Apply) and cells.name == "C" else Apply("region", (cells,), place)


def as_cells(board: Node, place: Span) -> Node:
    return board.args[0] if isinstance(board, Apply) and board.name == "region" else Apply("C", (board,), place)


def union_of(pieces: Iterable[Node], place: Span) -> Node:
    """`X | Y`, which takes in the members of any union among them."""
    members = (piece.args if isinstance(piece, Apply) and piece.name == "|" else (piece,) for piece in pieces)
    return Apply("|", tuple(chain.from_iterable(members)), place)


def joined(name: str, left: Node, right: Node, place: Span) -> Node:
    """An associative operation, which takes in a left operand of its own kind."""
    return Apply(name, (*left.args, right) if isinstance(left, Apply) and left.name == name else (left, right), place)
