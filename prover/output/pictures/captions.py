"""The words round a board: its title above, and its legend below."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

from prover.kernel.arithmetic import INF, Exact
from prover.output.pictures.drawing import Colour, Item, Label, Point, Shape, rectangle, text_width
from prover.output.pictures.marks import Stamp
from prover.output.pictures.scene import Scene
from prover.output.pictures.style import FRAME

TITLE_SIZE, LEGEND_SIZE, LINE, KEY_SIDE = 10.0, 8.0, 13.0, 10.0
MAX_TITLE_LINES = 4
SCALE_WIDTH, MAX_SCALE_STEPS = 120.0, 40
Key = tuple[str, Stamp]  # what a mark means, and how it is drawn
Line = list[Item]


def title_labels(scene: Scene, foot: Point, width: float) -> list[Label]:
    """From the last line up. A statement is in typewriter type, as it is typed."""
    is_code = not scene.is_own_title
    size = TITLE_SIZE - is_code
    letters = int(width / text_width("x", size, is_code))
    lines = textwrap.wrap(scene.title, letters, max_lines=MAX_TITLE_LINES, placeholder=" ...")
    return [
        Label(line, [(foot[0], foot[1] + number * LINE)], size, is_code=is_code)
        for number, line in enumerate(reversed(lines))
    ]


def legend_lines(
    keys: Sequence[Key], scale: Mapping[Exact | None, Colour], caption: Sequence[str], head: Point, width: float
) -> list[Line]:
    """Centred below `head`: the scale of shades if there is one, the keys, and the caption."""
    lines: list[Line] = []

    def place() -> Point:
        return head[0], head[1] - len(lines) * LINE

    if finite := {number: colour for number, colour in scale.items() if number is not None and number != INF}:
        lines.append(list(_scale(finite, place())))
    for row in _key_rows(keys, width):
        lines.append(list(_keys(row, place())))
    letters = int(width / text_width("x", LEGEND_SIZE))
    for words in (line for sentence in caption for line in textwrap.wrap(sentence, letters)):
        lines.append([Label(words, [place()], LEGEND_SIZE)])
    return lines


def _key_width(key: Key) -> float:
    return KEY_SIDE + 4 + text_width(key[0], LEGEND_SIZE) + 8


def _key_rows(keys: Sequence[Key], width: float) -> list[list[Key]]:
    rows: list[list[Key]] = []
    for key in keys:
        if not rows or sum(map(_key_width, [*rows[-1], key])) > width:
            rows.append([])
        rows[-1].append(key)
    return rows


def _keys(row: Sequence[Key], middle: Point) -> Iterator[Item]:
    x, y = middle[0] - sum(map(_key_width, row)) / 2 + 4, middle[1]
    for meaning, stamp in row:
        yield from stamp([(x + KEY_SIDE / 2, y + 2.7)], KEY_SIDE)
        yield Label(meaning, [(x + KEY_SIDE + 4, y)], LEGEND_SIZE, align="left")
        x += _key_width((meaning, stamp))


def _scale(colours: Mapping[Exact, Colour], middle: Point) -> Iterator[Item]:
    numbers, (left, y) = sorted(colours), (middle[0] - SCALE_WIDTH / 2, middle[1])
    shown = numbers[:: 1 + len(numbers) // MAX_SCALE_STEPS]
    for place, number in enumerate(shown):
        start = SCALE_WIDTH * place / len(shown)  # each runs under the next, so that no seam shows
        yield Shape([rectangle(left + start, y - 1, SCALE_WIDTH - start, 7)], fill=colours[number])
    yield Shape([rectangle(left, y - 1, SCALE_WIDTH, 7)], stroke=FRAME)
    yield Label(str(numbers[0]), [(left - 4, y)], LEGEND_SIZE, align="right")
    yield Label(str(numbers[-1]), [(left + SCALE_WIDTH + 4, y)], LEGEND_SIZE, align="left")
