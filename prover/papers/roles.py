"""What a formula can be in a sentence, by its look alone."""

import re
from dataclasses import dataclass

from chess_encodings.errors import BadInput
from prover.language import invariants, lexer, phrases, spelling
from prover.papers.document import Formula

# The letters that stand for the roles in the patterns of `prose`.
CLAIM = "C"  # a statement with a quantity
CONDITION = "H"  # a statement about variables, with no quantity: a hypothesis
ARITHMETIC = "S"  # a statement about numbers alone
VARIABLE = "V"  # one or more, only named
TERM = "T"  # anything else that states nothing
_RELATION = re.compile(r"[=<>≤≥≠∈]|\\(?:[lg]eq?(?:slant)?|neq?|in|ni|notin|n?su[bp]set(?:eq)?|equiv|approx|sim)\b")
_PREDICATES = ("metric", "legal", "open_tour", "closed_tour", "intercepts", "catches")


@dataclass(frozen=True)
class Role:
    kind: str
    letters: frozenset[str]
    is_range: bool = False  # like `n >= 4`, which is never a claim


def role_of(formula: Formula) -> Role:
    """What cannot be cut into tokens is judged by its signs. It is refused, with the cause, when it is read."""
    try:
        tokens = lexer.tokens(invariants.written_out(spelling.plain(formula.latex)).text)
    except BadInput:
        letters = frozenset(re.findall(r"(?<![A-Za-z\\])[A-Za-z](?![A-Za-z])", formula.latex))
        is_about_pieces = re.search(r"\\delta|\\gamma|\b[rdeS]_", formula.latex)
        return Role(TERM if not _RELATION.search(formula.latex) else CLAIM if is_about_pieces else CONDITION, letters)
    letters = frozenset(phrases.letters(tokens))
    if not any(token.type == "RELATION" or token in _PREDICATES for token in tokens):
        is_named = letters and all(token.type in ("NAME", "COMMA", "LPAR", "RPAR") for token in tokens)
        return Role(VARIABLE if is_named else TERM, letters)
    if phrases.has_quantity(tokens):
        return Role(CLAIM, letters)
    return Role(CONDITION if letters else ARITHMETIC, letters, phrases.is_range(tokens))
