"""Graph theory's notation for the plane: `γ(Q_8)` is the domination number of the queen's graph on 8 x 8."""

import re

from chess_encodings.errors import BadInput
from prover.language.spelling import Plain

_QUANTITIES = {
    "γ": "domination",
    "γt": "total_domination",
    "γc": "connected_domination",
    "γi": "independent_domination",
    "i": "independent_domination",
    "α": "independence",
    "χ": "chromatic_number",
    "ω": "clique_number",
    "diam": "diameter",
    "rad": "radius",
}
_SCRIPT = r"(?:\d+|\w|\{(?:[^{}]|\{[^{}]{0,80}\}){1,80}\})"
_INVARIANT = re.compile(
    rf"""(?<![A-Za-z_])(?P<name>[γαβχωi]|diam|rad)\s*(?:_\s*(?P<kind>{_SCRIPT})\s*)?
    \(\s*(?P<piece>[QRBKN])\s*(?P<power>\^\s*{_SCRIPT}\s*)?_\s*(?P<sides>{_SCRIPT})\s*(?P<more>\^\s*{_SCRIPT}\s*)?\)""",
    re.VERBOSE,
)


def written_out(plain: Plain) -> Plain:
    """A letter that stands anywhere else in the text is a variable or a definition, and is left alone."""
    if not _INVARIANT.search(plain.text):
        return plain
    elsewhere = set(re.findall(r"[^\W\d_]+", _INVARIANT.sub(" ", plain.text)))
    return plain.rewritten(_INVARIANT, lambda match: match[0] if match["name"] in elsewhere else _long_form(match))


def _long_form(match: re.Match[str]) -> str:
    piece, sides = match["piece"], match["sides"].removeprefix("{").removesuffix("}")
    if match["name"] == "β":
        raise BadInput("this may be the independence number or the vertex cover number: write α, or n^2 - α")
    if match["power"] or match["more"]:
        raise BadInput(f"this may be a dimension, a torus or a power: write it as in domination({piece}, torus(n, 2))")
    if not (quantity := _QUANTITIES.get(match["name"] + re.sub(r"[\s{}]", "", match["kind"] or ""))):
        raise BadInput("this variant is not known: state it as a condition on sets of cells")
    sides, joints = re.subn(r"×|(?<=\w)x(?=\w)", ",", sides)
    return f" {quantity}({piece}, {f'box({sides})' if joints or ',' in sides else f'{sides}, 2'}) "
