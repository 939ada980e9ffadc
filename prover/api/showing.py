"""`show`."""

import os
import time
from pathlib import Path

from chess_encodings.errors import BadInput
from prover.files import FilePath, replacing
from prover.kernel.claim import sort_of
from prover.kernel.step import Rejected
from prover.language import parse
from prover.output.pictures.characters import as_text
from prover.output.pictures.scene import Scene
from prover.output.pictures.subjects import scene_of
from prover.search.portfolio import run, verification
from prover.search.portfolio.outcome import Options, Outcome


def image_format(path: FilePath) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".svg", ".png"):
        raise BadInput(f"a picture's file name has to end in .svg or .png: {path}")
    return suffix[1:]


class Picture:
    """A board with its numbers. It prints as text, and draws itself in a notebook."""

    def __init__(self, scene: Scene, verdict: str) -> None:
        self._scene = scene
        self.verdict = verdict

    def text(self, columns: int = 120, colour: bool = False) -> str:
        return as_text(self._scene, columns, colour)

    def save(self, path: FilePath) -> None:
        """Write an .svg or a .png file."""
        image = self._image(image_format(path))
        with replacing(path) as file:
            file.write(image)

    def _image(self, format: str) -> bytes:
        from prover.output.pictures.figures import as_image

        return as_image(self._scene, format)

    def __repr__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self._image("svg").decode()


def _outcome(subject: FilePath, options: Options) -> Outcome:
    if isinstance(subject, str) and not subject.lower().endswith(".zip") and not os.path.isfile(subject):
        return (run.check if sort_of(parse(subject)) == "truth" else run.value)(subject, options)
    try:
        with verification.reading(subject, options.timeout) as certificate:
            return run.replayed(certificate)[0]
    except Rejected as error:
        raise BadInput(f"the certificate is rejected, so it shows nothing: {error}") from None


def show(subject: FilePath, *, engine: str = "auto", timeout: float | None = None) -> Picture:
    """Draw a statement's deciding case, an expression, or a certificate's counterexample or witness."""
    options, start = Options(engine, timeout), time.monotonic()
    outcome = _outcome(subject, options)
    return Picture(scene_of(outcome, options.seconds - (time.monotonic() - start)), outcome.verdict)
