"""A document as a LaTeX file for pdflatex, in which formulas and tables break to fit the page."""

import re
from collections.abc import Iterator

from prover.output.documents.blocks import Block, Diagram, Document, Paragraph, Table, fitted
from prover.output.documents.notation import Notation
from prover.output.documents.phrases import Code, Math, Part, Phrase, Steps, Strong
from prover.output.escaping import code_tex, text_tex
from prover.output.latex import BINDER, IFF, Typesetter, width

PREAMBLE = r"""\documentclass[10pt]{article}
\usepackage[a4paper,margin=25mm]{geometry}
\usepackage{amsmath,amssymb,array,booktabs,longtable}
\setlength{\parskip}{0.5ex plus 0.3ex}
\setlength{\tabcolsep}{4pt}
\setlength{\LTpre}{1ex}
\setlength{\LTpost}{1ex}
\setlength{\lineskiplimit}{2pt}
\setlength{\lineskip}{2pt}
\newcommand{\level}[1]{\par\setlength{\leftskip}{1.2em}\multiply\leftskip by #1\relax}
\newcolumntype{P}[1]{>{\raggedright\arraybackslash}p{#1\linewidth}}
\begin{document}
\raggedright"""
LINE = 86  # characters of a table that surely fit
ROOM, ROOM_IN_TABLE = 55, 18
_SIGNS = {"<=": r"\leq", ">=": r"\geq", "!=": r"\neq", "->": r"\to", "...": r"\ldots", "*": r"\cdot"}
_SIGNS |= {"inf": r"\infty", "mod": r"\bmod", "min": r"\min", "max": r"\max"}


def _symbols(fragment: str) -> str:
    """Of the mathematics in a template."""
    fragment = re.sub(r"\^\(([^()]*)\)", r"^{\1}", fragment)
    return re.sub(r"[<>!]=|->|\.\.\.|\*|[a-z]{3,}", lambda x: _SIGNS.get(x[0], rf"\mathrm{{{x[0]}}}") + " ", fragment)


def _formula(math: Math, notation: Notation, room: int) -> str:
    words = ""
    for part in math.parts:
        if isinstance(part, str):
            words += _symbols(part)
        else:
            typeset = Typesetter(room).latex(notation.shown(part), IFF if math.parts[1:] else BINDER)
            words += f"{{{typeset}}}" if words.endswith(("^", "_")) else typeset
    return f"${words}$".replace(r"\allowbreak ", "\\allowbreak\n" if len(words) > 2000 else r"\allowbreak ")


def _part(part: Part, notation: Notation, room: int) -> str:
    match part:
        case Math():
            return _formula(part, notation, room)
        case Code(words):
            pieces = re.findall(r".{1,30}", words)  # a long number has no space to break at
            return r"\texttt{" + r"\allowbreak{}".join(map(code_tex, pieces)) + "}"
        case Strong(words):
            return rf"\textbf{{{text_tex(words)}}}"
        case Steps():
            return notation.reference(part, "--")
    return text_tex(re.sub(r'"([^"]*)"', r"“\1”", part))


def _words(phrase: Phrase, notation: Notation, room: int = ROOM) -> str:
    return "".join(_part(part, notation, room) for part in phrase.parts)


def _width(entry: str) -> int:
    """Signs and capitals are wider than the average character."""
    return width(entry.replace("$", "")) + len(re.findall(r"[=<>+A-Z-]|\\[lg]eq| [a-z]", entry)) * 3 // 2 + 1


def _table(table: Table, notation: Notation) -> Iterator[str]:
    rows = [[_words(entry, notation, ROOM_IN_TABLE) for entry in row] for row in (table.header, *table.rows)]
    wanted = [max(5, *(_width(entry) for entry in column)) for column in zip(*rows, strict=True)]
    given = fitted(wanted, LINE - 2 * len(wanted) - 3 * table.depth)
    columns = "".join(f"P{{{size / LINE:.3f}}}" for size in given)  # fixed widths need no second run of TeX
    yield rf"\level{{0}}\setlength{{\LTleft}}{{{1.2 * table.depth:.1f}em}}"
    yield rf"\begin{{longtable}}{{@{{}}{columns}@{{}}}}"
    header, *body = ("{}" + " & ".join(row) + r" \\" for row in rows)  # a row must not start with a bracket
    yield from (r"\toprule", header, r"\midrule\endhead", *body, r"\bottomrule", r"\end{longtable}")


def _diagram(diagram: Diagram) -> Iterator[str]:
    marks = {"*": r"\bullet", ".": r"\cdot", "inf": r"\infty", "": ""}
    count = len(diagram.files)
    yield rf"\level{{{diagram.depth}}}\nopagebreak{{\small\setlength{{\arraycolsep}}{{3pt}}"
    yield rf"$\begin{{array}}{{r|{'c' * count}|}} \cline{{2-{count + 1}}}"
    for rank, row in zip(diagram.ranks, diagram.marks, strict=True):
        yield rf"\scriptstyle {rank} & " + " & ".join(marks.get(x, rf"\text{{{text_tex(x)}}}") for x in row) + r" \\"
    files = (rf"\multicolumn{{1}}{{c}}{{\scriptstyle {file}}}" for file in ("{}", *diagram.files))
    yield rf"\cline{{2-{count + 1}}} {' & '.join(files)} \end{{array}}$}}"


def _lines(block: Block, notation: Notation) -> Iterator[str]:
    match block:
        case Paragraph(phrase, depth, ""):
            yield rf"\level{{{depth}}}{_words(phrase, notation)}"
        case Paragraph(phrase, depth, label):
            label = text_tex(label.replace("-", "–"))
            yield rf"\level{{{depth}}}\medbreak\textbf{{{label}}} {_words(phrase, notation)}\par\nopagebreak"
        case Table():
            yield from _table(block, notation)
        case Diagram():
            yield from _diagram(block)


def as_latex(document: Document) -> str:
    lines = [PREAMBLE, *(line for block in document.head for line in _lines(block, document.notation))]
    for title, blocks in document.sections.items():
        lines += ["", rf"\level{{0}}\subsection*{{{text_tex(title)}}}"]
        lines += (line for block in blocks for line in _lines(block, document.notation))
    return "\n".join([*lines, r"\end{document}"])
