"""Compiled twins of the hot loops. Each gives the same answer as its reference in Python, or declines.

They run only inside `allowed`, which `python -m prover.kernel` never enters. A caller can turn them on and off, but
cannot say what they are: a twin is the function of its reference's name, in a module of `chess_encodings.compiled`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import wraps
from importlib import import_module
from typing import NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Declined(Exception):
    """A twin leaves this work to its reference."""


class _Permission(NamedTuple):
    cores: int
    used: set[str]


_permission: ContextVar[_Permission | None] = ContextVar("twins", default=None)


@contextmanager
def allowed(cores: int) -> Iterator[set[str]]:
    """On so many cores, or with 0 not at all. The set gains the name of each module whose twin gives an answer."""
    used: set[str] = set()
    token = _permission.set(_Permission(cores, used) if cores else None)
    try:
        yield used
    finally:
        _permission.reset(token)


def cores() -> int:
    """0 if twins are not allowed."""
    return permission.cores if (permission := _permission.get()) else 0


def twinned(module: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    def decorate(reference: Callable[P, T]) -> Callable[P, T]:
        @wraps(reference)
        def call(*args: P.args, **kwargs: P.kwargs) -> T:
            if permission := _permission.get():
                twin = getattr(import_module(f"chess_encodings.compiled.{module}"), reference.__name__)
                with suppress(Declined):
                    answer: T = twin(*args, **kwargs)
                    permission.used.add(module)
                    return answer
            return reference(*args, **kwargs)

        return call

    return decorate
