"""The pieces' other names, and their rules in words. No verdict depends on this file."""

from chess_encodings.model.pieces import FAIRIES, Piece

_SLIDES = "slides any one distance, with any signs, along"
# name: (other names, the rule in words)
NAMES: dict[str, tuple[tuple[str, ...], str]] = {
    "R~": (("Rbar", "rook"), "slides any distance along one axis"),
    "R*": (("Rstar",), f"{_SLIDES} any axes but not all"),
    "R": ((), f"{_SLIDES} any axes, but never axes 1 and 2 together"),
    "B~": (("B2",), f"{_SLIDES} exactly two axes"),
    "Beven": ((), f"{_SLIDES} an even number of axes"),
    "BS": ((), f"{_SLIDES} two or more axes"),
    "Bbar": (("BN",), f"{_SLIDES} all axes"),
    "B": ((), f"{_SLIDES} axes 1 and 2 and any others"),
    "Q~": (("Q2",), f"{_SLIDES} one or two axes"),
    "Qeven": ((), f"{_SLIDES} one axis or an even number of axes"),
    "Qbar": (("QN",), f"{_SLIDES} one axis or all axes"),
    "Q": (("QS",), f"{_SLIDES} any axes"),
    "queen": ((), "slides along a rank, a file or a diagonal (planar boards only)"),
    "bishop": ((), "slides along a diagonal (planar boards only)"),
    "K": (("K~", "king"), "moves at most one step on every axis"),
    "N": (("N~", "knight"), "jumps 2 on one axis and 1 on another, with any signs"),
    "NE": ((), "makes any jump of squared length 5"),
    **{name: ((), f"is {piece}") for name, piece in FAIRIES.items()},
    "Pbar": ((), "moves +1 or +2 on axis 2, and never back"),
    "P": ((), "moves +1 or +2, the same on each, on any of axes 2..k, and never back"),
    "P~": ((), "is at distance n - 2 + D + the smaller of the Q~ and N distances, where D is d_n^2(Q~) for n <= 3 "
               "and the larger of that and d_n^2(N) after; 0 from a cell to itself"),
}  # fmt: skip
# name: (an example, the rule in words, with {} for the arguments)
FAMILIES = {
    "leaper": (Piece("leaper", (1, 3)), "jumps {} on distinct axes, with any signs"),
    "rider": (Piece("rider", (1, 2)), "jumps any positive multiple of {} on distinct axes, with any signs"),
    "slider": (Piece("slider", (2, 4)), _SLIDES + " exactly {} axes"),
    "euclidean": (Piece("euclidean", (5,)), "makes any jump of squared length {}"),
    "moves": (
        Piece("moves", ((1, 0), (-1, 2))),
        "jumps by exactly one of {}, and not by its opposite unless that is listed",
    ),
    "slides": (Piece("slides", ((1, 0), (1, 2))), "jumps by any positive multiple of one of {}"),
    "limited": (Piece("limited", (Piece("Q~"), 3)), "has those moves of {} along every axis"),
    "|": (Piece("|", (Piece("N"), Piece("Q~"))), "moves as {}, chosen afresh at each move"),
    "completed": (Piece("completed", (Piece("B~"),)), "has the distance of {}, with 2^k for unreachable cells"),
    "promoting": (
        Piece("promoting", (Piece("Q"), Piece("N"))),
        "advances on axis 2 (two cells from rank 0 only), then promotes to {}, whichever suits the target",
    ),
}
_JOINTS = {"slider": " to ", "limited": " that go at most ", "|": " or ", "promoting": " or "}


def in_words(name: str, arguments: list[str]) -> str:
    """The rule of a piece whose arguments are written so."""
    return NAMES[name][1] if name in NAMES else FAMILIES[name][1].format(_JOINTS.get(name, ", ").join(arguments))
