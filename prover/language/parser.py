"""The passes from text to claim: spelling, tokens, grammar, elaboration, and the check of sorts."""

import os
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from lark import Lark, Token, UnexpectedToken
from lark.lexer import Lexer

from chess_encodings.errors import BadInput
from prover.kernel.claim import Node, sort_of
from prover.kernel.limits import MAX_TEXT
from prover.language import lexer, spelling
from prover.language.elaborate import Elaborator


class _Tokens(Lexer):
    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, text: Any, parser_state: Any = None) -> Iterator[Token]:
        plain = spelling.plain(text)
        try:
            tokens = lexer.tokens(plain.text)
        except BadInput as error:
            raise BadInput(error.cause, error.span and plain.origin(error.span)) from None
        for token in tokens:
            token.start_pos, token.end_pos = plain.origin(lexer.span_of(token))
        return iter(tokens)


@cache
def _grammar() -> Lark:
    folder = Path(__file__).parent
    # Building the tables takes longer than most proofs, so they are kept beside the bytecode where that is possible.
    tables = folder / "__pycache__" / "grammar.tables"
    kept = str(tables) if os.access(tables if tables.exists() else tables.parent, os.W_OK) else False
    source = (folder / "grammar.lark").read_text(encoding="utf-8")
    build = partial(Lark, source, parser="lalr", lexer=_Tokens, propagate_positions=True)
    try:
        return build(cache=kept)
    except OSError:
        return build()


def parse(text: str, scope: dict[str, str] | None = None) -> Node:
    """The well-sorted tree of a statement or an expression. `scope` gives the sorts of variables that may be free."""
    try:
        if len(text) > MAX_TEXT:
            raise BadInput(f"the statement is past the limit of {MAX_TEXT:,} characters")
        if not text.strip():
            raise BadInput("the statement is empty")
        node = Elaborator(scope or {}).term(_syntax(text))
        sort_of(node, scope)
    except BadInput as error:
        error.text = text
        raise
    return node


def _syntax(text: str) -> Any:
    try:
        return _grammar().parse(text)
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise BadInput("the statement ends too soon", (len(text.rstrip()), len(text.rstrip()) + 1)) from None
        start, end = lexer.span_of(error.token)
        wanted = [word for kind, word in (("THEN", "then"), ("ELSE", "else")) if kind in (error.accepts or ())]
        hint = f"; expected '{wanted[0]}'" if wanted else ""
        raise BadInput(f"unexpected '{text[start:end][:40]}'{hint}", (start, end)) from None
