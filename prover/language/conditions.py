"""The phrases that give a claim its range, as conditions that all hold together."""

from collections.abc import Iterator
from itertools import pairwise

from prover.language import ranges
from prover.language.alternatives import check_alternatives
from prover.language.phrases import (
    INTRODUCERS,
    Phrase,
    Tokens,
    is_variable,
    letters,
    outside,
    phrases_of,
    refusal,
    split_at,
)


def _listed(first: Phrase, phrases: list[Phrase]) -> Tokens:
    """`n = 1, 2, ..., 8` is `n in {1, 2, ..., 8}`."""
    (variable, equals, *members), rest = first.tokens, Tokens()
    while (
        phrases
        and len(phrases[0].operands) == 1
        and phrases[0].kinds <= {"COMMA", "AND"}
        and (rest or phrases[0].tokens[0].type == "NUMBER" or phrases[0].tokens[0] == "...")
    ):
        rest += [phrases[0].joints[0].update("COMMA", ","), *phrases.pop(0).tokens]
    listed = [*members, *rest]
    for value in split_at(listed, "COMMA"):
        ranges.check_value(value)
    if not rest:
        return first.tokens
    if any(listed[at] == "mod" for at in outside(listed, "TIMES")):
        raise refusal(listed, "these may be residues or values: write 'n mod 3 in {1, 2}' or 'n in {1, 2}'")
    opening, closing = equals.update("LBRACE", "{"), rest[-1].update("RBRACE", "}")
    return [variable, equals.update(value="in"), opening, *listed, closing]


def _check_commas(phrases: list[Phrase]) -> None:
    for left, right in pairwise(phrases):
        ends_in_a_variable = len(left.operands) > 1 and is_variable(left.operands[-1])
        if (
            ends_in_a_variable
            and len(right.operands) == 1
            and right.kinds <= {"COMMA", "AND"}
            and letters(right.tokens)
        ):
            raise refusal(right.tokens, "the relation before this may hold of it too: write it out, as in 'n, k >= 4'")
    for phrase in phrases:  # `n >= 4 k >= 3`
        is_twice = [token.type for token in phrase.tokens] == ["NAME", "RELATION", "NUMBER"] * 2
        if is_twice and phrase.tokens[2].end_pos != phrase.tokens[3].start_pos:
            raise refusal(phrase.tokens[3:], "this may be a factor, or start another range: write '*' or a comma")


def conditions_in(phrases: list[Phrase], is_naming: bool = False) -> Iterator[Tokens]:
    """Each stands alone: `n, k >= 2` gives two. Variables that are only named, as in `for any n`, give none."""
    check_alternatives(phrases)
    _check_commas(phrases)
    waiting, mentioned, follows_for = list[Tokens](), set[str](), True
    while phrases:
        phrase = phrases.pop(0)
        is_naming = is_naming or "FOR" in phrase.kinds
        if phrase.kinds & {"COLON", *INTRODUCERS}:
            follows_for = "FOR" in phrase.kinds
            _check_named(waiting, None)
            waiting = []
        if not phrase.has_quantity and all(token.type != "RELATION" for token in phrase.tokens):
            waiting.append(phrase.tokens)
            continue
        subject = phrase.operands[0]
        if is_variable(subject) and "mod" not in subject and len(phrase.operands) == 2:
            shared = [term for term in waiting if is_variable(term) and term[0] not in letters(phrase.tokens)]
            if (
                shared
                and phrase.tokens[len(subject)] == "="
                and not any(t.type in ("DOTS", "MODULO") for t in phrase.tokens)
            ):
                raise refusal(phrase.tokens, ranges.SHARED_VALUE)
            yield from ([*term, *phrase.tokens[len(subject) :]] for term in shared)
            waiting = [term for term in waiting if term not in shared]
        _check_named(waiting, letters(phrase.tokens) | (mentioned if follows_for else set()))
        is_list = len(subject) == 1 and phrase.gives_a_value
        yield _listed(phrase, phrases) if is_list else phrase.tokens
        waiting, mentioned, is_naming = [], mentioned | letters(phrase.tokens), False
    _check_named(waiting, None if is_naming else mentioned)  # the `k` of `A = 1, k` may be a second value


def _check_named(terms: list[Tokens], known: set[str] | None) -> None:
    for term in terms:
        is_named = all(token.type in ("LPAR", "RPAR", "COMMA") or letters([token]) for token in term)
        is_product = any(left.type == right.type == "NAME" for left, right in pairwise(term))
        if not is_named or is_product or not (known is None or letters(term) <= known):
            raise refusal(term, "expected a range or a condition, such as 'n in 2..8' or 'n >= 1'")


def conditions_of(tokens: Tokens) -> list[Tokens]:
    """Of a text that has nothing else."""
    return list(conditions_in(phrases_of(tokens, ()), is_naming=True))
