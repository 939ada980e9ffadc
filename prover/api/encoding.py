"""`encode`."""

from chess_encodings.errors import BadInput, TooLarge
from prover.export.formats import FORMATS
from prover.export.instances import export
from prover.language import pointing_into, read
from prover.search.tactic import Style


def encode(statement: str, format: str = "dimacs", *, keep_symmetries: bool = False) -> str:
    """A statement as the text of a `dimacs`, `cpsat` or `lp` file. A comment says which way it reads."""
    if format not in FORMATS:
        raise BadInput(f"unknown format {format!r}: choose {', '.join(FORMATS)}")
    with pointing_into(statement):
        try:
            return "".join(
                f"{line}\n"
                for line in FORMATS[format](export(read(statement), Style(keep_symmetries, format != "dimacs")))
            )
        except TooLarge as error:
            raise BadInput(str(error)) from None
