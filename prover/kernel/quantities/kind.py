"""The record that defines a quantity. The parser, the evaluator, the search and the output all read it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from chess_encodings.model.board import Board, Cell
from chess_encodings.model.pieces import Piece
from prover.kernel.nodes import Binder

KINDS: dict[str, "Kind"] = {}  # by name


@dataclass(frozen=True, eq=False, repr=False)
class Kind:
    """`signature` has the sorts of the arguments, as a statement writes them, and then that of the result.

    A "frame" is a board, or a side alone, which takes its dimension from the cell that follows. `meaning` names the
    piece X, the cells x and y, and the numbers s and t.
    """

    name: str
    signature: str
    meaning: str
    needs_moves: bool = True  # False if a distance is enough, as that of `completed(X)` is
    is_whole: bool = True  # whether each finite value is a whole number
    is_local: bool = False  # whether it has a meaning on an endless board
    is_stated: bool = True  # False for a fact that only steps mention
    piece: Piece | None = None  # where the statement names none
    check: Callable[[Piece, Board, tuple[Cell, ...], tuple[int, ...]], None] | None = None  # raises BadInput
    # Of a distance or an extreme of distances: the widest gap along one axis, from its side and the cells' coordinates.
    gap: Callable[..., int] | None = None
    # A tree over subsets, in the piece X, the board B and the number t. If it is a statement, it has a variable m too,
    # and holds exactly if the quantity is at most m.
    definition: Binder | None = None

    def __post_init__(self) -> None:
        KINDS[self.name] = self

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Callable[[str], "Kind"], tuple[str]]:
        """Kinds are compared by identity, so another process has to find its own."""
        return _named, (self.name,)

    @cached_property
    def cells(self) -> int:
        return self.signature.split().count("cell")

    @cached_property
    def numbers(self) -> int:
        return sum(sort in ("number", "turn") for sort in self.signature.split()[:-1])

    @cached_property
    def is_predicate(self) -> bool:
        return self.signature.endswith("truth")


def _named(name: str) -> Kind:
    return KINDS[name]
