"""Names as LaTeX, with nothing beyond amsmath and amssymb."""

import re
import unicodedata

from prover.output.escaping import text_tex

_GREEK_CAPITALS = ("Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Upsilon", "Phi", "Psi", "Omega")
_ACCENTS = {"~": r"\tilde{{{}}}", "bar": r"\overline{{{}}}", "*": r"{}^{{\star}}", "": "{}"}


def _greek(character: str) -> str | None:
    """The command of a Greek letter that has one."""
    found = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(character, ""))
    if not found:
        return None
    name = found[2].lower().replace("lamda", "lambda")
    if found[1] == "CAPITAL":
        return f"\\{name.title()}" if name.title() in _GREEK_CAPITALS else None
    return (r"\mathrm{o}" if name == "omicron" else f"\\{name}") if "α" <= character <= "ω" else None


def name_latex(name: str) -> str:
    """Of a variable, a function or a definition. Variables that a proof brings in may have a subscript."""
    if name == "...":
        return r"\ldots"
    if re.fullmatch(r"[a-zA-Z](_\{[a-zA-Z0-9-]+\})?", name):
        return name
    if len(name) == 1 and (command := _greek(name)):
        return command
    if found := re.fullmatch(r"(.)(?:_(\d+)|\[(\d+)\])", name):
        return f"{{{name_latex(found[1])}}}_{{{found[2] or found[3]}}}"
    if re.fullmatch(r"[a-zA-Z0-9_]+", name):
        return r"\mathrm{" + name.replace("_", r"\_") + "}"
    return rf"\text{{{text_tex(name)}}}"


def piece_latex(name: str) -> str:
    """Of a built-in piece, as the papers print it."""
    if not (found := re.fullmatch(r"([A-Z])(.*)", name)):
        return name_latex(name)
    letter, mark = found.groups()
    return _ACCENTS[mark].format(letter) if mark in _ACCENTS else rf"{letter}_{{\mathrm{{{mark}}}}}"
