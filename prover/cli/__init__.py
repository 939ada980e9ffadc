"""The `prover` command."""

import gc
import os
import sys
from contextlib import suppress

from chess_encodings.clock import OutOfTime
from chess_encodings.errors import BadInput, TooLarge
from prover.faults import Fault, NotElaborated
from prover.kernel.step import Rejected


def main() -> None:
    """Every failure ends as one line on standard error, and the documented exit status."""
    gc.set_threshold(50_000)  # few objects here are in cycles, and a short run never has to look for them
    try:
        from prover.cli.app import application

        for stream in (sys.stdout, sys.stderr):
            with suppress(AttributeError):
                stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
        application(sys.argv[1:])(prog_name="prover")
    except KeyboardInterrupt:
        _fail("interrupted", 130)
    except BadInput as error:
        _fail(f"error: {error}", 2)
    except Rejected as error:
        _fail(f"rejected: {error}", 1)
    except OutOfTime:
        _fail("unknown: the time limit was reached", 3)
    except (TooLarge, MemoryError, NotElaborated) as error:
        _fail(f"unknown: {str(error) or 'out of memory'}", 3)
    except OSError as error:
        _fail(f"error: {error.filename or 'input or output'}: {error.strerror or error}", 2)
    except Exception as error:
        if os.environ.get("PROVER_DEBUG"):
            raise
        cause = str(error) if isinstance(error, Fault) else f"{type(error).__name__}: {error}"
        _fail(f"internal fault, so there is no verdict: {cause}", 4)
    finally:
        gc.freeze()  # or the interpreter would collect garbage on its way out


def _fail(message: str, status: int) -> None:
    with suppress(OSError):
        print(f"prover: {message}", file=sys.stderr)
    sys.exit(status)
