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
    letters,
    opened_asides,
    outside,
    phrases_of,
    refusal,
)
from prover.language.scopes import Part, check_scopes


@dataclass
class Clause:
    tokens: Tokens
    conditions: list[Tokens]
    follows_and: bool = False


def _take_conditions(phrases: list[Phrase], spares_last: bool, has_quantity: bool) -> list[Phrase]:
    """The first phrase, and those that go on with it. Beside a quantity, `n + k >= 7` does so too."""
    taken = [phrases.pop(0)]
    while len(phrases) > spares_last and "THEN" not in (phrase := phrases[0]).kinds:
        is_joined = phrase.kinds == {"AND"} and not outside(phrase.tokens, "IMPLIES", "IFF")
        is_plain = has_quantity and not phrase.has_quantity and not outside(phrase.tokens, "IMPLIES", "IFF", "BINDER")
        is_listed = is_plain and phrase.kinds == {"COMMA"} and not any("AND" in later.kinds for later in phrases[1:2])
        is_listed = is_listed and len(letters(phrase.tokens)) > 1  # `n^2 > 30` is as likely a claim
        goes_on = (phrase.is_range or is_listed) and not {"AND"} < phrase.kinds - {"COMMA"}
        if is_joined and phrase.has_quantity and "FOR" not in taken[0].kinds:
            if not spares_last and not any("THEN" in later.kinds for later in phrases):
                raise refusal(phrase.tokens, "this may be part of the condition, or another claim: add brackets")
        elif not (goes_on or "WHERE" in phrase.kinds or (is_joined and not phrase.has_quantity)):
            break
        taken.append(phrases.pop(0))
    return taken


def _take_claim(phrases: list[Phrase]) -> Part:
    taken = [phrases.pop(0)]
    while phrases and phrases[0].kinds == {"AND"}:
        taken.append(phrases.pop(0))
    claim, bounds = Part("claim", taken), [phrase for phrase in taken if phrase.is_range]
    if bounds and claim.has_quantity and not outside(claim.tokens, "IMPLIES", "IFF", "OR"):
        raise refusal(bounds[0].tokens, "this may be a condition or a claim: write 'for' or 'implies'")
    return claim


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


def _parts(phrases: list[Phrase]) -> list[Part]:
    parts, has_claim, has_quantity = list[Part](), False, any(phrase.has_quantity for phrase in phrases)
    while phrases:
        first = phrases[0]
        is_all = not has_claim and all(phrase.is_range and phrase.kinds <= {"AND"} for phrase in phrases)
        joined = takewhile(lambda phrase: phrase.kinds == {"AND"}, phrases[1:])
        is_hypothesis = any(outside(phrase.tokens, "IMPLIES", "IFF") for phrase in joined)
        is_quantified = not has_claim and any("FOR" in later.kinds for later in phrases[1:2])
        is_bare_range = first.is_range and not is_hypothesis and not is_quantified and "THEN" not in first.kinds
        if is_all or not (first.kinds & INTRODUCERS or is_bare_range):
            parts.append(_take_claim(phrases))
            has_claim = True
        else:
            comes_first = not has_claim or {"AND"} < first.kinds - {"COMMA"}
            taken = _take_conditions(phrases, comes_first, has_quantity)
            leads = comes_first or (phrases and "THEN" in phrases[0].kinds)
            parts.append(Part("leading" if leads else "trailing", taken))
    return parts


def clauses_of(tokens: Tokens, own: Collection[str]) -> list[Clause]:
    parts, clauses, standing = _parts(phrases_of(opened_asides(tokens), own)), list[Clause](), list[Tokens]()
    group, is_closed = list[Clause](), False  # the claims that a condition after them would hold for
    for part in parts:
        if part.role == "claim":
            clauses.append(_clause(part.tokens, standing))
            clauses[-1].follows_and = "AND" in part.kinds
            group, is_closed = [*([] if is_closed else group), clauses[-1]], False
            continue
        conditions = list(conditions_in([*part.phrases]))
        if part.role == "trailing":
            for clause in group:
                clause.conditions += conditions
            is_closed = True
        elif clauses and any(letters(old) & letters(new) for old in standing for new in conditions):
            raise refusal(part.tokens, "this may add to the earlier condition, or replace it: write two statements")
        else:
            standing, group = [*standing, *conditions], []
    if not group:
        raise refusal(tokens[-1:], "a claim has to follow these conditions")
    check_scopes(parts)
    return clauses
