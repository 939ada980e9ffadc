"""Two operands side by side multiply, unless pasted text is the likelier reason for their being there.

`7 N`, `k(n-1)` and `(n+1)2^n` are products. In `d <= 4 (2)` the `(2)` may be an equation number, and in `d 6= 5` the
`6=` is how a PDF spells "not equal". Such a text is refused, with both of its readings. So is a `%` that may be a
percentage or a comment.
"""

import re
from itertools import pairwise

from lark import Token, Tree

from prover.language import lexer
from prover.language.labels import NUMBERING
from prover.language.syntax import Syntax, bare, is_token, items, kind, refuse, span

_SPACE = re.compile(r"[\s$~&]|\\(?:[,;:)\]]|q?quad|text|mbox|h[sf]|enspace)")
_COLUMN_BREAK = re.compile(r"[\t&]|\\q?quad")
_FORMULA_BREAK = re.compile(r"[\n\r$]|  |\\(?:[\\)\]]|hs|newline)")
_TWO_FORMULAS = re.compile(r"(?:\$|\\[)\]])\s+(?:\$|\\[(\[])")
_COMMENT = re.compile(r"\s*(?:\$+|\\[)\]])[\s.,]*%")  # after the end of a formula
_LABEL = re.compile(rf"\(\s*{NUMBERING}\s*\)")
_ANOTHER_STATEMENT = "this may be a factor, or start another statement: write '*', 'and' or a comma"
_PERCENT = "this may be a percentage or a remainder: write '% *' or 'mod'"
_CONTINUES = {"PLUS", "MINUS", "TIMES", "RELATION", "DOTS", "RPAR", "RSQUARE", "RBAR", *lexer.STARTS_OPERAND}


def check_products(syntax: Syntax, tokens: list[Token], source: str) -> None:
    if not isinstance(syntax, Tree):
        return
    products = _Products(tokens, source)
    for tree in syntax.iter_subtrees():
        if kind(tree) == "product":
            products.check(tree.children)
        elif kind(tree) == "relation":
            products.check_chain(tree)


def _first_atom(syntax: Syntax) -> Syntax:
    while kind(syntax) in ("binary", "factorial", "subscript"):
        syntax = syntax.children[0]
    return syntax


def _is_bare_number(syntax: Syntax) -> bool:
    while kind(syntax) == "braces" and len(items(syntax)) == 1:
        syntax = items(syntax)[0]
    return kind(syntax) == "NUMBER"


def _is_bracketed_number(syntax: Syntax) -> bool:
    return kind(syntax) in ("group", "brackets") and [kind(item) for item in items(syntax)] == ["NUMBER"]


class _Products:
    def __init__(self, tokens: list[Token], source: str) -> None:
        self._source = source
        self._following = {before.end_pos: after for before, after in pairwise(tokens)}
        self._has_latex = "\\" in source  # whose line breaks mean nothing

    def _gap(self, left: Syntax, right: Syntax) -> str:
        return self._source[span(left)[1] : span(right)[0]]

    def check(self, parts: list[Syntax]) -> None:
        for at, (left, right) in enumerate(pairwise(parts)):
            if kind(right) == "TIMES":
                if right == "mod":
                    self._check_percent(left, right, parts[at + 2])
            elif kind(left) != "TIMES" and not is_token(left, "x", "X"):  # the x of a box is not a factor
                if at and is_token(parts[at - 1], "mod"):
                    raise refuse(right, "this may be a factor of the modulus or of the remainder: add brackets")
                self._check_pair(left, right)

    def _check_percent(self, left: Syntax, sign: Syntax, right: Syntax) -> None:
        gap = self._gap(left, right)
        if kind(left) == "NUMBER" and re.match(r"%\s|\s*\\%", gap):
            raise refuse(sign, _PERCENT)
        if _COMMENT.match(gap):
            raise refuse(sign, "this may be a LaTeX comment or a remainder: remove it, or write 'mod'")

    def _check_pair(self, left: Syntax, right: Syntax) -> None:
        gap, following = self._gap(left, right), self._following.get(span(right)[1])
        if _is_bare_number(right) or kind(left) == kind(_first_atom(right)) == "NUMBER":
            if is_token(right, "6") and following is not None and following.type == "RELATION":
                raise refuse(right, "an operator is missing: this may be a factor 6, or a PDF's stroke, as in '6=' for "
                             "'≠'. Write '* 6' or '!='")  # fmt: skip
            raise refuse(right, "an operator is missing before this number, which may be a factor, an exponent or a "
                         "label: write '*' or '^', or remove it")  # fmt: skip
        if kind(left) == "NUMBER" and left.endswith("%"):
            raise refuse(left, _PERCENT)
        is_last = following is None or following.type not in _CONTINUES or bool(_FORMULA_BREAK.search(gap))
        if _SPACE.search(gap) and _is_bracketed_number(left):
            raise refuse(left, "this may be a label or a factor: remove it, or write '*' after it")
        is_label = _is_bracketed_number(right) or _LABEL.fullmatch(self._source, *span(right))
        if is_last and _SPACE.search(gap) and is_label:
            raise refuse(right, "this may be an equation number or a factor: remove it, or write '*' before it")
        if _TWO_FORMULAS.search(gap):  # as in `for all $n, k$ $d = 2$`
            raise refuse(right, _ANOTHER_STATEMENT)
        if _COLUMN_BREAK.search(gap) or (re.search(r"[\n\r]", gap) and not self._has_latex):
            raise refuse(right, "this may be a factor, or another line or column: write '*' before it, or remove it")

    def check_chain(self, relation: Syntax) -> None:
        """`a = b  c = d` is two statements more often than it is the chain `a = bc = d`."""
        for middle in relation.children[2:-2:2]:
            terms = bare(middle).children if kind(middle) == "sum" else [middle]
            for left, right in (pair for t in terms if kind(t) == "product" for pair in pairwise(t.children)):
                if "TIMES" not in (kind(left), kind(right)) and _FORMULA_BREAK.search(self._gap(left, right)):
                    raise refuse(right, _ANOTHER_STATEMENT)
