"""A checked step, and the form of its reason."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from prover.kernel.quantity import Quantity
from prover.kernel.step import Step
from prover.output.documents.blocks import Block
from prover.output.documents.phrases import Phrase, say
from prover.output.proofs.facts import Facts


@dataclass(frozen=True)
class Checked:
    """The kernel has accepted the step, so its data is well formed."""

    step: Step
    facts: Facts
    told: set[Phrase] = field(default_factory=set)  # the arguments that the document has given already

    @property
    def quantity(self) -> Quantity:
        assert isinstance(self.step.subject, Quantity)
        return self.step.subject

    def __getitem__(self, key: str) -> Any:
        return self.step.data[key]


@dataclass(frozen=True)
class Reason:
    """Why a step holds: a template for `say`, and its values.

    Steps with one template become one table, with a column for each value that differs among them. So a value's name
    is a letter, which can stand for it in the sentence.
    """

    template: str
    values: Mapping[str, Any]
    figures: Callable[[], Iterable[Block]] | None = None  # shown unless the step is in a table
    stands_alone: bool = False  # whether the step is kept out of tables

    @property
    def phrase(self) -> Phrase:
        return say(self.template.strip(), **self.values)

    def showing(self, figures: Callable[[], Iterable[Block]], stands_alone: bool = False) -> "Reason":
        return replace(self, figures=figures, stands_alone=stands_alone)

    def __add__(self, other: "Reason") -> "Reason":
        return replace(self, template=f"{self.template} {other.template}", values={**self.values, **other.values})


def because(template: str, /, **values: Any) -> Reason:
    return Reason(template, values)
