"""A scene for the terminal: a grid of slices, or a table of moves if the board is too large."""

from collections.abc import Iterator
from itertools import pairwise

from chess_encodings.model.board import Cell, describe
from prover.output.pictures.scene import Scene, can_number, is_dark, plane, slice_name
from prover.output.text import cell_text

BRACKETS = ("[]", "()", "<>", "{}")
ON_THE_PATH = " *"
MAX_ROWS = 2000


def _change(source: Cell, target: Cell) -> str:
    """Such as `x1+2, x4-1`. Where many axes make the same step, they are counted."""
    steps: dict[int, list[int]] = {}
    for axis, (a, b) in enumerate(zip(source, target, strict=True), 1):
        if a != b:
            steps.setdefault(b - a, []).append(axis)
    if sum(map(len, steps.values())) > 12:
        return ", ".join(f"{step:+d} on {len(axes)} axes" for step, axes in steps.items())
    return ", ".join(f"x{axis}{step:+d}" for axis, step in sorted((a, s) for s, axes in steps.items() for a in axes))


def move_table(scene: Scene) -> Iterator[str]:
    name = "part of the board" if scene.is_cut else f"board {describe(scene.board)[:60]}"
    yield f"The {name} is too large for a grid."
    for meaning, marked in scene.marks.items():
        yield f"{meaning}: {', '.join(map(cell_text, marked[:MAX_ROWS]))}"
    rows = [("times", "change", ""), *((str(times), change, "") for times, change in scene.moves)]
    if scene.path:
        spelt = len(scene.board) <= 12
        rows = [("move", "change", "cell" * spelt)]
        rows += [(str(n), _change(*step), cell_text(step[1]) * spelt) for n, step in enumerate(pairwise(scene.path), 1)]
    widths = [max(len(row[column]) for row in rows) for column in (0, 1)]
    for first, change, cell in rows[: MAX_ROWS + 1] if len(rows) > 1 else ():
        yield f"{first:>{widths[0]}}  {change:{widths[1]}}  {cell}".rstrip()
    if len(rows) > MAX_ROWS + 1:
        yield f"... and {len(rows) - MAX_ROWS - 1:,} more; the certificate has them all"


def _grid(scene: Scene, columns: int, coloured: bool) -> Iterator[str]:
    colours, (across, up), (left, bottom) = scene.colours(), plane(scene.board), scene.lows[:2]
    frames = dict.fromkeys(() if scene.counts_the_path else scene.path, ON_THE_PATH)
    for marked, frame in zip(scene.marks.values(), BRACKETS, strict=False):
        frames |= dict.fromkeys(marked, frame)
    labels = [*map(scene.label, [*scene.numbers, *scene.symbols]), str(left), str(left + across - 1)]
    width, margin = max(map(len, labels)), max(len(str(y)) for y in (bottom, bottom + up - 1))

    def square(cell: Cell) -> str:
        if scene.is_hole(cell):
            return " " * (width + 2)
        before, after = list(frames.get(cell, "  "))
        words, colour = f"{before}{scene.label(cell) or '.':>{width}}{after}", colours[scene.numbers.get(cell)]
        ink = 97 if is_dark(colour) else 30
        return f"\x1b[{ink};48;2;{';'.join(map(str, colour))}m{words}\x1b[0m" if coloured else words

    inner = across * (width + 2)
    padded = max(inner, *(len(slice_name(rest)) for (rest,) in scene.slice_rows(1)))

    def block(rest: Cell) -> Iterator[str]:
        yield from [f"{'':{margin}} {slice_name(rest):{padded}}"] * bool(rest)
        for y in reversed(range(up)):
            squares = "".join(square(scene.cell_in(x, y, rest)) for x in range(across))
            yield f"{y + bottom:>{margin}} {squares}{'':{padded - inner}}"
        yield f"{'':{margin}} {''.join(f' {x + left:>{width}} ' for x in range(across)):{padded}}"

    for row in scene.slice_rows(max(1, (columns + 2) // (margin + padded + 3))):
        yield ""
        yield from ("  ".join(parts).rstrip() for parts in zip(*map(block, row), strict=True))
    keys = [f"{frame[0]} {frame[1]} {meaning}" for meaning, frame in zip(scene.marks, BRACKETS, strict=False)]
    keys += ["* on the path"] * (ON_THE_PATH in frames.values())
    yield ""
    yield "; ".join(
        [*([f"numbers: {scene.legend}"] if scene.numbers else []), *keys, "x1 runs across, x2 up", *scene.bearings]
    )
    if scene.path and not scene.counts_the_path:
        yield "path: " + " -> ".join(map(cell_text, scene.path))


def as_text(scene: Scene, columns: int = 120, coloured: bool = False) -> str:
    lines = _grid(scene, columns, coloured) if can_number(scene.board) else move_table(scene)
    return "\n".join([scene.title, *lines]).lstrip("\n")
