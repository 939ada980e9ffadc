"""A paper as passages of prose, in which each formula is a mark such as `⟦12⟧`.

A passage is the running text, a caption or a footnote, or a whole theorem or proof.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pylatexenc import latexwalker as latex
from pylatexenc.macrospec import MacroSpec, MacroStandardArgsParser

from chess_encodings.errors import PastLimit
from prover.papers.source import Place, Source

MARK = re.compile(r"⟦(\d+)⟧")
_DISPLAYS = {"equation", "displaymath", "math", "align", "alignat", "flalign", "gather", "multline", "eqnarray"}
_ROWS = {"aligned", "split", "gathered", "alignedat"}
_SKIPPED = {"tikzpicture", "picture", "thebibliography", "algorithm", "algorithmic"}
_THEOREMS = "theorem lemma proposition corollary conjecture claim fact observation remark example definition proof"
_ASIDES = {"footnote", "caption", "section", "subsection", "subsubsection", "paragraph", "chapter", "title"}
_REFERENCES = {"cite", "citep", "citet", "ref", "eqref", "cref", "Cref", "autoref", "label", "includegraphics"}
_OPERATOR = r"(?:[-+=<>]|\\(?:[lg]eq?(?:slant)?|neq?|cdot|times|c[ua]p|wedge|vee|subseteq|equiv|Rightarrow|iff)\b)"
_SPACING = r"(?:\s|\{\}|\\q?quad|\\[,;! ])*"
_LABEL = re.compile(r"\\(?:label|tag)\*?\{([^{}]*)\}")


@dataclass(frozen=True)
class Formula:
    latex: str  # with no dollars
    place: Place
    is_display: bool = False
    label: str = ""

    @property
    def text(self) -> str:
        return f"$${self.latex}$$" if self.is_display else f"${self.latex}$"


@dataclass
class Passage:
    kind: str = ""  # such as Theorem
    label: str = ""
    text: str = ""


@dataclass
class Document:
    formulas: list[Formula] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)


def _written(nodes: Sequence[Any]) -> str:
    return " ".join(re.sub(r"(?<!\\)%\s*", "", "".join(node.latex_verbatim() for node in nodes)).split())


def _is_macro(node: Any, *names: str) -> bool:
    return isinstance(node, latex.LatexMacroNode) and node.macroname in names


def _arguments(node: Any) -> list[Any]:
    return [argument for argument in getattr(node.nodeargd, "argnlist", None) or () if argument]


def _flat(nodes: Sequence[Any]) -> Iterator[Any]:
    for node in nodes:
        yield from _flat(node.nodelist) if getattr(node, "environmentname", "") in _ROWS else [node]


def _row_text(nodes: list[Any], has_columns: bool) -> str:
    """Every second `&` starts a column: another equation, a range, or a reason in words, which is dropped."""
    columns, ampersands = [list[Any]()], 0
    for node in nodes:
        if getattr(node, "specials_chars", "") != "&":
            columns[-1].append(node)
        elif (ampersands := ampersands + 1) % 2 == 0 and has_columns:
            columns.append([])
    first, *others = (re.sub(r"\\(?:nonumber|notag)\b", "", _written(column)).strip() for column in columns)
    kept = [text for text in others if re.search(rf"{_OPERATOR}|\\in\b|\b(?:for|if|even|odd)\b", _LABEL.sub("", text))]
    return ", ".join(text.rstrip(", ") if kept else text for text in [first, *kept] if text)


def goes_on(before: str, after: str) -> bool:
    """Whether two pieces of mathematics are one formula."""
    before = _LABEL.sub("", before)
    is_open = sum(map(before.count, ("(", "\\{"))) > sum(map(before.count, (")", "\\}")))
    return is_open or bool(re.search(f"{_OPERATOR}{_SPACING}$", before) or re.match(_SPACING + _OPERATOR, after))


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source, self.document = source, Document()
        self._theorems = {name: name.title() for name in _THEOREMS.split()} | source.theorems

    def passage(self, nodes: Sequence[Any], kind: str = "", label: str = "") -> None:
        self.document.passages.append(passage := Passage(kind, label))
        passage.text = self._prose(nodes, passage)

    def _mark(self, text: str, position: int, is_display: bool) -> str:
        label = next(iter(_LABEL.findall(text)), "")
        self.document.formulas.append(
            Formula(_LABEL.sub("", text).strip(), self._source.place(position), is_display, label)
        )
        return f"⟦{len(self.document.formulas) - 1}⟧"

    def _display(self, nodes: Sequence[Any], name: str) -> str:
        rows, found = [list[Any]()], list[tuple[str, int]]()
        for node in _flat(nodes):
            if _is_macro(node, "\\", "intertext"):
                rows.append([])
            else:
                rows[-1].append(node)
        for row in rows:
            if not (text := _row_text(row, has_columns=name != "eqnarray")):
                continue
            if found and (name == "multline" or goes_on(found[-1][0], text)):
                found[-1] = f"{found[-1][0]} {text}", found[-1][1]
            else:
                first = next(node for node in row if _written([node]) and not _is_macro(node, "label"))
                found.append((text, first.pos + len(written := first.latex_verbatim()) - len(written.lstrip())))
        words = " ".join(self._prose(_arguments(node), Passage()) for node in nodes if _is_macro(node, "intertext"))
        marks = [self._mark(text, position, True) for text, position in found]
        return " " + (f" {words} " if words else " and ").join(marks) + " "

    def _environment(self, node: Any, passage: Passage) -> str:
        name = node.environmentname.rstrip("*")
        if name in _DISPLAYS:
            return self._display(node.nodelist, name)
        if name in self._theorems or name in ("table", "figure", "abstract"):
            self.passage(node.nodelist, self._theorems.get(name, ""))
        elif name not in _SKIPPED:
            return self._prose(node.nodelist, passage)
        return "\n\n"

    def _macro(self, node: Any, passage: Passage) -> str:
        name, arguments = str(node.macroname), _arguments(node)
        if name == "label" and arguments and not passage.label:
            passage.label = _written(arguments[-1].nodelist)
        if name in _ASIDES:
            self.passage(arguments[-1:])
            return "" if name in ("footnote", "caption") else "\n\n"
        if name == "ensuremath" and arguments:
            return self._mark(_written(getattr(arguments[0], "nodelist", arguments)), node.pos, False)
        if name in _REFERENCES:
            return " [ref] " * (name != "label")
        return {"item": " • ", "par": "\n\n", "\\": " ¦ "}.get(name) or f" {self._prose(arguments, passage)} "

    def _prose(self, nodes: Sequence[Any], passage: Passage) -> str:
        parts = []
        for node in nodes:
            if isinstance(node, latex.LatexCharsNode):
                parts.append(re.sub("[⟦⟧]", "", node.chars))
            elif isinstance(node, latex.LatexMathNode):
                is_display = node.displaytype == "display"
                parts.append(
                    self._display(node.nodelist, "")
                    if is_display
                    else self._mark(_written(node.nodelist), node.pos, False)
                )
            elif isinstance(node, latex.LatexGroupNode):
                parts.append(self._prose(node.nodelist, passage))
            elif isinstance(node, latex.LatexEnvironmentNode):
                parts.append(self._environment(node, passage))
            elif isinstance(node, latex.LatexMacroNode):
                parts.append(self._macro(node, passage))
            elif isinstance(node, latex.LatexSpecialsNode):
                parts.append(" ¦ " if node.specials_chars == "&" else " ")
            else:
                parts.append("\n\n" if node.comment_post_space.count("\n") > 1 else "")
        return "".join(parts)


def read(source: Source) -> Document:
    context = latex.get_default_latex_context_db()
    macros = [MacroSpec(name, "*[{") for name in _ASIDES] + [MacroSpec(name, "*[[{") for name in _REFERENCES]
    macros += [
        MacroSpec(name, MacroStandardArgsParser("{", args_math_mode=[False]))
        for name in ("text", "textnormal", "mbox", "intertext")
    ]
    context.add_context_category("papers", macros=macros, prepend=True)
    start, end = source.text.find(r"\begin{document}"), source.text.find(r"\end{document}")
    walker = latex.LatexWalker(source.text[: end if end > 0 else None], context, tolerant_parsing=True)
    try:
        nodes = walker.get_latex_nodes(start + len(r"\begin{document}") if start >= 0 else 0)[0]
        (reader := _Reader(source)).passage(nodes)
    except RecursionError:
        raise PastLimit("the paper's braces are nested too deeply, or many are never closed") from None
    return reader.document
