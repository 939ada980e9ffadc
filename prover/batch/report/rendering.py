"""The templates. Each escapes every value for its language, unless the value is `Markup`."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from prover.batch.report.wording import COLUMNS, details, one_line, verdict_text
from prover.batch.rows import Row
from prover.output.escaping import code_tex, text_tex

MAX_TEX = 3000  # characters of one value, since TeX holds a line and a paragraph whole
_LONG_WORD = re.compile(r"\S{16}(?=\S{12})")
# Braces, % and # are LaTeX's own.
_TEX_SYNTAX = {
    "block_start_string": "<%",
    "block_end_string": "%>",
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}


def rendered(name: str, **values: Any) -> Iterator[str]:
    return _environment(name.endswith(".tex")).get_template(f"{name}.jinja").generate(values)


@cache
def _environment(is_tex: bool) -> Environment:
    syntax: dict[str, Any] = _TEX_SYNTAX if is_tex else {}
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=_for_tex if is_tex else _for_html,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        **syntax,
    )
    environment.filters |= {"details": details, "remarks": _remarks, "verdict": verdict_text, "code": _code}
    environment.globals["columns"] = COLUMNS
    return environment


def _remarks(row: Row) -> list[str]:
    notes = [row["note"]] if "note" in row else []
    return [*details(row), *(f"note: {note}" for note in (*notes, *row.get("notes", ())))]


def _code(text: str) -> Markup:
    return _tex(text, code_tex)


def _for_html(value: Any) -> str:
    return value if isinstance(value, Markup) else one_line(str(value))


def _for_tex(value: Any) -> Markup:
    return value if isinstance(value, Markup) else _tex(str(value), text_tex)


def _tex(text: str, escaped: Callable[[str], str]) -> Markup:
    """A long word may break."""
    text = one_line(text if len(text) <= MAX_TEX else f"{text[:MAX_TEX]} ...")
    return Markup(r"\allowbreak{}".join(map(escaped, _LONG_WORD.sub("\\g<0>\n", text).split("\n"))))
