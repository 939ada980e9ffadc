"""Pieces and boards, which only their position tells from numbers: the arguments of the quantities."""

import re
from collections.abc import Mapping
from typing import Protocol

from chess_encodings.errors import BadInput
from prover.kernel.claim import SIGNATURES, Apply, Binder, Node, Number, Span, Variable, literal, walk
from prover.language import names
from prover.language.syntax import (
    Syntax,
    as_board,
    as_cells,
    bare,
    is_token,
    items,
    joined,
    kind,
    refuse,
    span,
    union_of,
)


class Term(Protocol):
    """Reads a term where it stands, among the variables and definitions that hold there."""

    def __call__(self, syntax: Syntax) -> Node: ...

    def sort(self, node: Node) -> str: ...

    @property
    def own_names(self) -> Mapping[str, str]:
        """The sorts of the variables, and of the definitions; those with parameters are of the sort "function"."""


_PAPER = {"r": "radius", "d": "diameter", "e": "eccentricity", "delta": "distance", "s": "reach"}
_PAPER_USAGE = {
    "r": "r_n^k(X)",
    "d": "d_n^k(X)",
    "e": "e_n^k(X; x1,...,xk)",
    "delta": "delta_n^k(X)(x, y)",
    "s": "S_t(X; n,k; x1,...,xk)",
}
_USAGE = {"piece": "X", "frame": "n", "board": "n, k", "number": "t", "turn": "king or pawn", "path": "[x, y, ...]"}
_USAGE["cells"] = "A"


def piece(syntax: Syntax, term: Term) -> Node:
    syntax = bare(syntax)
    match kind(syntax):
        case "NAME":
            own = term.own_names.get(syntax)
            if own == "piece" or (own and syntax.lower() not in names.PIECES):
                return _own_piece(syntax, term)
            if syntax.lower() not in names.PIECES:
                raise refuse(syntax, names.unknown_piece(syntax, term.own_names))
            return Apply(names.PIECES[syntax.lower()], (), span(syntax))
        case "sum" if all(is_token(joint, "|", "union") for joint in syntax.children[1::2]):
            return union_of((piece(part, term) for part in syntax.children[::2]), span(syntax))
        case "call":
            name, given = str(syntax.children[0]), items(syntax.children[1])
            if term.own_names.get(name) == "function":
                return _own_piece(syntax, term)
            if name not in names.PIECE_FAMILIES:
                raise refuse(syntax.children[0], names.unknown_piece(name, term.own_names))
            if (sorts := SIGNATURES[name][0].split()[:-1])[0].startswith("piece"):
                count = len(given) if sorts[-1].startswith("piece") else 1
                return Apply(name, (*(piece(p, term) for p in given[:count]), *map(term, given[count:])), span(syntax))
            if sorts == ["cell+"]:  # on one axis, a vector may be written as a number
                vectors = (Apply("cell", (v,), v.span) if term.sort(v) == "number" else v for v in map(term, given))
                return Apply(name, tuple(vectors), span(syntax))
            if len(SIGNATURES[name]) > 1 and len(given) > 1:
                raise refuse(syntax, f"{name} takes one number or a range, as in {name}(2..4)")
            return Apply(name, tuple(map(term, _ends(given) if len(SIGNATURES[name]) > 1 else given)), span(syntax))
    raise refuse(syntax, "expected a piece, such as Q~, leaper(1,3) or N | K")


def _own_piece(syntax: Syntax, term: Term) -> Node:
    if term.sort(node := term(syntax)) != "piece":
        raise refuse(syntax, "expected a piece, and this is not one")
    return node


def is_piece(syntax: Syntax, term: Term) -> bool:
    """Where a piece is only one of the things that may stand. A small letter is a variable there, and b2 a cell."""
    match kind(syntax := bare(syntax)):
        case "NAME" if syntax in term.own_names:
            return term.own_names[syntax] == "piece"
        case "NAME":
            return syntax.lower() in names.PIECES and not re.fullmatch(f"[a-z]|{names.SQUARE}", syntax)
        case "sum":
            return is_token(syntax.children[1], "|") or is_piece(syntax.children[0], term)
    return kind(syntax) == "call" and syntax.children[0] in names.PIECE_FAMILIES - term.own_names.keys()


def _ends(given: list[Syntax]) -> list[Syntax]:
    """With a final `a..b` as two arguments."""
    return [*given[:-1], *given[-1].children[::2]] if given and kind(given[-1]) == "span" else given


def named_board(syntax: Syntax, term: Term) -> Node | None:
    """A board that is written as one: `3x10`, `n x n`, `box(a, b)`, `C(n, k)`, `torus(...)` and so on."""
    syntax = bare(syntax)
    parts = syntax.children if kind(syntax) == "product" else []
    if len(parts) % 2 and all(is_token(joint, "x", "X", "×") for joint in parts[1::2]):
        return Apply("box", tuple(map(term, parts[::2])), span(syntax))
    if kind(syntax) != "call" or syntax.children[0] in term.own_names.keys() - {"C"}:
        return None
    match (name := str(syntax.children[0])), items(syntax.children[1]):
        case "C", given if term.own_names.get(name) != "function":
            return board(syntax, given, term)
        case "box" | "lattice", given:
            return Apply(name, tuple(map(term, given)), span(syntax))
        case "torus", given:
            return Apply(name, (board(syntax, given, term),), span(syntax))
        case "wrap", [first, *axes] if axes and not _is_side(flat := _frame(first, term)):
            return Apply(name, (flat, *map(term, axes)), span(syntax))
        case "wrap", _:
            raise refuse(syntax, "write a board and then the axes that wrap, as in wrap(6x10, 2) or wrap(C(8,3), 1, 2)")
    return None


def _frame(syntax: Syntax, term: Term) -> Node:
    """One argument: a board, a set of cells, or a side."""
    if named := named_board(syntax, term):
        return named
    node = term(syntax)
    return as_board(node, span(syntax)) if term.sort(node) == "cells" else Apply("side", (node,), span(syntax))


def _is_side(frame: Node) -> bool:
    return isinstance(frame, Apply) and frame.name == "side"


def board(place: Syntax, given: list[Syntax], term: Term) -> Node:
    if len(given) == 2:
        return Apply("cube", tuple(map(term, given)), (span(given[0])[0], span(given[1])[1]))
    if len(given) == 1 and not _is_side(named := _frame(given[0], term)):
        return named
    raise refuse(place, "expected a board: n, k or a box such as 3x10, or a torus, a lattice or a set of cells")


def _is_cut_from_a_wrap(cells: Node) -> bool:
    match cells:
        case Binder(_, _, domain, _, body):
            return _is_cut_from_a_wrap(domain) or _is_cut_from_a_wrap(body)
        case Apply("C" | "minus", (first, *_)) | Apply("reach", (_, first, *_)):
            return _is_cut_from_a_wrap(first)
        case Apply("union" | "intersect" | "if", parts):
            return any(map(_is_cut_from_a_wrap, parts[-2:]))
    return isinstance(cells, Apply) and cells.name in ("torus", "wrap")


def check_regions(claim: Node) -> None:
    """A set of cells is a board that does not wrap, which is not what `torus(8,2) minus {a1}` suggests."""
    for part in walk(claim):
        if isinstance(part, Binder) and part.kind == "orbit_count" and isinstance(part.domain, Apply):
            part = as_board(part.domain.args[0], part.span)  # its symmetries are those of a board
        if isinstance(part, Apply) and part.name == "region" and _is_cut_from_a_wrap(part.args[0]):
            cause = "this part of a wrapped board may be meant to wrap, or not: a board with holes cannot wrap, so cut"
            raise BadInput(f"{cause} it from the plain board, as in C(8,2) minus {{a1}}", part.span)


def _is_cell(syntax: Syntax, term: Term) -> bool:
    return not named_board(syntax, term) and term.sort(term(bare(syntax))) == "cell"


def long_form(syntax: Syntax, term: Term) -> Node:
    """A function of a piece and a board. The board takes up whatever the other arguments leave."""
    name, given = str(syntax.children[0]), items(syntax.children[1])
    if f"{name}_to" in SIGNATURES and len(given) > 4 and _is_cell(given[-3], term):
        name += "_to"
    sorts = SIGNATURES[name][0].split()[:-1]
    given = _ends(given) if sorts[-2:] == ["number", "number"] else given
    width = len(given) - len(sorts) + 1
    if width not in (1, 2):
        cells = iter("xy")
        usage = ", ".join(_USAGE.get(sort) or next(cells) for sort in sorts).replace("t, t", "a..b")
        raise refuse(syntax, f"wrong number of arguments: write {name}({usage})")
    args: list[Node] = []
    for sort in sorts:
        taken, given = (given[:width], given[width:]) if sort in ("board", "frame") else (given[:1], given[1:])
        if sort == "frame" and width == 1:
            args.append(_frame(taken[0], term))
        elif sort in ("board", "frame"):
            args.append(board(taken[0], taken, term))
        elif sort == "cells":
            args.append(as_cells(named, span(taken[0])) if (named := named_board(taken[0], term)) else term(taken[0]))
        elif sort == "turn":
            if kind(taken[0]) != "NAME" or taken[0].lower() not in ("king", "pawn"):
                raise refuse(taken[0], "expected who moves first: king or pawn")
            args.append(Apply(taken[0].lower()))
        else:
            args.append(piece(taken[0], term) if sort == "piece" else term(bare(taken[0])))
    return Apply(name, tuple(args), span(syntax))


def scripts_of(syntax: Syntax) -> dict[str, Syntax]:
    """The subscript under "_" and the superscript under "^"."""
    marks = syntax.children
    scripts = {str(mark): script for mark, script in zip(marks[::2], marks[1::2], strict=True)}
    if 2 * len(scripts) != len(marks):
        raise refuse(syntax, "there can be one subscript and one superscript")
    return scripts


def _filled(nodes: tuple[Node, ...], gap: int, dimension: Node, place: Span) -> Node:
    """The cell that starts with `nodes[:gap]`, ends with the others, and repeats the coordinate at the gap."""
    if len(set(nodes)) == 1:
        return Apply("diag", (nodes[0], dimension), place)
    taken = {part.name for node in (*nodes, dimension) for part in walk(node) if isinstance(part, Variable)}
    axis, body = Variable(next((c for c in "ijlαβγ" if c not in taken), "ι")), nodes[gap]
    for number, node in reversed(list(enumerate(nodes))):
        if node != nodes[gap]:
            from_end = len(nodes) - 1 - number
            at = joined("+", dimension, literal(-from_end), place) if from_end else dimension
            body = Apply("if", (Apply("=", (axis, Number(number + 1) if number < gap else at)), node, body), place)
    return Binder("cell", axis.name, Apply("range", (Number(1), dimension)), None, body, place)


def _cell(given: list[Syntax], board: Node, term: Term) -> Node:
    """One cell, or its coordinates. `0, 0, ..., 0` takes its length from the board."""
    if len(given) == 1 and kind(bare(given[0])) == "group":
        given = items(bare(given[0]))
    nodes = tuple(term(bare(item)) for item in given if not is_token(item, "..."))
    place = (span(given[0])[0], span(given[-1])[1])
    if len(nodes) < len(given):
        gap = next(number for number, item in enumerate(given) if is_token(item, "..."))
        around = nodes[max(0, gap - 1) : gap + 1]
        if (
            len(nodes) + 1 < len(given)
            or len(around) != 2
            or around[0] != around[1]
            or getattr(board, "name", "") != "cube"
        ):
            raise BadInput("'...' can only repeat one coordinate; write cell(... for i in 1..k)", place)
        assert isinstance(board, Apply)
        return _filled(nodes, gap, board.args[1], place)
    return nodes[0] if len(nodes) == 1 and term.sort(nodes[0]) == "cell" else Apply("cell", nodes, place)


def paper_form(syntax: Syntax, term: Term) -> Node:
    """`r_n^k(X)` and its kin."""
    letter = str(syntax.children[0])
    scripts = {mark: term(script) for mark, script in scripts_of(syntax.children[1]).items()}
    first, *rest = items(syntax.children[2])
    if kind(first) == "braces" and items(first) and not rest:
        first, *rest = items(first)
    wrong = refuse(syntax, f"expected the form {_PAPER_USAGE[letter]}")
    if set(scripts) != ({"_"} if letter == "s" else {"_", "^"}):
        raise wrong
    args = [piece(first, term)]
    if letter == "s":
        frame = _frame(rest[0], term) if rest else None
        width = 2 if frame is None or _is_side(frame) else 1
        if frame is None or len(rest) <= width:
            raise wrong
        args.append(frame if width == 1 else board(syntax, rest[:2], term))
        args += [_cell(rest[width:], args[1], term), scripts["_"]]
    elif bool(rest) != (letter == "e") or (letter == "delta" and len(items(syntax.children[3])) != 2):
        raise wrong
    else:
        args.append(Apply("cube", (scripts["_"], scripts["^"]), span(syntax.children[1])))
        cells = [[cell] for cell in items(syntax.children[3])] if letter == "delta" else [rest] * bool(rest)
        args += [_cell(cell, args[1], term) for cell in cells]
    return Apply(_PAPER[letter], tuple(args), span(syntax))
