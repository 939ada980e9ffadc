import shutil
import textwrap

from chess_encodings.model import catalogue
from prover.cli.terminal import say


def command() -> None:
    """List the pieces, their other names and their rules.

    \b
    Example:
      prover pieces
    """
    rows = [(name, ", ".join(others), rule) for name, (others, rule) in catalogue.NAMES.items()]
    for name, (example, _) in catalogue.FAMILIES.items():
        rows.append((str(example), "", catalogue.in_words(name, [str(argument) for argument in example.args])))
    width = max(70, shutil.get_terminal_size((120, 24)).columns)
    for name, others, rule in [("Piece", "Also", "Rule"), *rows]:
        names = f"{name:17}{others}" if others else name
        say(textwrap.fill(rule, width, initial_indent=f"{names:29}", subsequent_indent=" " * 29))
