"""Witnesses that take a search to find, and how format 1 wrote them."""

from typing import Any, NamedTuple

from chess_encodings.errors import BadInput
from chess_encodings.model.pieces import Piece
from prover.kernel.codec import decode_piece
from prover.kernel.quantities import DIAMETER, RADIUS, Kind
from prover.kernel.rules.lemmas.registry import LEMMAS
from prover.kernel.rules.question import Question
from prover.search.lemmas.region import whole_constant

# Format 1 wrote a witness as [name, piece, *numbers]. For each name: today's lemma, how many numbers there are, and
# whether the first is a side.
FORMAT_1 = {
    "displacement": ("displacement", 1, False),
    "projection": ("projection", 2, False),
    "margins": ("margins", 3, False),
    "room": ("room", 1, False),
    "blocks": ("blocks", 4, True),
    "templates": ("templates", 3, True),
    "cover": ("premise", 3, True),
}


class Witness(NamedTuple):
    """Arguments for one of the kernel's lemmas, about one piece, and perhaps about one side only."""

    lemma: str
    piece: Piece
    arguments: tuple[Any, ...]
    side: int | None = None
    kind: Kind | None = None  # or about one kind only

    def window(self, kind: Kind) -> range:
        """The base cases of `blocks` or `margins`."""
        a, b, first = self.arguments
        return range(first, first + (a if self.lemma == "blocks" else (a + b) * (2 if kind is RADIUS else 1)))

    def applies(self, question: Question, upper: bool) -> bool:
        """Whether the lemma would lead to a smaller question, if to any."""
        if question.kind not in LEMMAS[self.lemma][1] or not question.is_cube:
            return False
        n, k = whole_constant(question.side), whole_constant(question.dimension)
        match self.lemma:
            case _ if self.side not in (None, n) or self.kind not in (None, question.kind):
                return False
            case "room":
                return (n,) != self.arguments
            case "displacement":
                return not upper
            case "projection":
                return not upper and (k is None or k > self.arguments[1])
            case "blocks" | "margins":
                size = k if self.lemma == "blocks" else n
                return upper and (size is None or size >= self.window(question.kind).stop)
        return upper


def from_format_1(data: Any) -> Witness | None:
    """None if it is malformed. Whether it is true is left to the kernel."""
    match data:
        case [str(name), piece, *rest] if name in FORMAT_1 and len(rest) == FORMAT_1[name][1]:
            lemma, _, has_side = FORMAT_1[name]
            numbers = {"displacement": [], "projection": rest[1:], "templates": rest[:1]}.get(name, rest)
            if all(type(number) is int and 0 <= number < 2**62 for number in numbers):
                try:
                    side, kind = rest[0] if has_side else None, DIAMETER if lemma == "blocks" else None
                    return Witness(lemma, decode_piece(piece), tuple(rest[has_side:]), side, kind)
                except BadInput:
                    return None
    return None
