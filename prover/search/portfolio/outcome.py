"""What was asked for, and what came of it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from chess_encodings.errors import BadInput
from prover.kernel.certificate import Certificate
from prover.search.portfolio.values import plain_json
from prover.search.tactic import SEARCH_ENGINES

if TYPE_CHECKING:
    from prover.search.portfolio.checkpoint import Store

_ALWAYS = ("statement", "verdict", "evidence", "engines", "seconds")


@dataclass(frozen=True)
class Options:
    engine: str = "auto"
    timeout: float | None = None
    trust_solver: bool = False
    progress: Callable[[str], None] | None = None
    all_counterexamples: bool = False
    sat_solver: str | None = None  # the command line of the user's own
    compiled: bool = True  # whether the compiled core may be used
    cores: int | None = None  # by default, all
    checkpoint: "Store | None" = None
    checkpoint_after: float = 0  # seconds

    def __post_init__(self) -> None:
        if self.engine not in ("auto", *SEARCH_ENGINES):
            raise BadInput(f"unknown engine {self.engine!r}: choose auto, {', '.join(SEARCH_ENGINES)}")
        if self.timeout is not None and not self.timeout > 0:
            raise BadInput("the timeout must be a positive number of seconds")

    @property
    def seconds(self) -> float:
        return self.timeout or math.inf


@dataclass(frozen=True)
class Outcome:
    statement: str
    verdict: str  # proved, refuted or unknown
    evidence: str  # certified, reported or none
    engines: list[str]
    seconds: float
    value: str | None = None
    counterexample: dict[str, Any] | None = None
    witness: dict[str, Any] | None = None
    reason: str | None = None  # why it is unknown
    bounds: list[str] = field(default_factory=list)  # what an unknown result did establish
    between: list[str] | None = None  # the least and the greatest that an unknown value can be
    pieces: dict[str, str] = field(default_factory=dict)  # each rule in words
    notes: list[str] = field(default_factory=list)
    definitions: list[str] = field(default_factory=list)  # the user's own, which `statement` starts with
    expanded: str | None = None  # if there are any: the statement with them written out
    compiled: list[str] = field(default_factory=list)  # the kernel's loops for which a compiled twin stood in
    _exact: Any = field(default=None, repr=False, compare=False)
    _certificate: Certificate | None = field(default=None, repr=False, compare=False)
    _had_accident: bool = field(default=False, repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        entries = {f.name: getattr(self, f.name) for f in fields(self) if not f.name.startswith("_")}
        return {key: plain_json(entry) for key, entry in entries.items() if entry or key in _ALWAYS}


def certificate_of(outcome: Outcome) -> Certificate | None:
    """None if the verdict is unknown or only reported."""
    return outcome._certificate


def had_accident(outcome: Outcome) -> bool:
    """Whether a solver died for a reason that need not recur, such as a signal or a full disk."""
    return outcome._had_accident
