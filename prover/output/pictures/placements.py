"""Sets of cells, drawn as pieces on their board."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.attacks import neighbours
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import ENDLESS, Board, Cell, contains
from chess_encodings.model.pieces import rule_of
from prover.kernel import sets
from prover.kernel.arithmetic import Undecided
from prover.kernel.claim import ABOUT_ATTACKS, Apply, Binder, Node, walk
from prover.kernel.evaluate import Evaluator
from prover.kernel.operations import board_of
from prover.kernel.query import is_over_sets
from prover.kernel.trees import free_variables
from prover.output.pictures.scene import SYMBOLS, Scene, blank_scene


def draw_sets(scene: Scene, named: Mapping[str, Any], rule: Rule | None) -> None:
    """One set comes with its attacks. Many sets, as of a colouring, are told apart by numbers."""
    listed = {name: sorted(map(tuple, members)) for name, members in named.items()}
    if len(listed) > len(SYMBOLS):
        scene.numbers = {cell: number for number, cells in enumerate(listed.values(), 1) for cell in cells}
        scene.legend = f"the cell's set, of {', '.join(listed)}"
        return
    scene.marks, scene.sets = listed, dict(zip(listed, SYMBOLS, strict=False))
    scene.symbols = {cell: scene.sets[name] for name, cells in listed.items() for cell in cells}
    if rule and len(listed) == 1 and not scene.is_cut:
        scene.legend = "how many pieces attack the cell"
        for cell in (cell for source in scene.symbols for cell in neighbours(rule, scene.board, source)):
            scene.numbers[cell] = scene.numbers.get(cell, 0) + 1


def scene_of_sets(
    title: str, known: Evaluator, tree: Node, named: Mapping[str, Any], within: Node | None
) -> Scene | None:
    """The `named` sets, or else the one that the tree gives outright. `within` is the first set's range."""

    def value(node: Node) -> Any:
        with suppress(Undecided, BadInput, TooLarge):
            return None if free_variables(node) else known.exact(node, {})
        return None

    forms = [part for part in walk(tree) if isinstance(part, Apply) and part.name in ABOUT_ATTACKS[1:]]
    given = next(filter(None, (value(form.args[2]) for form in forms)), None)
    if not (named := named or ({"pieces": sets.listed(given)} if given else {})):
        return None
    members: list[Cell] = [tuple(cell) for cells in named.values() for cell in cells]
    for piece, frame in (map(value, form.args[:2]) for form in forms):
        board = board_of(frame, members[0] if members else (0, 0)) if piece and frame else None
        if board and all(contains(board, cell) for cell in members) and (members or board.kind != ENDLESS):
            scene = blank_scene(title, board, members)
            scene.piece = piece
            draw_sets(scene, named, rule_of(piece))
            return scene
    ranges = (part.domain for part in walk(tree) if isinstance(part, Binder) and is_over_sets(part))
    whole = value(within) if within else getattr(next(filter(None, map(value, ranges)), None), "cells", None)
    if not isinstance(whole, sets.AllCells) or not all(cell in whole for cell in members):
        whole = sets.AllCells(Board.of_cells({*members, *sets.listed(whole or frozenset())}))
    draw_sets(scene := Scene(title, whole.board), named, None)
    return scene
