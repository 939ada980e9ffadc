"""Sentences with mathematics in them. Formulas stay trees until they are rendered."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from chess_encodings.model.board import Board
from prover.kernel.boards import board_node
from prover.kernel.claim import Apply, Node, literal
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query

MAX_LISTED = 24
_PLACE = re.compile(r"\{(\w+)\}")
_ENDING = re.compile(r"\((?:(\w*)\|(\w*)|(e?s))\)")


@dataclass(frozen=True)
class Math:
    parts: tuple[Node | str, ...]  # a string is a piece of a template, such as " <= ", and never a user's text


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Steps:
    """A reference to steps, by their places in the certificate."""

    places: frozenset[int]
    has_noun: bool = True


Part = str | Math | Code | Strong | Steps


@dataclass(frozen=True)
class Phrase:
    parts: tuple[Part, ...] = ()

    def __add__(self, other: "Phrase") -> "Phrase":
        return Phrase(self.parts + other.parts)

    def __bool__(self) -> bool:
        return bool(self.parts)


def node_of(value: Any) -> Node:
    """Of a tree, a quantity, a board, or a value of the language."""
    if isinstance(value, Board):
        node = board_node(value)
        return Apply("C", (node,)) if isinstance(node, Apply) and node.name == "cube" else node
    if isinstance(value, Quantity | Query):
        return value.node()
    return value if isinstance(value, Node) else literal(tuple(value) if isinstance(value, list) else value)


def phrase_of(value: Any) -> Phrase:
    if isinstance(value, Phrase):
        return value
    if isinstance(value, int) and 0 <= value < 10**15:
        return Phrase((f"{value:,}" if value >= 10_000 else str(value),))
    return Phrase((value if isinstance(value, Part) else Math((node_of(value),)),))


def say(template: str, /, **values: Any) -> Phrase:
    """Fill in each `{name}`. Mathematics stands between dollars, and `(s)` or `(is|are)` agrees with the last value.

    >>> say("{t} move(s)", t=1).parts
    ('1', ' move')
    """
    parts: list[Part] = []
    for place, run in enumerate(template.split("$")):
        pieces = _PLACE.split(run)
        if place % 2:
            filled = (node_of(values[piece]) if at % 2 else piece for at, piece in enumerate(pieces))
            parts.append(Math(tuple(filter(None, filled))))
        else:
            parts += filter(None, _prose(pieces, values))
    return Phrase(tuple(parts))


def _prose(pieces: list[str], values: Mapping[str, Any]) -> Iterator[Part]:
    yield pieces[0]
    for name, words in zip(pieces[1::2], pieces[2::2], strict=True):
        yield from phrase_of(values[name]).parts
        yield _ENDING.sub(r"\1" if values[name] == 1 else r"\2\3", words)


def places_in(template: str) -> list[str]:
    return list(dict.fromkeys(_PLACE.findall(template)))


def listed(values: Iterable[Any], joint: str = ", ", most: int = MAX_LISTED) -> Phrase:
    """The joint is a template. Of a long list, only the start and the length are given."""
    items, phrase = list(values), Phrase()
    for item in items[:most]:
        phrase += (say(joint) if phrase else Phrase()) + phrase_of(item)
    return phrase + say(joint + "$...$ ({n} in all)", n=len(items)) if len(items) > most else phrase or say("none")
