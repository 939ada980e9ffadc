"""A sentence as papers write it: a list of claims, with conditions before, after and inside them.

In `for any k >= 2, A, B if n >= 4, and C`, the first condition holds for all three claims, and the second for A and B.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate, pairwise, takewhile

from lark import Token

from chess_encodings.errors import BadInput
from prover.language import names
from prover.language.lexer import ENDS_OPERAND, nesting, span_of

Tokens = list[Token]
_INTRODUCERS = {"FOR", "IF", "WHERE"}
_JOINTS = {"COMMA", "COLON", "AND", "THEN", *_INTRODUCERS}


@dataclass
class Clause:
    tokens: Tokens
    conditions: list[Tokens]
    follows_and: bool = False


@dataclass
class _Phrase:
    """What stands between two joints, outside all brackets."""

    joints: Tokens
    tokens: Tokens = field(default_factory=list)
    has_quantity: bool = False

    @property
    def kinds(self) -> set[str]:
        return {joint.type for joint in self.joints}

    @property
    def operands(self) -> list[Tokens]:
        cuts = [-1, *_outside(self.tokens, "RELATION"), len(self.tokens)]
        return [self.tokens[before + 1 : after] for before, after in pairwise(cuts)]

    @property
    def is_range(self) -> bool:
        """Whether it looks like `n >= 4`, or like a part of `n, k >= 4` or `n = 1, 2`."""
        inner = _Phrase([], _unbracketed(self.tokens))
        is_logical = _outside(inner.tokens, "IMPLIES", "IFF", "BINDER")
        about_a_variable = len(inner.operands) == 1 or any(
            _is_variable(operand) and (inner.tokens.count(operand[0]) == 1 or _outside(inner.tokens, "OR", "AND"))
            for operand in inner.operands
        )
        return about_a_variable and not self.has_quantity and not is_logical


def _refuse(tokens: Tokens, cause: str) -> BadInput:
    return BadInput(cause, (span_of(tokens[0])[0], span_of(tokens[-1])[1]))


def _outside(tokens: Tokens, *kinds: str) -> list[int]:
    """The places of such tokens, outside all brackets."""
    return [at for at, level in enumerate(accumulate(map(nesting, tokens))) if not level and tokens[at].type in kinds]


def _end_of_bracket(tokens: Tokens, start: int) -> int:
    """Where what starts here ends: a single token is its own end."""
    return start + next(at for at, level in enumerate(accumulate(map(nesting, tokens[start:]))) if level <= 0)


def _unbracketed(tokens: Tokens) -> Tokens:
    is_whole = tokens[0].type == "LPAR" and _end_of_bracket(tokens, 0) == len(tokens) - 1 > 1
    return tokens[1:-1] if is_whole else tokens


def _is_variable(tokens: Tokens) -> bool:
    """`n`, `n - 1` or `n mod 2`."""
    kinds = [token.type if token != "mod" else "PLUS" for token in tokens]
    return kinds in (["NAME"], ["NAME", "PLUS", "NUMBER"], ["NAME", "MINUS", "NUMBER"]) and len(tokens[0]) == 1


def letters(tokens: Tokens) -> set[str]:
    return {str(token) for token in tokens if token.type == "NAME" and len(token) == 1}


def has_quantity(tokens: Tokens, own: Collection[str] = ()) -> bool:
    """`own` are the names of the user's functions."""
    return any(t.type in ("PAPER", "DELTA") or (t.type == "FUNCTION" and t in (*names.ON_BOARDS, *own)) for t in tokens)


def _opened_asides(tokens: Tokens) -> Tokens:
    """`A (n >= 4)` is `A, n >= 4`."""
    for start in reversed([at for at, level in enumerate(accumulate(map(nesting, tokens))) if level == 1]):
        if start and tokens[start].type == "LPAR" and tokens[start - 1].type in (*ENDS_OPERAND, "COMMA"):
            inner, rest = tokens[start + 1 : (end := _end_of_bracket(tokens, start))], tokens[end + 1 :]
            if _outside(inner, "RELATION") and not _outside(inner, "ELSE") and (not rest or rest[0].type in _JOINTS):
                tokens = [*tokens[:start], tokens[start].update("COMMA", ","), *inner, *rest]
    return tokens


def _phrases(tokens: Tokens, own: Collection[str]) -> list[_Phrase]:
    """`exists` reaches to the end, and an `if` with an `else` is a term."""
    joints = _JOINTS - ({"IF", "THEN"} if _outside(tokens, "ELSE") else set())
    end = min(_outside(tokens, "BINDER"), default=len(tokens))
    cuts, found = set(_outside(tokens[:end], *joints)), [_Phrase([])]
    for at, token in enumerate(tokens):
        if at in cuts and found[-1].tokens:
            found.append(_Phrase([]))
        (found[-1].joints if at in cuts else found[-1].tokens).append(token)
    if not found[-1].tokens:
        raise _refuse(tokens[-1:], "the statement ends too soon")
    for phrase in found:
        phrase.has_quantity = has_quantity(phrase.tokens, own)
    for left, right in pairwise(found):
        _check_comma(left, right)
    return found


def _check_comma(left: _Phrase, right: _Phrase) -> None:
    if right.kinds != {"COMMA"} or len(left.operands) < 2 or len(right.operands) < 2:
        return
    if (
        left.tokens[-1].type == right.tokens[0].type == "NUMBER"
        and right.tokens[0].start_pos == right.joints[0].end_pos
    ):
        raise _refuse(right.joints, "this comma may be in a number, or between two statements: write '.' or 'and'")
    signs = {left.tokens[-len(left.operands[-1]) - 1][0], right.tokens[len(right.operands[0])][0]}
    inner, outer = (left.operands[-1], right.operands[0]), (left.operands[0], right.operands[-1])
    are_alike = all(map(_is_variable, inner)) or (all(map(has_quantity, inner)) and not any(map(has_quantity, outer)))
    if signs in ({"<"}, {">"}) and len(left.operands) == len(right.operands) == 2 and are_alike:
        cause = "in 'a < x, y < b' both may lie between a and b, or each have one bound: write it with 'and'"
        raise _refuse([*inner[0], *inner[1]], cause)


def _take_conditions(phrases: list[_Phrase], spares_last: bool) -> list[_Phrase]:
    """The first phrase, and those that go on with it."""
    taken = [phrases.pop(0)]
    while len(phrases) > spares_last and "THEN" not in (phrase := phrases[0]).kinds:
        is_joined = phrase.kinds == {"AND"} and not _outside(phrase.tokens, "IMPLIES", "IFF")
        goes_on = phrase.is_range and not {"AND"} < phrase.kinds - {"COMMA"}
        if is_joined and phrase.has_quantity and "FOR" not in taken[0].kinds:
            if not spares_last and not any("THEN" in later.kinds for later in phrases):
                raise _refuse(phrase.tokens, "this may be part of the condition, or another claim: add brackets")
        elif not (goes_on or "WHERE" in phrase.kinds or (is_joined and not phrase.has_quantity)):
            break
        taken.append(phrases.pop(0))
    return taken


def _starts(listed: Tokens) -> list[int]:
    """The places at which the members of a list start."""
    return [0, *(at + 1 for at in _outside(listed, "COMMA"))]


def _listed(first: _Phrase, phrases: list[_Phrase]) -> Tokens:
    """`n = 1, 2, ..., 8` is `n in {1, 2, ..., 8}`."""
    (variable, equals, *members), rest = first.tokens, Tokens()
    while (
        phrases
        and len(phrases[0].operands) == 1
        and (rest or phrases[0].tokens[0].type == "NUMBER" or phrases[0].tokens[0] == "...")
    ):
        rest += [phrases[0].joints[0].update("COMMA", ","), *phrases.pop(0).tokens]
    listed = [*members, *rest]
    if rest and any(listed[at] == "mod" for at in _outside(listed, "TIMES")):
        raise _refuse(listed, "these may be residues or values: write 'n mod 3 in {1, 2}' or 'n in {1, 2}'")
    if any([token.type for token in listed[at : at + 3]] == ["NUMBER", "MINUS", "NUMBER"] for at in _starts(listed)):
        raise _refuse(listed, "this may be a range or a difference: write 'n in 4..8', or the one value")
    if not rest:
        return first.tokens
    opening, closing = equals.update("LBRACE", "{"), rest[-1].update("RBRACE", "}")
    return [variable, equals.update(value="in"), opening, *members, *rest, closing]


def _conditions(phrases: list[_Phrase], is_naming: bool = False) -> Iterator[Tokens]:
    """Each stands alone: `n, k >= 2` gives two. Variables that are only named, as in `for any n`, give none."""
    for left, right in pairwise(phrases):
        if right.kinds == {"AND"} and _outside(left.tokens + right.tokens, "OR"):
            raise _refuse(right.joints, "either the 'and' or the 'or' may bind more tightly here: add brackets")
    waiting, mentioned = list[Tokens](), set[str]()
    while phrases:
        phrase = phrases.pop(0)
        is_naming = is_naming or "FOR" in phrase.kinds
        if phrase.kinds & {"COLON", "WHERE"}:
            _check_named(waiting, None)
            waiting = []
        if not phrase.has_quantity and all(token.type != "RELATION" for token in phrase.tokens):
            waiting.append(phrase.tokens)
            continue
        subject = phrase.operands[0]
        if _is_variable(subject) and "mod" not in subject and len(phrase.operands) == 2:
            shared = [term for term in waiting if _is_variable(term) and term[0] != subject[0]]
            yield from ([*term, *phrase.tokens[len(subject) :]] for term in shared)
            waiting = [term for term in waiting if term not in shared]
        _check_named(waiting, mentioned | letters(phrase.tokens))
        is_list = len(subject) == 1 and phrase.tokens[1:2] == ["="]
        yield _listed(phrase, phrases) if is_list else phrase.tokens
        waiting, mentioned, is_naming = [], mentioned | letters(phrase.tokens), False
    _check_named(waiting, None if is_naming else mentioned)  # the `k` of `A = 1, k` may be a second value


def _check_named(terms: list[Tokens], known: set[str] | None) -> None:
    for term in terms:
        is_named = all(token.type in ("LPAR", "RPAR", "COMMA") or letters([token]) for token in term)
        is_product = any(left.type == right.type == "NAME" for left, right in pairwise(term))
        if not is_named or is_product or not (known is None or letters(term) <= known):
            raise _refuse(term, "expected a range or a condition, such as 'n in 2..8' or 'n >= 1'")


def is_range(tokens: Tokens) -> bool:
    with suppress(BadInput):
        return all(phrase.is_range for phrase in _phrases(tokens, ()))
    return False


def conditions_of(tokens: Tokens) -> list[Tokens]:
    """Of a text that has nothing else."""
    return list(_conditions(_phrases(tokens, ()), is_naming=True))


def _take_claim(phrases: list[_Phrase]) -> Tokens:
    taken = [phrases.pop(0)]
    while phrases and phrases[0].kinds == {"AND"}:
        taken.append(phrases.pop(0))
    tokens = [token for phrase in taken for token in (*phrase.joints, *phrase.tokens)][len(taken[0].joints) :]
    ranges = [phrase for phrase in taken if phrase.is_range]
    if ranges and any(phrase.has_quantity for phrase in taken) and not _outside(tokens, "IMPLIES", "IFF", "OR"):
        raise _refuse(ranges[0].tokens, "this may be a condition or a claim: write 'for' or 'implies'")
    return tokens


def _clause(tokens: Tokens, conditions: list[Tokens]) -> Clause:
    """`d_{n >= 3}^2(Q)` has a condition in its script."""
    conditions = [*conditions]
    for at in reversed([at + 1 for at, token in enumerate(tokens) if token.type in ("PAPER", "DELTA")]):
        while at + 1 < len(tokens) and tokens[at].type in ("SUB", "POWER"):
            script = tokens[at + 2 : (end := _end_of_bracket(tokens, at + 1))]
            if [token.type for token in script[:2]] == ["NAME", "RELATION"]:
                conditions.append(script)
                tokens, end = [*tokens[: at + 1], script[0], *tokens[end + 1 :]], at + 1
            at = end + 1
    return Clause(tokens, conditions)


def clauses_of(tokens: Tokens, own: Collection[str]) -> list[Clause]:
    phrases, clauses, standing = _phrases(_opened_asides(tokens), own), list[Clause](), list[Tokens]()
    group, is_closed = list[Clause](), False  # the claims that a condition after them would hold for
    while phrases:
        first = phrases[0]
        is_all = not clauses and all(phrase.is_range and phrase.kinds <= {"AND"} for phrase in phrases)
        joined = takewhile(lambda phrase: phrase.kinds == {"AND"}, phrases[1:])
        is_hypothesis = any(_outside(phrase.tokens, "IMPLIES", "IFF") for phrase in joined)
        is_quantified = not clauses and any("FOR" in later.kinds for later in phrases[1:2])
        is_bare_range = first.is_range and not is_hypothesis and not is_quantified
        if is_all or not (first.kinds & _INTRODUCERS or is_bare_range):
            clauses.append(_clause(_take_claim(phrases), standing))
            clauses[-1].follows_and = "AND" in first.kinds
            group, is_closed = [*([] if is_closed else group), clauses[-1]], False
        elif "THEN" in first.kinds and not first.kinds & _INTRODUCERS:
            clauses.append(_clause(_take_claim(phrases), standing))
            group, is_closed = [clauses[-1]], False
        else:
            comes_first = not clauses or {"AND"} < first.kinds - {"COMMA"}
            conditions = list(_conditions(_take_conditions(phrases, spares_last=comes_first)))
            if comes_first or (phrases and "THEN" in phrases[0].kinds):
                if clauses and any(letters(old) & letters(new) for old in standing for new in conditions):
                    raise _refuse(
                        first.tokens, "this may add to the earlier condition, or replace it: write two statements"
                    )
                standing, group = [*standing, *conditions], []
            else:
                for clause in group:
                    clause.conditions += conditions
                is_closed = True
    if not group:
        raise _refuse(tokens[-1:], "a claim has to follow these conditions")
    return clauses
