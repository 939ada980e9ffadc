"""How an option is declared, range-checked and overridden."""

import json
import math
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple, cast

_INHERITED = "PROVER_TUNING"  # the environment variable by which `override` reaches worker processes


class Option(NamedTuple):
    default: float
    description: str
    low: float
    high: float
    is_whole: bool

    def check(self, name: str, value: object) -> None:
        is_number = type(value) is int or (type(value) is float and not self.is_whole and math.isfinite(value))
        if not is_number or not self.low <= cast(float, value) <= self.high:
            kind = "whole" if self.is_whole else "finite"
            raise ValueError(f"{name} must be a {kind} number from {self.low} to {self.high}, not {value!r}")


def whole(default: int, description: str, low: int = 1, high: float = math.inf) -> int:
    """Declare an integer option. As with `dataclasses.field`, the stated type is that of the attribute to be."""
    return cast(int, Option(default, description, low, high, is_whole=True))


def real(default: float, description: str, low: float = 0, high: float = math.inf) -> float:
    return cast(float, Option(default, description, low, high, is_whole=False))


def _inherited() -> dict[str, float]:
    return dict(json.loads(os.environ.get(_INHERITED, "{}")))


class GroupType(type):
    """Turns each declaration into a plain class attribute, which is quick to read, and checks every assignment."""

    options: dict[str, Option]

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        super().__init__(name, bases, namespace)
        super().__setattr__("options", {key: value for key, value in namespace.items() if isinstance(value, Option)})
        inherited = _inherited()
        for key, option in cls.options.items():
            setattr(cls, key, inherited.get(f"{name}.{key}", option.default))

    def __setattr__(cls, key: str, value: object) -> None:
        if key not in cls.options:
            raise AttributeError(f"{cls.__name__} has no option {key!r}")
        cls.options[key].check(f"{cls.__name__}.{key}", value)
        super().__setattr__(key, value)


class Group(metaclass=GroupType):
    """The options of one subject. Read an option where it is used, not at import, so that an override takes effect."""


@contextmanager
def override(group: GroupType, **values: float) -> Iterator[None]:
    """Change options for the length of a block, here and in the solvers' processes. It is for tests and experiments.

    >>> from prover.search import tuning
    >>> with override(tuning.Covers, centres=2):
    ...     tuning.Covers.centres
    2
    >>> tuning.Covers.centres = 0
    Traceback (most recent call last):
    ValueError: Covers.centres must be a whole number from 1 to inf, not 0
    """
    from prover.backends.pool import close_idle

    def publish(settings: dict[str, float]) -> None:
        os.environ.pop(_INHERITED, None)
        if settings:
            os.environ[_INHERITED] = json.dumps(settings)
        close_idle()  # a warm worker has read the earlier values

    with ExitStack() as undo:
        for key, value in values.items():
            undo.callback(setattr, group, key, getattr(group, key))
            setattr(group, key, value)
        undo.callback(publish, before := _inherited())
        publish(before | {f"{group.__name__}.{key}": value for key, value in values.items()})
        yield
