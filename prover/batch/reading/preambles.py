"""The definitions and assumptions of a batch. Each statement gets those that it needs, so that it stands alone."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain

from chess_encodings.errors import BadInput
from prover.batch.entries import Entry
from prover.language.parser import check_assumption, check_preamble
from prover.language.phrases import letters
from prover.language.preamble import Names, Part, assuming, has_preamble, parts_of


@dataclass(frozen=True)
class _Let:
    text: str
    has_parameters: bool
    needs: frozenset[int]  # the earlier ones, by their places


def _letters(parts: Iterable[Part]) -> set[str]:
    """Any that may be variables."""
    with suppress(BadInput):
        return {letter for part in parts for letter in letters(part.in_few_words().tokens({}))}
    return set()


def _names_in(part: Part, defined: Names) -> set[str]:
    """As a statement, or else as a sentence. A missed `let` would give the name back its built-in meaning."""
    try:
        tokens = part.tokens(defined)
    except BadInput:
        try:
            tokens = part.in_few_words().tokens(defined)
        except BadInput:  # it is reported where the text is read
            return set()
    return {str(token) for token in tokens if token.type in ("NAME", "FUNCTION")} - set(part.parameters)


class _Definitions:
    def __init__(self) -> None:
        self._lets: list[_Let] = []
        self._latest: dict[str, int] = {}
        self._assumptions: list[Part] = []

    def _needs(self, parts: Iterable[Part]) -> frozenset[int]:
        names = {name: self._lets[at].has_parameters for name, at in self._latest.items()}
        used: set[int] = set()
        for part in parts:
            used |= {self._latest[name] for name in _names_in(part, names) if name in self._latest}
        return frozenset(used).union(*(self._lets[at].needs for at in used))

    def preamble(self, parts: list[Part]) -> str:
        used = _letters(parts) if self._assumptions else set()
        assumed = [part for part in self._assumptions if used & _letters([part])]
        lets = "".join(f"{self._lets[at].text}; " for at in sorted(self._needs([*assumed, *parts])))
        return lets + "".join(assuming(part.text, "") for part in assumed)

    def add(self, part: Part) -> None:
        if part.is_assumption:
            self._assumptions.append(part)
            return
        heading = part.name + f"({', '.join(part.parameters)})" * bool(part.parameters)
        self._lets.append(_Let(f"let {heading} = {part.text}", bool(part.parameters), self._needs([part])))
        self._latest[part.name] = len(self._lets) - 1

    def __bool__(self) -> bool:
        return bool(self._lets or self._assumptions)


def with_preambles(entries: Iterable[Entry], assumption: str | None) -> Iterator[Entry]:
    """An entry of only `let`s and `assume`s holds for those after it. It is dropped, unless it has a fault."""
    known = _Definitions()
    if assumption:
        check_assumption(assumption)
        entries = chain([Entry("", 0, assuming(assumption, ""))], entries)
    for entry in entries:
        parts: list[Part] = []
        if not entry.error and (known or has_preamble(entry.statement)):
            with suppress(BadInput):
                parts = list(parts_of(entry.statement))
        statement = known.preamble(parts) + entry.statement
        if len(parts) < 2 or not parts[-1].is_blank:
            yield replace(entry, statement=statement)
            continue
        try:
            check_preamble(statement)
        except BadInput as error:
            yield replace(entry, error=error.cause)
        for part in parts[:-1]:
            known.add(part)
