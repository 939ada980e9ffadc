"""A sentence's tokens, cut at its commas and joining words."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from lark import Token

from chess_encodings.errors import BadInput
from prover.language import names
from prover.language.lexer import ENDS_OPERAND, nesting, span_of

Tokens = list[Token]
INTRODUCERS = {"FOR", "IF", "WHERE"}
_JOINTS = {"COMMA", "COLON", "AND", "THEN", *INTRODUCERS}


@dataclass
class Phrase:
    """What stands between two joints, outside all brackets."""

    joints: Tokens
    tokens: Tokens = field(default_factory=list)
    has_quantity: bool = False

    @property
    def kinds(self) -> set[str]:
        return {joint.type for joint in self.joints}

    @property
    def operands(self) -> list[Tokens]:
        return split_at(self.tokens, "RELATION")

    @property
    def gives_a_value(self) -> bool:
        """Whether it starts as `n = ...` does."""
        return self.tokens[1:2] == ["="]

    @property
    def is_range(self) -> bool:
        """Whether it looks like `n >= 4`, or like a part of `n, k >= 4` or `n = 1, 2`."""
        inner = Phrase([], _unbracketed(self.tokens))
        is_logical = outside(inner.tokens, "IMPLIES", "IFF", "BINDER")
        about_a_variable = len(inner.operands) == 1 or any(
            is_variable(operand) and (inner.tokens.count(operand[0]) == 1 or outside(inner.tokens, "OR", "AND"))
            for operand in inner.operands
        )
        return about_a_variable and not self.has_quantity and not is_logical


def refusal(tokens: Tokens, cause: str) -> BadInput:
    return BadInput(cause, (span_of(tokens[0])[0], span_of(tokens[-1])[1]))


def outside(tokens: Tokens, *kinds: str) -> list[int]:
    """The places of such tokens, outside all brackets."""
    return [at for at, level in enumerate(accumulate(map(nesting, tokens))) if not level and tokens[at].type in kinds]


def split_at(tokens: Tokens, kind: str) -> list[Tokens]:
    return [tokens[before + 1 : after] for before, after in pairwise([-1, *outside(tokens, kind), len(tokens)])]


def end_of_bracket(tokens: Tokens, start: int) -> int:
    """Where what starts here ends: a single token is its own end."""
    return start + next(at for at, level in enumerate(accumulate(map(nesting, tokens[start:]))) if level <= 0)


def _unbracketed(tokens: Tokens) -> Tokens:
    is_whole = tokens[0].type == "LPAR" and end_of_bracket(tokens, 0) == len(tokens) - 1 > 1
    return tokens[1:-1] if is_whole else tokens


def is_variable(tokens: Tokens) -> bool:
    """`n`, `n - 1` or `n mod 2`."""
    kinds = [token.type if token != "mod" else "PLUS" for token in tokens]
    return kinds in (["NAME"], ["NAME", "PLUS", "NUMBER"], ["NAME", "MINUS", "NUMBER"]) and len(tokens[0]) == 1


def letters(tokens: Tokens) -> set[str]:
    return {str(token) for token in tokens if token.type == "NAME" and len(token) == 1}


def has_quantity(tokens: Tokens, own: Collection[str] = ()) -> bool:
    """`own` are the names of the user's functions."""
    return any(t.type in ("PAPER", "DELTA") or (t.type == "FUNCTION" and t in (*names.ON_BOARDS, *own)) for t in tokens)


def opened_asides(tokens: Tokens) -> Tokens:
    """`A (n >= 4)` is `A, n >= 4`."""
    for start in reversed([at for at, level in enumerate(accumulate(map(nesting, tokens))) if level == 1]):
        if start and tokens[start].type == "LPAR" and tokens[start - 1].type in (*ENDS_OPERAND, "COMMA"):
            inner, rest = tokens[start + 1 : (end := end_of_bracket(tokens, start))], tokens[end + 1 :]
            if outside(inner, "RELATION") and not outside(inner, "ELSE") and (not rest or rest[0].type in _JOINTS):
                if has_quantity(inner) and any(outside(inner, *INTRODUCERS)):
                    raise refusal(inner, "the condition in here may hold for this remark alone: write it with 'and'")
                tokens = [*tokens[:start], tokens[start].update("COMMA", ","), *inner, *rest]
    return tokens


def phrases_of(tokens: Tokens, own: Collection[str]) -> list[Phrase]:
    """`exists` reaches to the end, and an `if` with an `else` is a term."""
    joints = _JOINTS - ({"IF", "THEN"} if outside(tokens, "ELSE") else set())
    end = min(outside(tokens, "BINDER"), default=len(tokens))
    cuts, found = set(outside(tokens[:end], *joints)), [Phrase([])]
    for at, token in enumerate(tokens):
        if at in cuts and found[-1].tokens:
            found.append(Phrase([]))
        (found[-1].joints if at in cuts else found[-1].tokens).append(token)
    if not found[-1].tokens:
        raise refusal(tokens[-1:], "the statement ends too soon")
    for phrase in found:
        phrase.has_quantity = has_quantity(phrase.tokens, own)
    for left, right in pairwise(found):
        _check_comma(left, right)
    return found


def _check_comma(left: Phrase, right: Phrase) -> None:
    if right.kinds != {"COMMA"} or len(left.operands) < 2 or len(right.operands) < 2:
        return
    if (
        left.tokens[-1].type == right.tokens[0].type == "NUMBER"
        and right.tokens[0].start_pos == right.joints[0].end_pos
    ):
        raise refusal(right.joints, "this comma may be in a number, or between two statements: write '.' or 'and'")
    signs = {left.tokens[-len(left.operands[-1]) - 1][0], right.tokens[len(right.operands[0])][0]}
    inner, outer = (left.operands[-1], right.operands[0]), (left.operands[0], right.operands[-1])
    are_alike = all(map(is_variable, inner)) or (all(map(has_quantity, inner)) and not any(map(has_quantity, outer)))
    if signs in ({"<"}, {">"}) and len(left.operands) == len(right.operands) == 2 and are_alike:
        cause = "in 'a < x, y < b' both may lie between a and b, or each have one bound: write it with 'and'"
        raise refusal([*inner[0], *inner[1]], cause)


def is_range(tokens: Tokens) -> bool:
    with suppress(BadInput):
        return all(phrase.is_range for phrase in phrases_of(tokens, ()))
    return False
