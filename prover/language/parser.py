"""The passes from text to claim: spelling, tokens, grammar, elaboration, and the check of sorts."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from itertools import accumulate
from pathlib import Path
from typing import Any

from lark import Lark, Token, UnexpectedToken
from lark.lexer import Lexer

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput
from prover.kernel.claim import Apply, Binder, Node, Number, sort_of
from prover.kernel.limits import MAX_TEXT
from prover.language import labels, lexer, spelling
from prover.language.elaborate import Elaborator
from prover.language.juxtaposition import check_products
from prover.language.syntax import span


class _Tokens(Lexer):
    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, text: Any, parser_state: Any = None) -> Iterator[Token]:
        for token in text:
            tick()
            yield token


def _tokens(text: str) -> list[Token]:
    if len(text) > MAX_TEXT:
        raise BadInput(f"the statement is past the limit of {MAX_TEXT:,} characters")
    if not text.strip():
        raise BadInput("the statement is empty")
    labels.refuse_label(text)
    plain = spelling.plain(text)
    try:
        tokens = lexer.tokens(plain.text)
    except BadInput as error:
        raise BadInput(error.cause, error.span and plain.origin(error.span)) from None
    for token in tokens:
        token.start_pos, token.end_pos = plain.origin(lexer.span_of(token))
    return tokens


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
    with pointing_into(text):
        node = Elaborator(scope or {}).term(syntax_of(text))
        sort_of(node, scope)
    return node


def syntax_of(text: str) -> Any:
    """The grammar's tree, with no check of names or sorts."""
    return _syntax(text, _tokens(text))


def parse_table(text: str) -> tuple[list[Binder], Node]:
    """`EXPRESSION for RANGES`: the ranges, outermost first, and the expression. The last `for` is the table's."""
    with pointing_into(text):
        tokens = _tokens(text)
        levels = accumulate(lexer.nesting(token) for token in tokens)
        places = [at for at, level in enumerate(levels) if at and not level and tokens[at].type == "FOR"]
        if not places:
            raise BadInput("a table needs ranges, as in 'd_n^2(N) for n in 4..9'")
        first, last = tokens[0].update("LPAR"), tokens[places[-1] - 1].update("RPAR")
        syntax = _syntax(text, [first, *tokens[: places[-1]], last, *tokens[places[-1] :]])
        node, ranges = Elaborator({}).term(syntax), []
        while isinstance(node, Binder) and node.span == span(syntax):
            ranges.append(node)
            node = node.body
        skeleton: Node = Apply("=", (Number(0), Number(0)))
        scope: dict[str, str] = {}
        for binder in ranges:
            scope[binder.variable] = sort_of(binder.domain, scope)[:-1]
        for binder in reversed(ranges):
            skeleton = replace(binder, body=skeleton)
        sort_of(skeleton)
        sort_of(node, scope)
    return ranges, node


@contextmanager
def pointing_into(source: object) -> Iterator[None]:
    """Lets an error show its place, if the source is a text."""
    try:
        yield
    except BadInput as error:
        error.text = source if isinstance(source, str) else error.text
        raise


def _syntax(text: str, tokens: Any) -> Any:
    try:
        syntax = _grammar().parse(tokens)
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise BadInput("the statement ends too soon", (len(text.rstrip()), len(text.rstrip()) + 1)) from None
        start, end = lexer.span_of(error.token)
        wanted = [word for kind, word in (("THEN", "then"), ("ELSE", "else")) if kind in (error.accepts or ())]
        hint = f"; expected '{wanted[0]}'" if wanted else ""
        raise BadInput(f"unexpected '{text[start:end][:40]}'{hint}", (start, end)) from None
    check_products(syntax, tokens, text)
    return syntax
