"""Conditions are read as holding together. Where a list of them may be one of alternatives, it is refused.

Papers write `for n = 2, 3 and n >= 7`, and `for n = 4, k = 2 or n = 3, k = 1`.
"""

from itertools import combinations, pairwise
from math import gcd

from prover.language.phrases import INTRODUCERS, Phrase, Tokens, letters, outside, refusal

_SHORT = 9  # digits of a modulus


def check_alternatives(phrases: list[Phrase]) -> None:
    runs = list[list[Phrase]]()
    for phrase in phrases:
        if not runs or phrase.kinds & {"COLON", *INTRODUCERS}:
            runs.append([])
        runs[-1].append(phrase)
    for run in runs:
        for left, right in pairwise(run):
            _check_or(left, right)
        about_one = [phrase for phrase in run if len(letters(phrase.tokens)) == 1 and not phrase.has_quantity]
        for left, right in combinations(about_one, 2):
            if letters(left.tokens) == letters(right.tokens) and _may_be_cases(left.tokens, right.tokens):
                raise refusal(right.tokens, "this may be a further case or a further condition: write 'or' or 'where'")


def _check_or(left: Phrase, right: Phrase) -> None:
    """A comma is harmless where it starts on other variables, as in `k >= 2, n = 2 or n = 3`."""
    for phrase, other in ((left, right), (right, left)):
        cuts = outside(phrase.tokens, "OR")
        cases = [letters(phrase.tokens[a + 1 : b]) for a, b in pairwise([-1, *cuts, len(phrase.tokens)])]
        is_apart = all(case == cases[0] and not case & letters(other.tokens) for case in cases)
        if cuts and (right.kinds == {"AND"} or not is_apart):
            cause = f"either the '{right.joints[-1]}' or the 'or' may bind more tightly here: add brackets"
            raise refusal(right.joints, cause)


def _may_be_cases(left: Tokens, right: Tokens) -> bool:
    first, second = _modulus(left), _modulus(right)
    if first and second:
        return gcd(first, second) > 1
    return _starts_a_range(left) and _starts_a_range(right)


def _modulus(condition: Tokens) -> int | None:
    """Of `n mod 2 = 0` or `n = 1 (mod 3)`."""
    if not any(token in ("=", "≡") for token in condition) or outside(condition, "NOT"):
        return None
    for sign, number in pairwise(condition):
        if (sign == "mod" or sign.type == "MODULO") and number.isdigit() and len(number) <= _SHORT:
            return int(number)
    return None


def _starts_a_range(condition: Tokens) -> bool:
    """`n = 2`, `n >= 4` or `3 <= n <= 5`, but not what `positive` stands for."""
    if any(token == "mod" or token.type == "MODULO" for token in condition) or len(condition) < 3:
        return False
    _, sign, *rest = map(str, condition)
    if condition[0].type == "NUMBER":
        return sign in ("<", "<=")
    return sign in ("=", "in", ">", ">=") and [sign, *rest] not in ([">=", "0"], [">=", "1"])
