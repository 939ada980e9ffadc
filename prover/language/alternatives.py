"""Conditions are read as holding together. Where a list of them may be one of alternatives, it is refused.

Papers write `for n = 2, 3 and n >= 7`, and `for n = 4, k = 2 or n = 3, k = 1`.
"""

from itertools import combinations, pairwise

from prover.language.phrases import INTRODUCERS, Phrase, Tokens, letters, refusal, split_at

_ENDS = {"=": {"first", "last"}, "in": {"first"}, ">": {"first"}, ">=": {"first"}, "<": {"last"}, "<=": {"last"}}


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
            if _ends_fixed(left.tokens) & _ends_fixed(right.tokens) and letters(left.tokens) == letters(right.tokens):
                raise refusal(right.tokens, "this may be a further case or a further condition: write 'or' or 'where'")


def _check_or(left: Phrase, right: Phrase) -> None:
    """A comma is harmless where it starts on other variables, as in `k >= 2, n = 2 or n = 3`."""
    for phrase, other in ((left, right), (right, left)):
        cases = list(map(letters, split_at(phrase.tokens, "OR")))
        is_apart = all(case == cases[0] and not case & letters(other.tokens) for case in cases)
        if len(cases) > 1 and (right.kinds == {"AND"} or not is_apart):
            cause = "the 'or' may bind more tightly here than what is beside it, or less: add brackets"
            raise refusal(right.joints, cause)


def _ends_fixed(condition: Tokens) -> set[str]:
    """Of its variable's range. What `positive` stands for fixes none."""
    if any(token == "mod" or token.type == "MODULO" for token in condition) or len(condition) < 3:
        return set()
    _, sign, *rest = map(str, condition)
    if condition[0].type == "NUMBER":
        return {"first"} if sign in ("<", "<=") else set()
    return set() if [sign, *rest] in ([">=", "0"], [">=", "1"]) else _ENDS.get(sign, set())
