"""A sentence as papers write it: a list of claims, with conditions before, after and inside them.

In `for any k >= 2, A, B if n >= 4, and C`, the first condition holds for all three claims, and the second for A and B.
"""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile

from prover.language.conditions import conditions_in
from prover.language.phrases import (
    INTRODUCERS,
    Phrase,
    Tokens,
    end_of_bracket,
    is_range,
    letters,
    opened_asides,
    outside,
    phrases_of,
    refusal,
)


@dataclass
class Clause:
    tokens: Tokens
    conditions: list[Tokens]
    follows_and: bool = False


def _take_conditions(phrases: list[Phrase], spares_last: bool) -> list[Phrase]:
    """The first phrase, and those that go on with it."""
    taken = [phrases.pop(0)]
    while len(phrases) > spares_last and "THEN" not in (phrase := phrases[0]).kinds:
        is_joined = phrase.kinds == {"AND"} and not outside(phrase.tokens, "IMPLIES", "IFF")
        goes_on = phrase.is_range and not {"AND"} < phrase.kinds - {"COMMA"}
        if is_joined and phrase.has_quantity and "FOR" not in taken[0].kinds:
            if not spares_last and not any("THEN" in later.kinds for later in phrases):
                raise refusal(phrase.tokens, "this may be part of the condition, or another claim: add brackets")
        elif not (goes_on or "WHERE" in phrase.kinds or (is_joined and not phrase.has_quantity)):
            break
        taken.append(phrases.pop(0))
    return taken


def _check_scopes(conditions: list[Phrase], claimed: set[str], comes_first: bool) -> None:
    """A `for` is read as outermost, which changes `if n > m for all m in 1..3, then S` and `n != 2m, m >= 1`."""
    supposed, introducers, is_inside = set[str](), set[str](), False
    for phrase in conditions:
        own, introducers = letters(phrase.tokens), phrase.kinds & INTRODUCERS or introducers
        if phrase.kinds & INTRODUCERS:
            is_inside = comes_first and phrase.kinds == {"FOR"}
        if introducers - {"FOR"}:
            supposed |= own
        is_late = "FOR" in introducers and own & supposed and (is_inside or own & supposed - claimed)
        if is_late or (own - claimed and len(own) > 1 and any(token in ("!=", "notin") for token in phrase.tokens)):
            raise refusal(phrase.tokens, "this may range inside the condition, or over the whole: add brackets")


def _check_conclusion(claim: Tokens, is_conclusion: bool, following: Phrase) -> None:
    """The comma of `S iff n = 2, k = 3` may stand for `and`."""
    start = max(outside(claim, "IMPLIES", "IFF", "OR"), default=-1) + 1
    if (start or is_conclusion) and following.kinds == {"COMMA"} and is_range(claim[start:]) and following.is_range:
        raise refusal(following.tokens, "this may be a range, or go on with the conclusion: write 'for' or 'and'")


def _check_equivalence(conditions: list[Phrase], claim: Phrase) -> None:
    """The last condition may belong to the left side, as in `n = 2, k = 3 iff S`."""
    *earlier, last = conditions
    is_opened = conditions[0].kinds & INTRODUCERS and claim.kinds == {"COMMA"}
    is_new = last.kinds != {"COMMA"} or not letters(last.tokens) <= {x for old in earlier for x in letters(old.tokens)}
    end = min(outside(claim.tokens, "IFF"), default=0)
    if end and claim.kinds <= {"COMMA", "AND"} and is_range(claim.tokens[:end]) and not (is_opened and is_new):
        raise refusal(last.tokens, "this may be a range, or part of the equivalence: write 'then', or add brackets")


def _take_claim(phrases: list[Phrase]) -> Tokens:
    taken = [phrases.pop(0)]
    while phrases and phrases[0].kinds == {"AND"}:
        taken.append(phrases.pop(0))
    tokens = [token for phrase in taken for token in (*phrase.joints, *phrase.tokens)][len(taken[0].joints) :]
    if phrases:
        _check_conclusion(tokens, "THEN" in taken[0].kinds, phrases[0])
    bounds = [phrase for phrase in taken if phrase.is_range]
    if bounds and any(phrase.has_quantity for phrase in taken) and not outside(tokens, "IMPLIES", "IFF", "OR"):
        raise refusal(bounds[0].tokens, "this may be a condition or a claim: write 'for' or 'implies'")
    return tokens


def _clause(tokens: Tokens, conditions: list[Tokens]) -> Clause:
    """`d_{n >= 3}^2(Q)` has a condition in its script."""
    conditions = [*conditions]
    for at in reversed([at + 1 for at, token in enumerate(tokens) if token.type in ("PAPER", "DELTA")]):
        while at + 1 < len(tokens) and tokens[at].type in ("SUB", "POWER"):
            script = tokens[at + 2 : (end := end_of_bracket(tokens, at + 1))]
            if [token.type for token in script[:2]] == ["NAME", "RELATION"]:
                conditions.append(script)
                tokens, end = [*tokens[: at + 1], script[0], *tokens[end + 1 :]], at + 1
            at = end + 1
    return Clause(tokens, conditions)


def clauses_of(tokens: Tokens, own: Collection[str]) -> list[Clause]:
    phrases, clauses, standing = phrases_of(opened_asides(tokens), own), list[Clause](), list[Tokens]()
    group, is_closed = list[Clause](), False  # the claims that a condition after them would hold for
    stated = list[tuple[list[Phrase], bool]]()
    while phrases:
        first = phrases[0]
        is_all = not clauses and all(phrase.is_range and phrase.kinds <= {"AND"} for phrase in phrases)
        joined = takewhile(lambda phrase: phrase.kinds == {"AND"}, phrases[1:])
        is_hypothesis = any(outside(phrase.tokens, "IMPLIES", "IFF") for phrase in joined)
        is_quantified = not clauses and any("FOR" in later.kinds for later in phrases[1:2])
        is_bare_range = first.is_range and not is_hypothesis and not is_quantified
        if is_all or not (first.kinds & INTRODUCERS or is_bare_range):
            clauses.append(_clause(_take_claim(phrases), standing))
            clauses[-1].follows_and = "AND" in first.kinds
            group, is_closed = [*([] if is_closed else group), clauses[-1]], False
        elif "THEN" in first.kinds and not first.kinds & INTRODUCERS:
            clauses.append(_clause(_take_claim(phrases), standing))
            group, is_closed = [clauses[-1]], False
        else:
            comes_first = not clauses or {"AND"} < first.kinds - {"COMMA"}
            taken = _take_conditions(phrases, spares_last=comes_first)
            if comes_first and phrases:
                _check_equivalence(taken, phrases[0])
            conditions = list(conditions_in([*taken]))
            stated.append((taken, comes_first))
            if comes_first or (phrases and "THEN" in phrases[0].kinds):
                if clauses and any(letters(old) & letters(new) for old in standing for new in conditions):
                    raise refusal(
                        first.tokens, "this may add to the earlier condition, or replace it: write two statements"
                    )
                standing, group = [*standing, *conditions], []
            else:
                for clause in group:
                    clause.conditions += conditions
                is_closed = True
    if not group:
        raise refusal(tokens[-1:], "a claim has to follow these conditions")
    claimed = {letter for clause in clauses for letter in letters(clause.tokens)}
    for taken, comes_first in stated:
        _check_scopes(taken, claimed, comes_first)
    return clauses
