"""A claim together with the user's names for its parts, so that output can keep them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from prover.kernel.claim import Apply, Node, walk
from prover.kernel.printer import ATOM, BINDER, IFF, Printer, text
from prover.language.definitions import Definition, Use, expanded


class _WithNames(Printer):
    def render(self, node: Node) -> tuple[int, str]:
        if not isinstance(node, Use):
            return super().render(node)
        arguments = ", ".join(self.text(argument, IFF) for argument in node.args)
        return ATOM, node.definition.name + f"({arguments})" * bool(arguments)


@dataclass(frozen=True)
class Reading:
    claim: Node  # with every definition written out
    written: Node  # the same, with the uses of definitions left in

    @staticmethod
    def plain(claim: Node) -> "Reading":
        return Reading(claim, claim)

    @cached_property
    def _uses(self) -> list[Use]:
        """One of each definition that is needed, after those that it needs."""
        found: dict[Definition, Use] = {}

        def visit(node: Node) -> None:
            for use in (part for part in walk(node) if isinstance(part, Use) and part.definition not in found):
                visit(use.body)
                found[use.definition] = use

        if self.written is not self.claim:
            visit(self.written)
        return sorted(found.values(), key=lambda use: use.definition.number)

    @cached_property
    def definitions(self) -> list[str]:
        """Each as `name(parameters) = body`."""
        lines = []
        for use in self._uses:
            parameters = ", ".join(use.definition.parameters)
            lines.append(use.definition.name + f"({parameters})" * bool(parameters) + f" = {_text(use.body)}")
        return lines

    def text(self, needed: int = BINDER) -> str:
        """It stands alone: the definitions come first."""
        return preamble_of(self.definitions) + _text(self.written, needed)

    def equated(self, value: Node) -> "Reading":
        claim = Apply("=", (self.claim, value))
        return replace(self, claim=claim, written=Apply("=", (self.written, value)) if self.definitions else claim)

    def _named(self) -> Iterator[tuple[str, str]]:
        latest = {use.definition.name: use for use in self._uses}
        for name, use in reversed(latest.items()):
            if use.sort in ("piece", "cells") and not use.args and len(words := text(expanded(use))) > 1:
                yield words, name

    def shortened(self, words: str) -> str:
        """The text of some part of the claim, with the names of pieces and boards back in."""
        for long, name in self._named():
            words = re.sub(rf"(^|\(|[,;|] |, for ){re.escape(long)}(?=$|[,;)]| \|)", rf"\g<1>{name}", words)
        return words


def _text(node: Node, needed: int = BINDER) -> str:
    return _WithNames(terse=False).text(node, needed)


def preamble_of(definitions: list[str]) -> str:
    return "".join(f"let {definition}; " for definition in definitions)
