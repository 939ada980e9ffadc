"""The child process: it reads pickled jobs from its parent, and writes back what they give."""

import fcntl
import inspect
import os
import pickle
import resource
import select
import signal
import sys
from contextlib import suppress


def _die_with_parent(lifeline: int) -> None:
    """A solver may hold the GIL, so no thread can watch. Closing the pipe's other end raises SIGIO, which kills."""
    signal.signal(signal.SIGIO, signal.SIG_DFL)
    with suppress(OSError):
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())  # the whole process group
        fcntl.fcntl(lifeline, fcntl.F_SETFL, fcntl.fcntl(lifeline, fcntl.F_GETFL) | os.O_ASYNC)
    ended = select.poll()
    ended.register(lifeline, select.POLLIN)
    if ended.poll(0):  # the parent died while this process started, and may have left a job in the pipe
        sys.exit(1)


def serve(lifeline: int, memory: int) -> None:
    _die_with_parent(lifeline)
    with suppress(OSError, ValueError):  # a lower hard limit stays
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a solver prints must not mix with the replies

    def send(kind: str, content: object) -> None:
        message = pickle.dumps((kind, content))
        replies.write(len(message).to_bytes(8, "big"))
        replies.write(message)
        replies.flush()

    jobs = os.fdopen(0, "rb")
    while jobs.peek(1):
        try:
            job, args = pickle.load(jobs)
            result = job(*args)
            for item in result if inspect.isgenerator(result) else ():
                send("item", item)
            send("result", None if inspect.isgenerator(result) else result)
        except Exception as error:
            send("error", error)


if __name__ == "__main__":
    serve(int(sys.argv[1]), int(sys.argv[2]))
