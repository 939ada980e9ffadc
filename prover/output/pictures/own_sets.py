"""The user's own cells: a set on a board of their choice, and marks on any picture."""

from typing import Any

from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.board import LINE, Board, Cell, contains
from chess_encodings.model.pieces import rule_of
from prover.kernel import sets
from prover.kernel.arithmetic import Undecided
from prover.kernel.claim import Apply, Binder, Node, sort_of
from prover.kernel.operations import board_of
from prover.kernel.quantities import MAX_POWER
from prover.language import parse, pointing_into, read
from prover.language.preamble import parts_of
from prover.language.reading import preamble_of
from prover.output.pictures.placements import draw_sets
from prover.output.pictures.scene import Scene, blank_scene
from prover.output.text import cell_text
from prover.search.portfolio.searcher import Searcher

MARKED = "marked"
_ANY_PIECE, _ANY_BOARD = "K", "C(1, 1)"


def scene_of_own_set(subject: str, board: str | None, piece: str | None) -> Scene:
    """A whole board is drawn empty. With no `board`, a set is on the one that it was taken from, or the least box."""
    reading, lets = read(subject), lets_of(subject)
    title, given = reading.text().removeprefix(preamble_of(reading.definitions)), _value(reading.claim)
    if isinstance(given, sets.AllCells) and board is None and piece is None:
        return blank_scene(title, given.board, [(0,) * len(given.board)])
    cells = sorted(sets.listed(given))
    frame = _value(_arguments(lets, _ANY_PIECE, board)[1]) if board is not None else _home(reading.claim, cells)
    whole = board_of(frame, cells[0] if cells else (0, 0))
    if stray := next((cell for cell in cells if not contains(whole, cell)), None):
        raise BadInput(f"the cell {cell_text(stray)} is not on the board")
    scene = blank_scene(title, whole, cells or [(0,) * len(whole)])
    scene.piece = None if piece is None else _value(_arguments(lets, piece, _ANY_BOARD)[0])
    if scene.piece:  # the evaluator refuses a piece that does not suit the board
        Searcher("auto", trust_solver=False).quantity_of(MAX_POWER, [scene.piece, scene.board])
    draw_sets(scene, {"pieces" if piece else "the set": cells}, rule_of(scene.piece) if scene.piece else None)
    return scene


def mark(scene: Scene, cells: str) -> None:
    """`cells` is a set or one cell, after any `let`s."""
    with pointing_into(cells):
        if (sort := sort_of(node := parse(cells))) not in ("cell", "cells"):
            raise BadInput("the cells to mark have to be a set of cells, such as {a1, (2, 3)}")
        listed = [_value(node)] if sort == "cell" else sorted(sets.listed(_value(node)))
    if stray := next((cell for cell in listed if not scene.shows(cell)), None):
        raise BadInput(f"the cell {cell_text(stray)} is not in the picture, so it cannot be marked")
    scene.marks[MARKED] = listed


def lets_of(subject: str) -> str:
    """The definitions that it starts with, as they were written."""
    *lets, last = parts_of(subject)
    return subject[: last.plain.origin((last.start, last.start + 1))[0]] if lets else ""


def _value(node: Node) -> Any:
    try:
        return Searcher("auto", trust_solver=False).exact(node, {})
    except Undecided:
        raise TooLarge("the cells could not be worked out") from None


def _arguments(lets: str, piece: str, board: str) -> tuple[Node, ...]:
    """They are read where any quantity has them, so every spelling of a piece or a board will do."""
    with pointing_into(source := f"{lets}{MAX_POWER.name}({piece}, {board})"):
        if not isinstance(node := parse(source), Apply) or node.name != MAX_POWER.name:
            raise BadInput("expected one piece and one board")
    return node.args


def _home(node: Node, cells: list[Cell]) -> Board:
    """The board that the set was taken from, or else the least that holds it."""
    source = (
        node.domain if isinstance(node, Binder) else node.args[0] if isinstance(node, Apply) and node.args else None
    )
    whole = _value(source) if source is not None and sort_of(source) == "cells" else None
    if isinstance(whole, sets.AllCells) and all(cell in whole for cell in cells):
        return whole.board
    if not cells or len(set(map(len, cells))) > 1:
        raise BadInput("the set is empty, so give its board" if not cells else "the cells differ in their dimension")
    if min(map(min, cells)) < 0:
        return Board.of([LINE] * len(cells[0]))
    return Board(max(column) + 1 for column in zip(*cells, strict=True))
