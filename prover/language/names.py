"""The names of functions and pieces, in any letter case, and what to suggest for a name that is neither."""

from collections.abc import Iterable
from difflib import get_close_matches

from chess_encodings.model import catalogue
from prover.kernel.claim import ABOUT_ATTACKS, QUANTITIES

PIECES = {other.lower(): name for name, (others, _) in catalogue.NAMES.items() for other in (name, *others)}
SQUARE = "[a-zA-Z][1-9][0-9]{0,5}"
PIECE_FAMILIES = frozenset(catalogue.FAMILIES) - {"|"}
ON_BOARDS = frozenset({*QUANTITIES, *ABOUT_ATTACKS, "reach", "legal"})
PLAIN = frozenset("floor ceil abs min max binomial factorial double_factorial diag size cell extend gcd lcm".split())  # noqa: SIM905
# function(body for ranges) -> the kind of binder
OVER_RANGES = {name: name for name in ("sum", "product", "min", "max", "cell", "limit", "count")} | {"unite": "union"}
BOARDS = ("box", "torus", "wrap", "lattice")
FUNCTIONS = frozenset({*ON_BOARDS, *PLAIN, *OVER_RANGES, *PIECE_FAMILIES, *BOARDS})
SYNONYMS = {"ceiling": "ceil", "binom": "binomial", "lim": "limit", "infinity": "inf"}


def suggestion(word: str, known: Iterable[str]) -> str:
    spellings = {name.lower(): name for name in known}
    nearest = get_close_matches(word.lower()[:40], spellings, n=4, cutoff=0.5)
    return f"; nearest: {', '.join(spellings[name] for name in nearest)}" if nearest else ""


def unknown_piece(word: str, own: Iterable[str] = ()) -> str:
    known = [*(other for name, (others, _) in catalogue.NAMES.items() for other in (name, *others)), *PIECE_FAMILIES]
    if word.lower() == "pawn":
        return "'pawn' has several readings: write one of Pbar, P, P~, promoting(Q, N)"
    nearest = suggestion(word, [*known, *own]) or "; nearest: K, N, R, B, Q, P"
    how = f"('prover pieces' lists them all; to define it, start with 'let {word[:40]} = moves((1,0), (-1,2), ...);')"
    return f"unknown piece '{word[:40]}'{nearest} {how}"
