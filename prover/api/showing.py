"""`show`."""

import os
import time
from dataclasses import replace
from pathlib import Path

from chess_encodings import clock
from chess_encodings.errors import BadInput, TooLarge
from prover.files import FilePath, replacing
from prover.kernel.claim import sort_of
from prover.kernel.step import Rejected
from prover.language import parse, pointing_into
from prover.output.pictures import own_sets
from prover.output.pictures.characters import as_text
from prover.output.pictures.formats import FORMATS, figure
from prover.output.pictures.scene import Scene
from prover.output.pictures.style import Style
from prover.output.pictures.subjects import names_a_reach, scene_of
from prover.search.portfolio import run, verification
from prover.search.portfolio.outcome import Options, Outcome


def image_format(path: FilePath) -> str:
    if (format := Path(path).suffix.lower()[1:]) not in FORMATS:
        raise BadInput(f"a picture's file name has to end in .svg, .png, .pdf or .tex: {path}")
    return format


class Picture:
    """A board with its numbers. It prints as text, and draws itself in a notebook."""

    def __init__(self, scene: Scene, verdict: str, style: Style) -> None:
        self._scene, self._style = scene, style
        self.verdict = verdict

    def text(self, columns: int = 120, colour: bool = False) -> str:
        return as_text(self._scene, columns, colour and not self._style.grey)

    def save(self, path: FilePath, *, title: str | None = None, **style: bool | None) -> None:
        """Write an .svg, .png or .pdf file, or TikZ in a .tex file. The options override those given to `show`."""
        image = figure(_titled(self._scene, title), replace(self._style, **style), image_format(path))  # type: ignore[arg-type]
        with replacing(path) as file:
            file.write(image)

    def __repr__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return figure(self._scene, self._style, "svg").decode()


def _titled(scene: Scene, title: str | None) -> Scene:
    if title is None:
        return scene
    printable = "".join(character if character.isprintable() else " " for character in title)
    return replace(scene, title=" ".join(printable.split()), is_own_title=True)


def _is_text(subject: FilePath) -> bool:
    return isinstance(subject, str) and not subject.lower().endswith(".zip") and not os.path.isfile(subject)


def _is_own_set(subject: str, is_placed: bool) -> bool:
    """A set that is made from a reach has a better picture, with its distances, unless the user has placed it."""
    return sort_of(node := parse(subject)) == "cells" and (is_placed or not names_a_reach(node))


def _outcome(subject: FilePath, options: Options) -> Outcome:
    if isinstance(subject, str) and _is_text(subject):
        return (run.check if sort_of(parse(subject)) == "truth" else run.value)(subject, options)
    try:
        with verification.reading(subject, options.timeout) as certificate:
            return run.replayed(certificate)[0]
    except Rejected as error:
        raise BadInput(f"the certificate is rejected, so it shows nothing: {error}") from None


def _scene(subject: FilePath, options: Options, board: str | None, piece: str | None) -> tuple[Scene, str]:
    start, is_placed = time.monotonic(), board is not None or piece is not None
    if isinstance(subject, str) and _is_text(subject) and _is_own_set(subject, is_placed):
        with clock.attempt(options.seconds), pointing_into(subject):
            return own_sets.scene_of_own_set(subject, board, piece), "proved"
        raise TooLarge("the time limit was reached before the set was worked out")
    if is_placed:
        raise BadInput("a board or a piece can be given only for a set of cells, such as {a1, c2}")
    outcome = _outcome(subject, options)
    return scene_of(outcome, options.seconds - (time.monotonic() - start)), outcome.verdict


def show(
    subject: FilePath,
    *,
    engine: str = "auto",
    timeout: float | None = None,
    board: str | None = None,
    piece: str | None = None,
    mark: str | None = None,
    title: str | None = None,
    grey: bool = False,
    checkerboard: bool | None = None,
    numbers: bool = True,
    legend: bool = True,
    algebraic: bool = False,
) -> Picture:
    """Draw a statement's deciding case, an expression, a set of cells, or a certificate's counterexample or witness.

    `board` and `piece` place a set. `mark` is a further set to frame. An empty `title` leaves it out.
    """
    options = Options(engine, timeout)
    scene, verdict = _scene(subject, options, board, piece)
    if mark is not None:
        lets = own_sets.lets_of(str(subject)) if _is_text(subject) else ""
        try:
            with clock.until(time.monotonic() + options.seconds):
                own_sets.mark(scene, lets + mark)
        except clock.OutOfTime:
            raise TooLarge("the time limit was reached before the cells to mark were worked out") from None
    return Picture(_titled(scene, title), verdict, Style(grey, checkerboard, numbers, legend, algebraic))
