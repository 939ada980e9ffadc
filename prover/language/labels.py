"""List markers and labels in front of a statement, which must never be taken for a sign or a factor."""

import re
from dataclasses import dataclass

from chess_encodings.errors import BadInput
from prover.language import lexer, spelling
from prover.language.symbols import INVISIBLE

# What a label has between its brackets: 2, 2.1, 2a, b, iv.
NUMBERING = r"(?:\d+(?:\.\d+)*[a-d]?|[a-h]|i{1,3}|iv|vi{0,3}|ix)"
_HEADINGS = "theorem|thm|lemma|proposition|prop|corollary|cor|conjecture|claim|remark|example|fact|equation|eq"
_FORMS = {
    "bullet": r"(?:[•◦▪‣⁃●○■□∙·—]|\\item\b(?!\s*\[)|[*+>](?=\s)|[-*+]\s+\[[ xX]\])",
    "dash": r"(?:--?-?|[−–‐‑‒])(?=\s|\$|\\[(\[])",
    "bracketed": rf"(?:\(\s*(?P<a>{NUMBERING}|[A-Z]\.?\d+)\s*\)|\[\s*(?P<b>{NUMBERING})\s*\])(?![(\[-])[.:]?",
    "circled": r"(?P<a>[①-⒛])",
    "item": r"\\item\s*\[\(?(?P<a>[^\]]{1,40}?)\)?\]",
    "punctuated": rf"(?P<a>{NUMBERING}|[A-Za-z]+-?\d+(?:\.\d+)*)(?:\)|[.:](?=\s))",
    "heading": rf"(?P<a>(?i:{_HEADINGS})\.?\s*\d+(?:\.\d+)*)[.:]?(?=\s)",
    "column": r"(?P<a>(?:[A-Za-z]+-?)?\d+(?:\.\d+)*[a-d]?)(?= *\t|(?<=\d)\s\s|\s*(?:&|\\q?quad))(?:\s*&)?",
    "section": r"(?P<a>\d+(?:\.\d+){2,})(?=\s)",
    "decimal": r"(?P<a>[1-9]\d?\.\d\d?)(?=\s)",
    "number": r"(?P<a>\d{1,6})(?=\s)",
}
_PATTERNS = {form: re.compile(rf"[\s{INVISIBLE}]*{pattern}") for form, pattern in _FORMS.items()}
_EQUATION_NUMBER = re.compile(rf"(?:(?:\t|  |\\q?quad|\\eqno|\\hfill|\$) *\(({NUMBERING})\)|\\tag\{{([\w.]+)\}})\.?$")


@dataclass(frozen=True)
class Label:
    form: str  # a key of _FORMS
    name: str  # "2.1" for "(2.1)"; a bullet has none
    end: int  # where the statement starts

    @property
    def may_be_mathematics(self) -> bool:
        """Whether people also write a sign or a factor so, as in `- n` and `1.5 n`."""
        return self.form in ("dash", "decimal", "number")


def leading(text: str) -> Label | None:
    """The marker or label that the text starts with. The 2 of `2 n` counts here, as it may number a list."""
    for form, pattern in _PATTERNS.items():
        if (match := pattern.match(text)) and (form == "dash" or _starts_a_statement(text[match.end() :])):
            return Label(form, next(filter(None, match.groups()), ""), match.end())
    return None


def trailing(text: str) -> tuple[str, str] | None:
    """The text without an equation number that is set well apart from it, and that number."""
    start = max(0, len(text) - 60)
    match = _EQUATION_NUMBER.search(text, start)
    if match is None:
        return None
    statement = text[: match.start() + match[0].startswith("$")].rstrip()
    last = _first_and_last(statement)[1]
    return (statement, match[1] or match[2]) if last in lexer.ENDS_OPERAND else None


def refuse_label(text: str) -> None:
    """Outside a list, nothing tells a label from mathematics."""
    label = leading(text)
    if label is not None and label.form != "number":
        raise ambiguous(text, label)


def ambiguous(text: str, label: Label) -> BadInput:
    shown = text[: label.end].strip()
    if label.form == "dash":
        cause = "may be a list's bullet or a minus sign: remove it, or write it with no space after it"
    elif re.fullmatch(NUMBERING, label.name) and label.form not in ("punctuated", "section", "item"):
        cause = "may be a label or a factor: remove it, or write '*' after it"
    else:
        cause = "is a list's marker or label, and no part of the statement: remove it"
    return BadInput(f"'{shown[:40]}' {cause}", (text.index(shown), label.end))


def _first_and_last(text: str) -> tuple[str, str]:
    """The kinds of the first and the last token. What cannot be cut into tokens is refused later."""
    try:
        tokens = lexer.tokens(spelling.plain(text).text)
    except BadInput:
        return "NAME", "NAME"
    return (tokens[0].type, tokens[-1].type) if tokens else ("", "")


def _starts_a_statement(text: str) -> bool:
    """False if an operator comes first, as after the 1.5 of `1.5 < 2` and of `1.5 - n`."""
    if re.match(r"[\s$]*[-−–][^\s]", text):
        return True
    if re.match(r"\s*[-+*/^=<>]", text):  # the common case, without the cost of tokens
        return False
    first = _first_and_last(text)[0]
    return first in lexer.STARTS_OPERAND or first in ("NOT", "IF", "BINDER") or (first == "FOR" and ":" in text)
