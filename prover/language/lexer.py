"""Cutting plain text into tokens. Context settles what `|`, `C(`, `r^` and a run of letters are."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from lark import Token

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput, PastLimit
from prover.kernel.limits import MAX_DEPTH
from prover.language import names

MAX_TOKENS = 50_000  # a long list of whole numbers is one token, since the parser is slow
_LETTER = "A-Za-zα-ω"
_UNDERSCORED = "|".join(sorted((name for name in names.FUNCTIONS if "_" in name), reverse=True))
_SCRIPT = r"(?:\w|\d+|\{(?:[^{}]|\{[^{}]*\}){0,200}\}|\([^()]{0,200}\))"
_TOKEN = re.compile(
    rf"""(?P<NUMBERS>(?<=[(;{{])\s*[0-9]{{1,19}}(?:\s*,\s*[0-9]{{1,19}}){{15,}}+(?=\s*[)}}]))
    |(?P<space>\s+)
    |(?P<NUMBER>[0-9]+(?:\.[0-9]+)?(?:%(?!\s*(?:[0-9(]|[{_LETTER}]\b)))?)
    |(?P<paper>(?:(?i:delta)|[rdeS])(?=\s*(?:\^\s*{_SCRIPT}\s*)?_))
    |(?P<phrase>(?i:for\s+(?:all|any|every|each)|not\s+in|there\s+exists|such\s+that|up\s+to\s+symmetry|if\s+and\s+only\s+if)\b)
    |(?P<BIG>[∑∏]|lim(?=\s*_))
    |(?P<MODULO>\(\s*mod\b)
    |(?P<word>(?i:{_UNDERSCORED})\b|[Rr]\*(?=\s*(?:[,;)|}}]|$))|[{_LETTER}]+[0-9]*~?)
    |(?P<symbol><=>|=>|->|<=|>=|!=|!!(?!=)|==|\*\*|\.\.\.?|[-+*/^_=<>()\[\]{{}},;:|!%×≡])""",
    re.VERBOSE,
)
_KINDS = {
    "RELATION": "= != < <= > >= in notin subset notsubset superset notsuperset -> ≡",
    "TIMES": "* / mod intersect ×",
    "PLUS": "+ union minus",
    "BINDER": "exists least",
    "COMMA": ", ;", "UPTO": "up-to-symmetry",
    "MINUS": "-", "POWER": "^", "SUB": "_", "DOTS": "..", "COLON": ":", "BANG": "! !!",
    "LPAR": "(", "RPAR": ")", "LSQUARE": "[", "RSQUARE": "]", "LBRACE": "{", "RBRACE": "}",
    **{word.upper(): word for word in ("for", "where", "iff", "implies", "or", "and", "not", "within")},
    **{word.upper(): word for word in ("if", "then", "else")},
}  # fmt: skip
_KIND_OF = {text: kind for kind, texts in _KINDS.items() for text in texts.split()}
_SAME = {
    "==": "=", "**": "^", "%": "mod", "=>": "implies", "<=>": "iff", "as": "for", "forall": "for", "for all": "for",
    "for any": "for", "for every": "for", "for each": "for", "not in": "notin", "there exists": "exists",
    "such that": ":", "if and only if": "iff", "up to symmetry": "up-to-symmetry",
}  # fmt: skip
_CLOSER = {"LPAR": "RPAR", "MODULO": "RPAR", "LSQUARE": "RSQUARE", "LBRACE": "RBRACE", "LBAR": "RBAR"}
STARTS_OPERAND = {"NUMBER", "NAME", "FUNCTION", "PAPER", "DELTA", "BIG", "LPAR", "LSQUARE", "LBRACE", "LBAR"}
ENDS_OPERAND = {"NUMBER", "NUMBERS", "NAME", "BANG", *_CLOSER.values()}
_TWO_READINGS = {
    r"!!=": "this may be '!! =' or '! !=': put a space in it",
    r"!\s+!(?!=)|!!!(?!=)": "this may be a multifactorial or a factorial's factorial: write n!! or (n!)!",
    r"(?<![\d,])[1-9]\d{0,2}(?:,\d{3})*,0\d\d(?!\d)": "this may be one number or a list: leave out the commas",
}
_CALL = re.compile(r"\s*\(")
_CALL_WITH_BRACES = re.compile(r"\s*\{")


def _token(kind: str, text: str, start: int, end: int) -> Token:
    return Token(kind, text, start, 1, start + 1, 1, end + 1, end)


def is_reserved(word: str) -> bool:
    return word.lower() in (*_KIND_OF, *_SAME, "inf", "undefined", "let")


def tokens(text: str, defined: Mapping[str, bool] | None = None) -> list[Token]:
    """`defined` has the user's own names, with whether each takes arguments. They hide any built-in ones."""
    defined = defined or {}
    own = re.compile(rf"(?:{'|'.join(sorted(defined, key=len, reverse=True)) or '(?!)'})(?![{_LETTER}0-9~])")
    text = re.sub(r"(?<!\.)[.,;]$", "", text.rstrip())
    for pattern, cause in _TWO_READINGS.items():
        if unclear := re.search(pattern, text):
            raise BadInput(cause, unclear.span())
    variables = {*re.findall(rf"\b[{_LETTER}]\b", text), *defined}
    found: list[Token] = []
    opened: list[Token] = []
    position = 0
    while position < len(text):
        match = _TOKEN.match(text, position)
        if match is None:
            raise BadInput(f"unexpected character {text[position]!r}", (position, position + 1))
        after_operand = bool(found) and found[-1].type in ENDS_OPERAND
        inside_bars = bool(opened) and opened[-1].type == "LBAR"
        name = own.match(text, position)
        if name and name.end() - (match.lastgroup == "paper") >= match.end():
            is_call = defined[name[0]] and _CALL.match(text, name.end())
            match, new = name, [_token("FUNCTION" if is_call else "NAME", name[0], *name.span())]
        else:
            new = list(_classify(match, variables, after_operand, inside_bars))
        for token in new:
            if token.type in ("FOR", "UPTO") and found and found[-1] == ",":
                found.pop()
            _balance(token, opened)
            found.append(token)
        if len(found) > MAX_TOKENS:
            raise PastLimit(f"past the limit of {MAX_TOKENS:,} symbols", match.span())
        if len(found) > MAX_DEPTH and all(t.type in ("MINUS", "NOT") for t in islice(reversed(found), MAX_DEPTH)):
            raise PastLimit(f"past the limit of {MAX_DEPTH} levels of nesting", match.span())
        tick()
        position = match.end()
    if opened:
        raise BadInput(f"this '{opened[-1]}' is never closed", span_of(opened[-1]))
    return found


def span_of(token: Token) -> tuple[int, int]:
    return token.start_pos or 0, token.end_pos or 0


def nesting(token: Token) -> int:
    """1 if it opens a bracket, and -1 if it closes one."""
    return (token.type in _CLOSER) - (token.type in _CLOSER.values())


def _balance(token: Token, opened: list[Token]) -> None:
    if token.type in _CLOSER:
        opened.append(token)
        if len(opened) > MAX_DEPTH:
            raise PastLimit(f"past the limit of {MAX_DEPTH} levels of nesting", span_of(token))
    elif token.type in _CLOSER.values() and (not opened or _CLOSER[opened.pop().type] != token.type):
        raise BadInput(f"this '{token}' has no partner", span_of(token))


def _classify(match: re.Match[str], variables: set[str], after_operand: bool, inside_bars: bool) -> Iterator[Token]:
    text, (start, end) = match.group(), match.span()
    plain = " ".join(text.lower().split())
    plain = _SAME.get(plain, names.SYNONYMS.get(plain, plain))
    if match.lastgroup == "space" or (text == "+" and not after_operand and _is_sign(match)):
        return
    if match.lastgroup in ("NUMBER", "NUMBERS", "BIG", "MODULO"):
        yield _token(match.lastgroup, text, start, end)
    elif text == "...":
        yield _token("DOTS" if after_operand else "NAME", text, start, end)
    elif plain in ("min", "max") and _CALL_WITH_BRACES.match(match.string, end):
        yield _token("FUNCTION", plain, start, end)
    elif match.lastgroup == "paper":
        yield _token("DELTA" if plain == "delta" else "PAPER", plain, start, end)
    elif text == "|":
        yield _token("LBAR" if not after_operand else "RBAR" if inside_bars else "PLUS", text, start, end)
    elif plain in _KIND_OF:
        yield _token(_KIND_OF[plain], plain, start, end)
    elif _is_run_together(text, plain, variables, after_operand):
        for part in re.finditer(r"\d+|.", text):
            yield _token("NUMBER" if part[0].isdigit() else "NAME", part[0], start + part.start(), start + part.end())
    elif (
        _CALL.match(match.string, end)
        and plain != "inf"
        and (len(text) > 1 or (text == "C" and _is_board(match, variables)))
    ):
        yield _token("FUNCTION", text if text == "C" else plain, start, end)
    else:
        yield _token("NAME", plain if plain == "inf" else text, start, end)


def _is_sign(match: re.Match[str]) -> bool:
    """Whether a plus that follows no operand is a sign, and not a slip such as `1 + + 2`."""
    return not match.string[max(0, match.start() - 8) : match.start()].rstrip().endswith(("+", "-"))


def _is_run_together(text: str, plain: str, variables: set[str], after_operand: bool) -> bool:
    """Whether a word is a product such as `kn`, or part of a box such as `nxn` or the `x10` of `3x10`."""
    if len(text) == 1 or plain in names.FUNCTIONS or plain in names.PIECES or plain in ("inf", "pawn"):
        return False
    if re.fullmatch(r"x\d+", text):
        return after_operand
    return bool(re.fullmatch(r"\D+(x\d+)?", text)) and set(text.rstrip("0123456789")) <= variables | {"x"}


def _is_board(match: re.Match[str], variables: set[str]) -> bool:
    """Whether `C(` opens a board, and not a product with a variable C."""
    depth = 0
    for position in range(match.end(), len(match.string)):
        character = match.string[position]
        depth += (character in "([{") - (character in ")]}")
        if depth == 1 and character in ",×":
            return True
        if depth == 0 and character == ")":
            inside = match.string[match.end() : position].strip(" (")
            is_named = inside in variables and len(inside) > 1
            return is_named or bool(re.search(r"\b(box|torus|wrap|lattice)\b|[\w)]\s*x\s*[\w(]", inside))
    return False
