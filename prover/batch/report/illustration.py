"""The picture of a refutation. It is drawn in a process that can be killed, since its numbers take a search."""

from dataclasses import dataclass, fields, replace
from typing import Any

from chess_encodings import clock
from chess_encodings.errors import BadInput
from prover.batch.rows import Row
from prover.output.pictures.layout import drawing_of
from prover.output.pictures.style import Style
from prover.output.pictures.subjects import small_scene_of
from prover.output.pictures.svg import as_svg
from prover.output.pictures.tikz import as_tikz, share_of_memory
from prover.search.portfolio.outcome import Outcome

MAX_CELLS = 1024
SECONDS = 2.0


@dataclass(frozen=True)
class Illustration:
    """With no `svg`, there is a picture to be had, but not within a report's limits."""

    svg: str = ""
    tikz: str = ""
    width: float = 0  # in points
    height: float = 0


def illustrate(row: Row) -> Illustration | None:
    """None if the counterexample is on no board."""
    scene = None
    try:
        with clock.attempt(SECONDS):
            scene = small_scene_of(_outcome(row), MAX_CELLS)
    except BadInput:
        return None
    if scene is None:
        return Illustration()
    drawing = drawing_of(replace(scene, title=""), Style())
    if share_of_memory(drawing) > 0.4:  # report.tex copies a claim to measure it
        return Illustration()
    return Illustration(
        as_svg(drawing, "The counterexample on its board"), as_tikz(drawing), drawing.width, drawing.height
    )


def _outcome(row: Row) -> Outcome:
    """JSON has lists for the sets that the variables stand for."""
    example = row["counterexample"]
    bindings = {name: _restored(value) for name, value in example["bindings"].items()}
    known = {field.name: row[field.name] for field in fields(Outcome) if field.name in row}
    return Outcome(**{**known, "counterexample": {**example, "bindings": bindings}})


def _restored(value: Any) -> Any:
    is_set = isinstance(value, list) and all(isinstance(member, list) for member in value)
    return frozenset(map(tuple, value)) if is_set else value
