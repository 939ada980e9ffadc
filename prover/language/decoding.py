"""Bytes to text. What is not Unicode is read as Windows-1252, and is then checked for a second meaning."""

import json

from chess_encodings.errors import BadInput
from prover.language.parser import syntax_of

GUESS = "Windows-1252"
_RIVAL = "Mac-Roman"  # its ≤, ≥ and ≠ are the guess's ², ³ and soft hyphen


def decode(raw: bytes, name: str, encoding: str | None = None) -> tuple[str, bool]:
    """The text, and whether its encoding is a guess.

    The order is fixed, since statistical detectors take short lines of mathematics in UTF-8 for something else.
    """
    from bs4.dammit import UnicodeDammit

    try:
        encodings = [encoding or json.detect_encoding(raw), GUESS]  # json knows UTF-16 with no byte-order mark
        "".encode(encodings[0])
    except LookupError:
        raise BadInput(f"unknown encoding {encoding!r}: try utf-8, cp1250, cp1251, cp1252 or mac-roman") from None
    found = UnicodeDammit(raw, user_encodings=encodings)
    text = (found.unicode_markup or "").rstrip("\0")  # padding that a crash or a transfer left
    is_guess = bool(raw) and not str(found.original_encoding).lower().startswith(("utf", encodings[0].lower()))
    if raw.startswith(b"%PDF") or text.count("\0") > (0 if is_guess else 8):
        raise BadInput(f"{name} is cut short, or is not a text file: save it as plain text, in UTF-8")
    return text, is_guess


def check_guess(statement: str) -> None:
    """Refuse a statement from a guessed encoding if the same bytes are another statement on a Mac."""
    rival = statement.encode(GUESS, "replace").decode(_RIVAL)
    if rival != statement and _is_readable(rival):
        readings = f"'{statement.strip()[:80]}' in {GUESS}, but '{rival.strip()[:80]}' in {_RIVAL}"
        raise BadInput(f"the encoding had to be guessed, and this is {readings}: save it as UTF-8")


def _is_readable(text: str) -> bool:
    """Up to its variables, which a table or a formula may bind."""
    try:
        syntax_of(text)
    except BadInput:
        return False
    return True
