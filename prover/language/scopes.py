"""How far each part of a sentence reaches. Where its writer may have meant another reach, the sentence is refused."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from prover.language.phrases import INTRODUCERS, Phrase, Tokens, has_quantity, is_range, letters, outside, refusal
from prover.language.ranges import ANOTHER_ROW

_CLAIM_OR_CONDITION = "this may be part of the condition, or a claim: write 'and', with brackets"
_ARROW = "this may be part of the condition, or be about the whole claim: add brackets"


@dataclass(frozen=True)
class Part:
    """A claim, or the conditions that lead or trail it."""

    role: Literal["claim", "leading", "trailing"]
    phrases: list[Phrase]

    @property
    def kinds(self) -> set[str]:
        return self.phrases[0].kinds

    @property
    def tokens(self) -> Tokens:
        return [t for phrase in self.phrases for t in (*phrase.joints, *phrase.tokens)][len(self.phrases[0].joints) :]

    @property
    def has_quantity(self) -> bool:
        return any(phrase.has_quantity for phrase in self.phrases)


def check_scopes(parts: list[Part]) -> None:
    claimed = {letter for part in parts if part.role == "claim" for letter in letters(part.tokens)}
    for at, part in enumerate(parts):
        if part.role == "claim":
            _check_connectives(part, parts[:at])
        else:
            _check_inner_ranges(part, claimed)
        if part.role == "leading":
            _check_leading(part, parts[:at], parts[at + 1 :])
        elif part.role == "trailing":
            _check_trailing(part, parts[:at], parts[at + 1 :])
        elif at and parts[at - 1].role == "claim" and part.kinds - {"COMMA"} == {"THEN"}:
            raise refusal(parts[at - 1].tokens, _CLAIM_OR_CONDITION)  # `if A, B, then C`
        elif _may_be_a_condition(parts, at):
            raise refusal(part.tokens, "this may be a condition or a claim: write 'where' or 'and'")


def _check_connectives(claim: Part, before: list[Part]) -> None:
    arrows = outside(claim.tokens, "IMPLIES", "IFF")
    if len(arrows) > 1:
        raise refusal([claim.tokens[arrows[1]]], "these may be a chain, or one inside the other: add brackets")
    first, *others = claim.phrases
    if arrows and arrows[0] > len(first.tokens) and first.has_quantity and others[0].has_quantity:
        raise refusal(others[0].joints, "this may join two claims, or two hypotheses: add brackets")
    roles = [part.role for part in before[-1:]]
    if roles == ["claim"] and claim.kinds == {"COMMA"} and not arrows and outside(claim.tokens, "OR"):
        raise refusal(claim.phrases[0].joints, "this comma may stand for 'and' or for 'or': write the word")
    is_about_the_range = arrows and roles == ["trailing"] and claim.kinds == {"AND"} and not claim.has_quantity
    if is_about_the_range:  # `S for odd n >= 5 only if n = 11`
        raise refusal(claim.tokens, _ARROW)


def _may_be_a_condition(parts: list[Part], at: int) -> bool:
    """As `n + k >= 7` may, after a comma, although it has not the look of a range."""
    claim = parts[at]
    if claim.has_quantity or not letters(claim.tokens) or outside(claim.tokens, "IMPLIES", "IFF", "BINDER"):
        return False
    return claim.kinds <= {"COMMA"} and any(part.role == "claim" and part.has_quantity for part in parts)


def _check_inner_ranges(conditions: Part, claimed: set[str]) -> None:
    """A `for` is read as outermost, which changes `if n > m for all m in 1..3, then S` and `n != 2m, m >= 1`."""
    supposed, introducers, is_inside = set[str](), set[str](), False
    for phrase in conditions.phrases:
        own, introducers = letters(phrase.tokens), phrase.kinds & INTRODUCERS or introducers
        if phrase.kinds & INTRODUCERS:
            is_inside = conditions.role == "leading" and phrase.kinds == {"FOR"}
        is_a_form = phrase.gives_a_value and len(phrase.operands) == 2 and not phrase.has_quantity  # `n = 4k + 1`
        if introducers - {"FOR"} and not is_a_form:
            supposed |= own
        is_late = "FOR" in introducers and own & supposed and (is_inside or own & supposed - claimed)
        if is_late or (own - claimed and len(own) > 1 and any(token in ("!=", "notin") for token in phrase.tokens)):
            raise refusal(phrase.tokens, "this may range inside the condition, or over the whole: add brackets")


def _check_leading(conditions: Part, before: list[Part], after: list[Part]) -> None:
    if before and conditions.kinds == {"IF"}:  # `S if n > 2 then T`
        raise refusal(conditions.tokens, "this may go with the claim before it, or with the next: add a comma")
    if conditions.has_quantity and len(after) > 1 and after[0].kinds == after[1].kinds == {"COMMA"}:
        raise refusal(after[0].tokens, _CLAIM_OR_CONDITION)  # `if A, B, C`
    _check_left_side(conditions, after[0].phrases[0])
    later = {letter for part in (conditions, *after) for letter in letters(part.tokens)}
    for old in (part for part in before if part.role == "leading"):
        is_one_case = "IF" in old.kinds & conditions.kinds or any(phrase.gives_a_value for phrase in old.phrases)
        if is_one_case and (old.has_quantity or letters(old.tokens) & later):
            raise refusal(conditions.tokens, "the earlier condition may hold here too, or not: write two statements")


def _check_left_side(conditions: Part, claim: Phrase) -> None:
    """The last condition may belong to it, as in `n = 2, k = 3 iff S`."""
    *earlier, last = conditions.phrases
    is_opened = conditions.kinds & INTRODUCERS and claim.kinds == {"COMMA"}
    is_new = last.kinds != {"COMMA"} or not letters(last.tokens) <= {x for old in earlier for x in letters(old.tokens)}
    end = min(outside(claim.tokens, "IFF", "OR"), default=0)
    if end and claim.kinds <= {"COMMA", "AND"} and is_range(claim.tokens[:end]) and not (is_opened and is_new):
        raise refusal(last.tokens, "this may be a range, or part of the claim: write 'then', or add brackets")


def _check_trailing(conditions: Part, before: list[Part], after: list[Part]) -> None:
    first, claim = conditions.phrases[0], before[-1]
    start = max(outside(claim.tokens, "IMPLIES", "IFF", "OR"), default=-1) + 1
    if (start or "THEN" in claim.kinds) and first.kinds <= {"COMMA", "WHERE"} and is_range(claim.tokens[start:]):
        raise refusal(first.tokens, "this may be a range, or go on with the conclusion: write 'for' or 'and'")
    for phrase in (phrase for phrase in conditions.phrases if phrase.has_quantity):
        is_remark = phrase is first and "WHERE" in phrase.kinds  # `S, with T`
        if is_remark or outside(phrase.tokens, "OR") or (after and after[0].kinds == {"COMMA"}):
            raise refusal(phrase.tokens, _CLAIM_OR_CONDITION)
    if outside(conditions.tokens, "IMPLIES", "IFF"):
        raise refusal(conditions.tokens, _ARROW)
    if after and after[0].kinds == {"COMMA"} and [part.role for part in after[:2]] != ["claim", "trailing"]:
        raise refusal(conditions.tokens, "this may go with the claim before it, or with the next: write two statements")
    _check_rows(conditions)
    _check_reach(conditions, before)
    if not conditions.kinds & {"FOR", "IF"} and claim.has_quantity:
        _check_constants(conditions, before)


def _check_rows(conditions: Part) -> None:
    """`d = n - 1 if n is even, n if n is odd` has two rows."""
    heads = [phrase for phrase in conditions.phrases if phrase.kinds & {"IF", "FOR"}]
    for left, right in pairwise(heads):
        shared = left.kinds & right.kinds
        if "IF" in shared or ("FOR" in shared and letters(left.tokens) == letters(right.tokens)):
            raise refusal(right.tokens, ANOTHER_ROW)


def _check_reach(conditions: Part, before: list[Part]) -> None:
    """They hold for all claims of a list, unless a `;` or another range of the same variable casts doubt on that."""
    start = max((at + 1 for at, part in enumerate(before) if part.role != "claim"), default=0)
    is_parted = any(";" in claim.phrases[0].joints for claim in before[start + 1 :])
    is_ranged = any(letters(old.tokens) & letters(conditions.tokens) for old in before if old.role == "leading")
    last = conditions.phrases[-1]  # as in `S if n is even, and T if n is odd, n >= 4`
    is_longer = any(old.role == "trailing" and len(old.phrases) < len(conditions.phrases) for old in before)
    is_for_all = is_longer and "AND" not in last.kinds and len(last.operands) > 1
    if is_parted or is_for_all or (is_ranged and sum(len(claim.phrases) for claim in before[start:]) > 1):
        raise refusal(conditions.tokens, "this may hold for the last claim, or for each: add brackets")


def _check_constants(conditions: Part, before: list[Part]) -> None:
    """The e of `d = n - e, where e in {0, 1}` is some number, and not each."""
    sides = [side for part in before if part.role == "claim" for phrase in part.phrases for side in phrase.operands]
    free = letters(before[-1].tokens).difference(*(letters(side) for side in sides if has_quantity(side)))
    for phrase in (phrase for part in (*before, conditions) if part.role != "claim" for phrase in part.phrases):
        is_value = phrase.gives_a_value and not _goes_on(phrase, conditions)
        if is_value or len(letters(phrase.tokens)) > 1 or "FOR" in phrase.kinds:
            free -= letters(phrase.tokens)
    for phrase in conditions.phrases:
        if letters(phrase.tokens) & free:
            raise refusal(phrase.tokens, "this may be meant of each such value, or of some: write 'for' or 'exists'")


def _goes_on(phrase: Phrase, conditions: Part) -> bool:
    """As `e = 0` does in `e = 0, 1`."""
    return any(left is phrase and len(right.operands) == 1 for left, right in pairwise(conditions.phrases))
