"""The passes from text to claim: spelling, tokens, grammar, elaboration, and the check of sorts.

What the grammar refuses, or leaves with a free variable, is read again as a sentence from a paper, unless it is past a
limit: a second reading would cost more, and end the same.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from itertools import accumulate
from pathlib import Path
from typing import Any

from lark import Lark, Token, UnexpectedToken
from lark.lexer import Lexer

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput, PastLimit
from prover.kernel.claim import MEMBER_SORTS, Apply, Binder, Node, Number, sort_of
from prover.kernel.trees import free_variables
from prover.language import lexer, pasted
from prover.language.arguments import check_regions
from prover.language.definitions import Definition, expanded
from prover.language.elaborate import Elaborator, body_of
from prover.language.juxtaposition import check_products
from prover.language.preamble import Part, assuming, parts_of, starts_with_let
from prover.language.reading import Reading
from prover.language.remainders import check_remainders
from prover.language.syntax import span


class _Tokens(Lexer):
    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, text: Any, parser_state: Any = None) -> Iterator[Token]:
        for token in text:
            tick()
            yield token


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
    return _reading(text, scope).claim


def read(text: str, scope: dict[str, str] | None = None) -> Reading:
    """As `parse`, with the user's names. They are given up if one hides a built-in name that the claim has too."""
    reading = _reading(text, scope)
    if reading.definitions and not stands_for(reading.text(), reading.claim, scope):
        return Reading.plain(reading.claim)
    return reading


def stands_for(text: object, claim: Node, scope: dict[str, str] | None = None) -> bool:
    """Whether the text starts with definitions, and is this claim once they are written out."""
    with suppress(BadInput):
        return isinstance(text, str) and starts_with_let(text) and parse(text, scope) == claim
    return False


def _reading(text: str, scope: dict[str, str] | None) -> Reading:
    with pointing_into(text):
        definitions, assumptions, statement = _defined(text)
        try:
            syntax = _syntax(text, _tokens(statement, definitions))
            return _checked(Elaborator(scope or {}, definitions).term(syntax), scope, bool(definitions))
        except BadInput as error:
            if isinstance(error, PastLimit) or scope is not None or statement.is_blank:
                raise
            refusal = error
        tokens, *assumed = (_tokens(part.in_few_words(), definitions) for part in (statement, *assumptions))
        if (written := pasted.claim_of(tokens, assumed, definitions, partial(_syntax, text))) is None:
            raise refusal
        return _checked(written, scope, bool(definitions))


def _checked(written: Node, scope: dict[str, str] | None, has_names: bool) -> Reading:
    claim = expanded(written) if has_names else written
    sort_of(claim, scope and {name: scope[name] for name in free_variables(claim) if name in scope})
    check_regions(claim)
    return Reading(claim, written)


def _defined(text: str) -> tuple[dict[str, Definition], list[Part], Part]:
    """The definitions, the assumptions, and the statement that follows them."""
    *preamble, statement = parts_of(text)
    definitions: dict[str, Definition] = {}
    for number, let in enumerate(part for part in preamble if not part.is_assumption):
        syntax = _syntax(text, let.tokens(_names(definitions)))
        definitions = {**definitions, let.name: Definition(let.name, let.parameters, syntax, number, definitions)}
        if not let.parameters:
            body_of(definitions[let.name], ())
    return definitions, [part for part in preamble if part.is_assumption], statement


def _names(definitions: dict[str, Definition]) -> dict[str, bool]:
    return {name: bool(definition.parameters) for name, definition in definitions.items()}


def check_preamble(text: str) -> None:
    """Raises BadInput for a fault of the definitions or assumptions that shows before they are used."""
    with pointing_into(text):
        definitions, assumptions, _ = _defined(text)
        assumed = [_tokens(part.in_few_words(), definitions) for part in assumptions]
        if assumed:
            pasted.claim_of(lexer.tokens("0 = 0"), assumed, definitions, partial(_syntax, text))


def check_assumption(ranges: str) -> None:
    check_preamble(assuming(ranges, ""))


def _cut(text: str) -> tuple[dict[str, Definition], list[Token]]:
    definitions, _, statement = _defined(text)
    return definitions, _tokens(statement, definitions)


def _tokens(statement: Part, definitions: dict[str, Definition]) -> list[Token]:
    if statement.is_blank:
        hint = ": a definition ends at its ';', and a statement has to follow it" * bool(definitions)
        raise BadInput(f"the statement is empty{hint}")
    return statement.tokens(_names(definitions))


def syntax_of(text: str) -> Any:
    """The grammar's tree, with no check of names or sorts."""
    return _syntax(text, _cut(text)[1])


def parse_table(text: str) -> tuple[list[Binder], Reading]:
    """`EXPRESSION for RANGES`: the ranges, outermost first, and the expression. The last `for` is the table's."""
    with pointing_into(text):
        definitions, tokens = _cut(text)
        levels = accumulate(lexer.nesting(token) for token in tokens)
        places = [at for at, level in enumerate(levels) if at and not level and tokens[at].type == "FOR"]
        if not places:
            raise BadInput("a table needs ranges, as in 'd_n^2(N) for n in 4..9'")
        first, last = tokens[0].update("LPAR"), tokens[places[-1] - 1].update("RPAR")
        syntax = _syntax(text, [first, *tokens[: places[-1]], last, *tokens[places[-1] :]])
        written = Elaborator({}, definitions).term(syntax)
        node, ranges = expanded(written), []
        check_regions(node)
        while isinstance(node, Binder) and isinstance(written, Binder) and written.span == span(syntax):
            ranges.append(node)
            node, written = node.body, written.body
        skeleton: Node = Apply("=", (Number(0), Number(0)))
        scope: dict[str, str] = {}
        for binder in ranges:
            scope[binder.variable] = MEMBER_SORTS.get(sort_of(binder.domain, scope), "number")
        for binder in reversed(ranges):
            skeleton = replace(binder, body=skeleton)
        sort_of(skeleton)
        sort_of(node, scope)
    reading = Reading(node, written)
    return ranges, reading if stands_for(reading.text(), node, scope) else Reading.plain(node)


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
            end = lexer.span_of(tokens[-1])[1] if tokens else 0
            raise BadInput("the statement ends too soon", (end, end + 1)) from None
        start, end = lexer.span_of(error.token)
        wanted = [word for kind, word in (("THEN", "then"), ("ELSE", "else")) if kind in (error.accepts or ())]
        hint = f"; expected '{wanted[0]}'" if wanted else ""
        raise BadInput(f"unexpected '{text[start:end][:40]}'{hint}", (start, end)) from None
    check_products(syntax, tokens, text)
    check_remainders(syntax, text)
    return syntax
