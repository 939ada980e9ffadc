"""Standard input and output: text in, results out, and progress on a terminal."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from prover.kernel.limits import MAX_TEXT
from prover.language import decoding

_COLOURS = {"PROVED": "green", "REFUTED": "red", "UNKNOWN": "yellow"}
PROGRESS_DELAY = 0.7
CLOSED_PIPE = 141  # the status of a program that SIGPIPE ended, as `| head` expects


def read_text(argument: str) -> str:
    """The argument, or standard input if it is `-`."""
    if argument != "-":
        return argument
    text, is_guess = decoding.decode(sys.stdin.buffer.read(4 * MAX_TEXT + 8), "standard input")
    if is_guess:
        decoding.check_guess(text)
        warn(f"prover: standard input is not Unicode, so it was read as {decoding.GUESS}, which is a guess")
    return text.strip()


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
        _discard(sys.stdout)
        if isinstance(error, BrokenPipeError):
            raise SystemExit(CLOSED_PIPE) from None
        raise OSError(None, error.strerror, "standard output") from None  # with no errno, Typer lets it through


def warn(text: str) -> None:
    """A log that is closed or full is no reason to stop."""
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Or the flush at exit fails again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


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
