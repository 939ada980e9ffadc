"""The numbered steps of a proof. Those with one argument become one table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from prover.kernel.claim import Variable
from prover.kernel.quantities import DEPTH
from prover.kernel.step import Step
from prover.output.documents.blocks import Block, Paragraph, indented, table
from prover.output.documents.notation import runs
from prover.output.documents.phrases import Phrase, Steps, phrase_of, places_in, say
from prover.output.proofs.facts import stated
from prover.output.proofs.reason import Reason

MIN_ROWS = 3


class Told(NamedTuple):
    """A step with its reason."""

    place: int  # in the certificate
    step: Step
    reason: Reason
    premises: frozenset[int]


Group = list[Told]


def grouped(steps: Sequence[Told]) -> list[Group]:
    """A step joins the latest group with its argument, unless it would then come before one of its premises."""
    groups: list[Group] = []
    latest, group_of = dict[str, int](), dict[int, int]()
    for told in steps:
        at = None if told.reason.stands_alone else latest.get(told.reason.template)
        if at is None or any(group_of[premise] > at for premise in told.premises):
            at = latest[told.reason.template] = len(groups)
            groups.append([])
        groups[at].append(told)
        group_of[told.place] = at
    return [part for group in groups for part in ([group] if len(group) >= MIN_ROWS else ([told] for told in group))]


def _is_search(told: Told) -> bool:
    return getattr(told.step.subject, "kind", None) is DEPTH


def _single(told: Told, number: int) -> Iterator[Block]:
    words = "The distances of {F}." if _is_search(told) else "{F}."
    yield Paragraph(say(words, F=stated(told.step.subject, told.step.bounds)), label=f"Step {number}.")
    uses = say(" " * bool(told.reason.phrase) + "This uses {R}.", R=Steps(told.premises)) if told.premises else Phrase()
    if phrase := told.reason.phrase + uses:
        yield Paragraph(phrase, depth=1)
    yield from indented(told.reason.figures() if told.reason.figures else ())


def _tabled(group: Group, numbers: Mapping[int, int]) -> Iterator[Block]:
    first = group[0].reason
    columns = {name: [phrase_of(told.reason.values[name]) for told in group] for name in places_in(first.template)}
    columns = {name: entries for name, entries in columns.items() if len(set(entries)) > 1}
    titles = ["Step", "The distances of" if _is_search(group[0]) else "Fact", *(f"${name}$" for name in columns)]
    entries = [[str(numbers[told.place]) for told in group], [stated(t.step.subject, t.step.bounds) for t in group]]
    rest: list[Sequence[object]] = list(columns.values())
    if any(told.premises for told in group):
        titles.append("Uses")
        rest.append([Steps(told.premises, has_noun=False) for told in group])
    label = f"Steps {runs([numbers[told.place] for told in group])}."
    yield Paragraph(
        say("One argument gives each row of the table." + " The columns give its letters." * bool(columns)), label=label
    )
    yield Paragraph(say(first.template.strip(), **{**first.values, **{name: Variable(name) for name in columns}}), 1)
    yield from indented(table(titles, list(zip(*entries, *rest, strict=True))))


def step_blocks(groups: Sequence[Group], numbers: Mapping[int, int]) -> Iterator[Block]:
    for group in groups:
        yield from _tabled(group, numbers) if group[1:] else _single(group[0], numbers[group[0].place])
