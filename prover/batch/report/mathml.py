"""LaTeX as MathML that has only the elements and attributes of mathematics."""

import html
import re
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from prover.batch.report.formulas import Refused

_ELEMENTS = re.compile(r"m(row|i|n|o|text|space|sub|sup|subsup|under|over|underover|frac|sqrt|table|tr|td|style)")
_ATTRIBUTES = re.compile(r"stretchy|fence|form|accent|mathvariant|width|linethickness|m(in|ax)size|[lr]space")


def mathml(formula: str) -> Markup:
    """The converter's tree is written out here, since its own writer leaves text unescaped."""
    try:
        tree = convert_to_element(formula)
    except Exception:  # its errors have no common base
        raise Refused from None
    return Markup(f'<math displaystyle="true">{"".join(map(_written, tree))}</math>')


def _written(element: Element) -> str:
    if not _ELEMENTS.fullmatch(element.tag):
        raise Refused
    kept = "".join(f' {name}="{escape(value)}"' for name, value in element.items() if _ATTRIBUTES.fullmatch(name))
    if "\\" in (text := element.text or ""):  # a command that it does not know
        raise Refused
    text = html.unescape(text)
    tag = "mo" if element.tag == "mi" and text in (":", ";") else element.tag  # or they have no space round them
    return f"<{tag}{kept}>{escape(text)}{''.join(map(_written, element))}</{tag}>"
