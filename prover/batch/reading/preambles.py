"""The definitions of a batch. Each statement gets those that it needs, so that it stands alone."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from chess_encodings.errors import BadInput
from prover.batch.entries import Entry
from prover.language.parser import check_definitions
from prover.language.preamble import Part, parts_of, starts_with_let


@dataclass(frozen=True)
class _Let:
    text: str
    has_parameters: bool
    needs: frozenset[int]  # the earlier ones, by their places


class _Definitions:
    def __init__(self) -> None:
        self._lets: list[_Let] = []
        self._latest: dict[str, int] = {}

    def _needs(self, parts: Iterable[Part]) -> frozenset[int]:
        names = {name: self._lets[at].has_parameters for name, at in self._latest.items()}
        used: set[int] = set()
        for part in parts:
            with suppress(BadInput):  # it is reported where the text is read
                tokens = (token for token in part.tokens(names) if token.type in ("NAME", "FUNCTION"))
                used |= {self._latest[t] for t in tokens if t in self._latest and t not in part.parameters}
        return frozenset(used).union(*(self._lets[at].needs for at in used))

    def preamble(self, parts: Iterable[Part]) -> str:
        return "".join(f"{self._lets[at].text}; " for at in sorted(self._needs(parts)))

    def add(self, part: Part) -> None:
        heading = part.name + f"({', '.join(part.parameters)})" * bool(part.parameters)
        self._lets.append(_Let(f"let {heading} = {part.text}", bool(part.parameters), self._needs([part])))
        self._latest[part.name] = len(self._lets) - 1

    def __bool__(self) -> bool:
        return bool(self._lets)


def with_definitions(entries: Iterable[Entry]) -> Iterator[Entry]:
    """An entry of only `let`s holds for those after it. It is dropped, unless it has a fault to report."""
    known = _Definitions()
    for entry in entries:
        parts: list[Part] = []
        if not entry.error and (known or starts_with_let(entry.statement)):
            with suppress(BadInput):
                parts = list(parts_of(entry.statement))
        statement = known.preamble(parts) + entry.statement
        if len(parts) < 2 or not parts[-1].is_blank:
            yield replace(entry, statement=statement)
            continue
        try:
            check_definitions(statement)
        except BadInput as error:
            yield replace(entry, error=error.cause)
        for part in parts[:-1]:
            known.add(part)
