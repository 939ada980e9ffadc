"""Standard input and output: text in, results out, and progress on a terminal."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from chess_encodings.errors import BadInput
from prover.kernel.limits import MAX_TEXT

_COLOURS = {"PROVED": "green", "REFUTED": "red", "UNKNOWN": "yellow"}
PROGRESS_DELAY = 0.7


def read_text(argument: str) -> str:
    """The argument, or standard input if it is `-`."""
    if argument != "-":
        return argument
    raw = sys.stdin.buffer.read(4 * MAX_TEXT + 8)
    try:
        return raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig").strip()
    except UnicodeDecodeError:
        raise BadInput("standard input is not UTF-8 or UTF-16 text") from None


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def say(text: str, end: str = "\n") -> None:
    """Print a result. On a terminal, a verdict that starts it is coloured."""
    word = text.partition(" ")[0].rstrip(":")
    try:
        if word in _COLOURS and wants_colour():
            from typer import style

            text = style(word, fg=_COLOURS[word], bold=True) + text[len(word) :]
        print(text, end=end, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        raise OSError(None, error.strerror, "standard output") from None  # with no errno, Typer lets it through


def warn(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@contextmanager
def progress() -> Iterator[Callable[[str], None] | None]:
    """A function that shows the current activity, once the work has lasted a moment. None without a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    latest, done = ["working"], threading.Event()

    def display() -> None:
        if done.wait(PROGRESS_DELAY):
            return
        from rich.console import Console
        from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

        columns = SpinnerColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as shown:
            task = shown.add_task(latest[0], total=None)
            while not done.wait(0.1):
                shown.update(task, description=latest[0])

    thread = threading.Thread(target=display, daemon=True)
    thread.start()
    try:
        yield lambda activity: latest.__setitem__(0, activity)
    finally:
        done.set()
        thread.join()
