"""Choosing what to draw for an outcome: the first quantity or set of its deciding case."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from chess_encodings import clock
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model import board as boards
from chess_encodings.model.board import ENDLESS, Cell, shifted
from chess_encodings.model.isometries import Isometries
from chess_encodings.model.moves import power
from chess_encodings.model.pieces import Piece, rule_of
from chess_encodings.model.sweep import cells_of
from chess_encodings.model.symmetry import Symmetry, symmetry, whole_group
from chess_encodings.model.windows import margin_of_ball, window
from prover.kernel import sets
from prover.kernel.arithmetic import INF, Exact
from prover.kernel.claim import QUANTITIES, Apply, Node
from prover.kernel.maps import on_rank
from prover.kernel.operations import board_of
from prover.kernel.quantities import CLOSED_TOUR, COMPONENTS, DEPTH, DISTANCE, INTERCEPTS, ORBITS, POWER, POWERS
from prover.kernel.quantity import Quantity
from prover.language import parse, read
from prover.language.reading import preamble_of
from prover.output.pictures.placements import draw_sets, scene_of_sets
from prover.output.pictures.scene import Scene, blank_scene, can_number, can_shade
from prover.output.text import headline
from prover.search.bounds import settle_detour
from prover.search.distance.single_source import single_source_cost
from prover.search.portfolio.outcome import Outcome
from prover.search.portfolio.run import GRACE_SECONDS
from prover.search.portfolio.searcher import Searcher
from prover.search.portfolio.values import quantity_text

MAX_MAP_SECONDS = 60.0
Entry = dict[str, Any]


def names_a_reach(node: Node) -> bool:
    return any(part.name == "reach" for part in _outside_binders(node))


def _outside_binders(node: Node) -> Iterator[Apply]:
    if isinstance(node, Apply):
        yield node
        for argument in node.args:
            yield from _outside_binders(argument)


def _short(piece: Piece) -> str:
    return str(piece) if len(str(piece)) < 30 else "the piece"


def _cells(listed: Any) -> list[Cell]:
    return [tuple(cell) for cell in listed]


def scene_of(outcome: Outcome, seconds: float) -> Scene:
    """If the numbers on the cells take over so many seconds, the picture has just the result's own cells."""
    with clock.attempt(seconds):
        return _scene(outcome, with_maps=True)
    with clock.until(time.monotonic() + GRACE_SECONDS):
        scene = _scene(outcome, with_maps=False)
    scene.title += " (no time was left for the numbers on the cells)"
    return scene


def small_scene_of(outcome: Outcome, most_cells: int) -> Scene | None:
    """None if the board has more cells, which is found before any is numbered."""
    board = _scene(outcome, with_maps=False).board
    return _scene(outcome, with_maps=True) if can_number(board) and math.prod(board) <= most_cells else None


def _scene(outcome: Outcome, with_maps: bool) -> Scene:
    example, searcher = outcome.counterexample or outcome.witness or {}, Searcher("auto", trust_solver=False)
    whole, case = read(outcome.statement), example.get("statement")
    preamble, title = preamble_of(outcome.definitions), headline(outcome)
    parts = list(_outside_binders(tree := parse(preamble + case) if case else whole.claim))
    part = next((part for part in parts if part.name in (*QUANTITIES, "reach", "legal")), None)
    named = {name: value for name, value in example.get("bindings", {}).items() if isinstance(value, frozenset)}
    best: Entry = next((entry["sets"] for entry in example.get("quantities", ()) if "sets" in entry and not part), {})
    within = parse(preamble + example["within"]) if "within" in example else None
    if (named or not part) and (drawn := scene_of_sets(title, searcher, tree, named or best, within)):
        return drawn
    if part is None:
        raise BadInput("there is no one board to draw: give a single case, such as d_8^2(N), with no 'for'")
    if part.name in QUANTITIES:
        quantity = searcher.quantity(part, {})
        name = whole.shortened(quantity_text(quantity))
        entry: Entry = next((entry for entry in example.get("quantities", ()) if entry["quantity"] == name), {})
        shown = [*quantity.cells, *_cells(entry.get("path", ()))]
        margin = quantity.rule.reach if quantity.has_rule else 1
        if quantity.kind is POWER and quantity.board.kind == ENDLESS:
            margin = margin_of_ball(quantity.rule, quantity.board, quantity.cells[0], 1)
        scene = blank_scene(title, quantity.board, shown, margin)
        scene.piece, scene.with_maps = quantity.piece, with_maps
        _draw_quantity(scene, searcher, quantity, entry)
        return scene
    piece, frame, given, *moves = (searcher.exact(argument, {}) for argument in part.args)
    board = board_of(frame, given[0] if part.name == "legal" else given)
    is_ball = part.name == "reach" and board.kind == ENDLESS
    margin = margin_of_ball(rule_of(piece), board, given, moves[0]) if is_ball else 1
    scene = blank_scene(title, board, given if part.name == "legal" else [given], margin)
    scene.piece, scene.with_maps = piece, with_maps
    if part.name == "legal":
        _draw_steps(scene, list(given), "step")
        scene.marks = {"the step that is no move": _cells(example["cells"])} if "illegal_step" in example else {}
        return scene
    _draw_distances(scene, searcher, Quantity(DISTANCE, piece, board, (given, given)), moves[0])
    if with_maps and parts[0] is not part and outcome.value is not None and outcome.value.startswith("{"):
        scene.marks["the set"] = sorted(sets.listed(searcher.exact(parts[0], {})))
    for key, meaning in (("missing", "missing from the right side"), ("extra", "extra on the right side")):
        if found := [cell for cell in _cells(example.get(key, ())) if scene.shows(cell)]:
            scene.marks[meaning] = found
    return scene


def _draw_ball(scene: Scene, searcher: Searcher, quantity: Quantity, moves: int) -> None:
    """On an endless board, the numbers up to so many moves are those of a window that none of the paths leaves."""
    source = quantity.cells[0]
    with suppress(BadInput):  # a slide has no end, or the window no room
        part, corner = window(quantity.board, [source], margin_of_ball(quantity.rule, quantity.board, source, moves))
        inner = Scene("", part, with_maps=scene.with_maps)
        _draw_distances(inner, searcher, Quantity(DEPTH, quantity.piece, part, (shifted(source, corner, -1),)), moves)
        numbers = ((shifted(cell, corner), number) for cell, number in inner.numbers.items())
        scene.legend, scene.numbers = inner.legend, {cell: number for cell, number in numbers if scene.shows(cell)}


def _affordable(scene: Scene, searcher: Searcher, quantity: Quantity, searches: int) -> bool:
    with suppress(TooLarge):
        cheap = (
            scene.with_maps
            and can_shade(scene.board)
            and single_source_cost("sweep", quantity) * searches < MAX_MAP_SECONDS
        )
        return cheap and settle_detour(searcher, quantity)
    return False


def _draw_distances(scene: Scene, searcher: Searcher, quantity: Quantity, most: Exact = INF) -> None:
    source = quantity.cells[0]
    scene.marks["start"], scene.origin = [source], source
    if scene.is_cut:
        if scene.path or most < INF:
            _draw_ball(scene, searcher, quantity, int(most) if most < INF else len(scene.path) - 1)
    elif _affordable(scene, searcher, quantity, 1):
        found = searcher.ledger.distances(quantity.piece, quantity.board, source)
        scene.legend = f"moves of {_short(quantity.piece)} from the start"
        scene.numbers = dict.fromkeys(boards.cells(scene.board), INF) if most == INF else {}
        for distance in (distance for distance in found.counts if distance <= most):
            clock.tick()
            level = found.within(distance) ^ found.within(distance - 1)
            scene.numbers |= dict.fromkeys(cells_of(scene.board, level), distance)


def _draw_by_orbit(scene: Scene, orbits: Symmetry | Isometries, legend: str, measure: Callable[[Cell], Exact]) -> None:
    values = {cell: measure(cell) for cell in orbits.representatives()}
    for cell in boards.cells(scene.board):
        clock.tick()
        scene.numbers[cell] = values[orbits.representative(cell)]
    scene.legend = legend


def _draw_steps(scene: Scene, path: list[Cell], noun: str) -> None:
    scene.path, scene.legend = path, f"the {noun} at which a cell is reached"
    scene.origin = next(iter(path), None)
    scene.numbers = {cell: number for number, cell in reversed(list(enumerate(path)))}


def _draw_chase(scene: Scene, chaser: list[Cell], pawn: list[Cell]) -> None:
    _draw_steps(scene, chaser, "chaser's move")
    scene.marks = {"the pawn's way, p0 first": pawn}
    scene.symbols = {cell: f"p{time}" for time, cell in enumerate(pawn) if cell not in scene.numbers}


def _without_repeats(cells: list[Cell]) -> list[Cell]:
    return [*cells[:1], *(cell for before, cell in pairwise(cells) if cell != before)]


def _draw_quantity(scene: Scene, searcher: Searcher, quantity: Quantity, entry: Entry) -> None:
    kind, board, piece = quantity.kind, quantity.board, quantity.piece
    scene.path = _cells(entry.get("path", ()))
    scene.moves = [(n, ", ".join(f"x{a + 1}{s:+d}" for a, s in steps)) for n, steps in entry.get("moves", ())]
    if "tour" in entry:
        _draw_steps(scene, _cells(entry["tour"]), "move")
        scene.path = scene.path + scene.path[:1] * (kind is CLOSED_TOUR)
    elif "placement" in entry or "sets" in entry:
        draw_sets(scene, entry.get("sets") or {"pieces": entry["placement"]}, quantity.rule)
    elif "removed" in entry:
        scene.symbols = dict.fromkeys(_cells(entry["removed"]), "x")
        scene.marks = {"removing these leaves too many parts": _cells(entry["removed"])}
    elif "play" in entry:
        _draw_chase(scene, *(_without_repeats(_cells(p[key] for p in entry["play"])) for key in ("king", "pawn")))
    elif kind is INTERCEPTS:
        start, last = quantity.cells[1], quantity.cells[1][1] + entry.get("time", min(board[1], 1000))
        pawn = [on_rank(start, rank) for rank in range(start[1], min(last + 1, board[1], start[1] + 1000))]
        _draw_distances(scene, searcher, quantity)
        scene.marks["the pawn's way: it is met where the number is at most its steps"] = pawn
    elif quantity.cells:
        _draw_distances(scene, searcher, quantity, 1 if kind is POWER else INF)
    elif scene.with_maps and can_shade(board):
        _draw_whole_board(scene, searcher, quantity)
    if "centre" in entry:
        scene.marks["a centre"] = [tuple(entry["centre"])]
    elif "axiom" in entry:
        scene.marks = {f"where {entry['axiom']} fails": _cells(entry["cells"])}
    elif "cells" in entry and kind is not INTERCEPTS:
        scene.marks |= {"start": _cells(entry["cells"][:1]), "end": _cells(entry["cells"][1:])}
    if not (scene.numbers or scene.marks or can_number(board)):
        cause = f"the board of {piece} is too large to draw" if scene.with_maps else "the time limit was reached"
        raise TooLarge(f"{cause}, and the result names no cells")


def _draw_whole_board(scene: Scene, searcher: Searcher, quantity: Quantity) -> None:
    piece, board = quantity.piece, quantity.board
    orbits = whole_group(piece, board) if quantity.kind is ORBITS else symmetry(piece, board)
    if quantity.kind in POWERS:
        _draw_by_orbit(scene, orbits, f"moves that {_short(piece)} has", lambda cell: power(quantity.rule, board, cell))
    elif quantity.kind is ORBITS:
        numbers = {cell: number for number, cell in enumerate(orbits.representatives(), 1)}
        _draw_by_orbit(scene, orbits, "the number of the cell's orbit", numbers.__getitem__)
    elif quantity.kind is COMPONENTS:
        scene.legend = "the number of the cell's component"
        for number, component in enumerate(searcher.ledger.components(quantity.rule, board), 1):
            scene.numbers |= dict.fromkeys(cells_of(board, component), number)
    elif _affordable(scene, searcher, quantity, orbits.orbit_count()):
        search = searcher.ledger.distances
        _draw_by_orbit(
            scene, orbits, f"eccentricity of {_short(piece)}", lambda x: search(piece, board, x).eccentricity
        )
