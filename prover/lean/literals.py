"""Numbers, cells, boards, pieces and variables as Lean text."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from chess_encodings.model.board import BOX, Sides, describe, kind_of
from chess_encodings.model.pieces import FAIRIES, NAMED, PLANAR, Piece
from prover.kernel.arithmetic import INF, Exact, to_text
from prover.kernel.quantity import Quantity
from prover.lean.refusal import NotExportable

WIDTH = 120
LONGEST_LISTED = 12  # equal coordinates that are still written out
QUANTITIES = {name: name for name in ("distance", "eccentricity", "radius", "diameter", "domination", "independence")}
PREDICATES = {"open_tour": "OpenTour", "closed_tour": "ClosedTour"}
_OTHER_NAMES = {
    **FAIRIES,
    **{name: Piece(readings[0]) for name, readings in PLANAR.items()},
    "NE": Piece("euclidean", (5,)),
}
_PLAIN_GREEK = set("αβγδεζηθικμξπρστφχψωΓΔΘΛΞΦΨΩ")  # Lean reserves λ, Π and Σ, and the rest look like Latin letters


def variable(name: str) -> str:
    """A name that hides no piece, and that cannot be taken for another."""
    if name in NAMED:
        return f"{name}'"
    return name if name.isascii() or name in _PLAIN_GREEK else f"u{ord(name):04x}"


def argument(number: int) -> str:
    return to_text(number) if number >= 0 else f"({to_text(number)})"


def extended(number: Exact) -> str:
    return "∞" if number == INF else f"({to_text(number)} : Int)"


def listed(items: Iterable[Any]) -> str:
    """Nested lists of numbers or texts."""
    return f"[{', '.join(listed(item) if isinstance(item, list | tuple) else str(item) for item in items)}]"


def cell(coordinates: Sequence[int]) -> str:
    if len(coordinates) > LONGEST_LISTED and len(set(coordinates)) == 1:
        return f"(diag {argument(coordinates[0])} {len(coordinates)})"
    return listed(coordinates)


def board(sides: Sides) -> str:
    if kind_of(sides) != BOX:
        raise NotExportable(f"the board {describe(sides)} is not a plain box, and the specification has no other")
    return f"(cube {sides[0]} {len(sides)})" if len(set(sides)) == 1 else listed(sides)


def plain(mover: Piece) -> Piece:
    """The piece under the names of the specification. A union has two parts."""
    mover = _OTHER_NAMES.get(mover.name, mover)
    args = tuple(plain(part) if isinstance(part, Piece) else part for part in mover.args)
    if mover.name == "|" and len(args) > 2:
        return Piece("|", (plain(Piece("|", args[:-1])), args[-1]))
    return Piece(mover.name, (args[0], args[-1]) if mover.name == "slider" else args)


def applied_piece(name: str, args: Sequence[str]) -> str:
    """A piece, from the texts of its arguments."""
    if name in NAMED:
        return name.replace("~", "tilde").replace("*", "star")
    match name:
        case "|":
            return f"({' ∪ '.join(args)})"
        case "leaper" | "rider" | "moves" | "slides":
            return f"({name} {listed(args)})"
        case "slider" | "limited":
            return f"({name} {args[0]} {args[-1]})"
        case "euclidean":
            return f"(euclidean {args[0]})"
    raise NotExportable(
        f"{name} is a distance that is built on pieces, and the specification has only pieces with moves"
    )


def piece(mover: Piece) -> str:
    mover = plain(mover)
    parts = (piece(a) if isinstance(a, Piece) else listed(a) if isinstance(a, tuple) else str(a) for a in mover.args)
    return applied_piece(mover.name, list(parts))


def place(subject: Quantity) -> str:
    """The piece, the board and the cells."""
    return " ".join([piece(subject.piece), board(subject.board), *map(cell, subject.cells)])


def quantity(subject: Quantity) -> str:
    if (name := (QUANTITIES | PREDICATES).get(subject.name)) is None:
        raise NotExportable(f"the specification does not have {subject.name}")
    return f"{name} {place(subject)}"


def comment(text: str) -> str:
    """Line comments, which no text can end early."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return "".join(f"-- {line}\n" for line in textwrap.wrap(printable, WIDTH - 3, break_on_hyphens=False))
