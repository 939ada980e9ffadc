"""Any text as LaTeX that prints it and does nothing else. It needs pdflatex's default fonts, and amssymb at most."""

import re
import unicodedata
from functools import cache


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# Commands of mathematics that take no argument. A line may break after a relation.
RELATIONS = _names(
    """le leq leqslant leqq ge geq geqslant geqq ne neq nleq ngeq nless ngtr ll gg equiv approx sim simeq cong propto in
    notin ni subset subseteq subsetneq nsubseteq supset supseteq nsupseteq mid nmid to mapsto rightarrow leftarrow
    leftrightarrow longrightarrow Rightarrow Leftarrow Leftrightarrow Longrightarrow Longleftarrow
    Longleftrightarrow implies iff land lor wedge vee"""
)
FENCES = _names("lfloor rfloor lceil rceil langle rangle lvert rvert vert lbrace rbrace")
SYMBOLS = RELATIONS | FENCES | _names(
    """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi rho varrho
    sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega
    infty emptyset varnothing forall exists nexists neg lnot ell prime partial top bot triangle square dagger
    cdot times div pm mp ast star circ bullet cup cap setminus smallsetminus backslash oplus otimes
    ldots cdots vdots sum prod bigcup bigcap min max lim inf sup gcd log ln exp deg"""
)  # fmt: skip
_LETTERS = _names(
    """u v H c r d b i j o O l L ss ae AE oe OE aa AA textendash textemdash textquoteleft textquoteright
    textquotedblleft textquotedblright textexclamdown textquestiondown ensuremath mathbb ' ` ^ " ~ = ."""
)
_SPECIAL = {
    **{character: f"\\{character}" for character in "#%&"},
    **{character: rf"\ensuremath{{{character}}}" for character in "<>|"},
    **{character: rf"\texttt{{\char{ord(character)}}}" for character in '$\\^_~{}"`'},
    "-": "-{}",  # no ligature
    "[": "{[}",  # no optional argument
    "*": "{*}",
    "…": r"\ldots{}",
    "−": r"\ensuremath{-}",
    "→": r"\ensuremath{\to}",
    "×": r"\ensuremath{\times}",
    "·": r"\ensuremath{\cdot}",
    "¬": r"\ensuremath{\neg}",
    "•": r"\ensuremath{\bullet}",
    "§": r"\ensuremath{\mathsection}",
    "⁄": "/",
}
_SCRIPTS = {"<super>": r"\textsuperscript", "<sub>": r"\textsubscript"}
_ACCENTS = {"\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0305": "=", "\u0308": '"'}
_CLUSTER = re.compile(f"[A-Za-z][{''.join(_ACCENTS)}]|.", re.DOTALL)


def text_tex(text: str) -> str:
    """A character that the fonts lack is shown by its number, as [U+0416]."""
    return text.translate(_ASCII_PRINTED) if text.isascii() else "".join(map(_printed, _CLUSTER.findall(text)))


def code_tex(text: str) -> str:
    """For typewriter type, which has every character of ASCII. Each space is kept."""
    return text.translate(_ASCII_TYPED) if text.isascii() else "".join(map(_typed, _CLUSTER.findall(text)))


def script_of(character: str) -> str | None:
    """`<super>` for a character such as ², and `<sub>` for one such as ₈."""
    kind = unicodedata.decomposition(character).partition(" ")[0]
    return kind if kind in _SCRIPTS else None


def _typed(character: str) -> str:
    if character in set("#$%&\\^_{}~`"):
        return rf"{{\char{ord(character)}}}"
    if character.isascii() and character.isprintable():
        return r"\ " if character == " " else character
    return rf"\textrm{{{_printed(character)}}}"


@cache
def _printed(character: str) -> str:
    """Of one character, or of a letter with a combining accent."""
    if character in _SPECIAL:
        return _SPECIAL[character]
    if len(character) == 2:
        return f"\\{_ACCENTS[character[1]]}{{{character[0]}}}"
    if character.isspace():
        return " "
    if character.isascii() and character.isprintable():
        return character
    plain = unicodedata.normalize("NFKC", character)
    if kind := script_of(character):
        return f"{_SCRIPTS[kind]}{{{text_tex(plain)}}}"
    if not character.isascii() and (known := command_for(character)):
        return f"{{{known}}}"
    return text_tex(plain) if plain != character else rf"{{[U+{ord(character):04X}]}}\allowbreak{{}}"


def command_for(character: str) -> str | None:
    """pylatexenc's LaTeX for a character beyond ASCII, if that needs no further package."""
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    known = get_builtin_uni2latex_dict().get(ord(character))
    names = re.findall(r"\\([A-Za-z]+|.)", known or "")
    allowed = SYMBOLS | _LETTERS if known and known.startswith(r"\ensuremath") else _LETTERS
    return str(known) if names and allowed.issuperset(names) else None


_ASCII_PRINTED, _ASCII_TYPED = ([escaped(chr(code)) for code in range(128)] for escaped in (_printed, _typed))
