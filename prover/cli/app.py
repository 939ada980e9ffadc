"""The Typer application. Each command is the function `command` of the module of its name in `commands`."""

import re
from importlib import import_module
from itertools import islice
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from prover import __version__
from prover.cli.terminal import say

COMMANDS = (
    "check",
    "value",
    "verify",
    "explain",
    "encode",
    "formula",
    "table",
    "list",
    "show",
    "extract",
    "batch",
    "pieces",
)
_OPTION = re.compile(r"(?s)--[a-z][a-z-]+(=.*)?|-o[^\s(]*")


class _Command(TyperCommand):
    """A statement may start with a minus. It is moved behind `--`, where nothing in it is taken for an option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with_value = {name for p in self.params if not getattr(p, "is_flag", True) for name in p.opts}
        options, operands, rest = list[str](), list[str](), iter(args)
        for argument in rest:
            if argument == "--":
                operands += rest
            elif _OPTION.fullmatch(argument):
                options += [argument, *islice(rest, argument in with_value)]
            else:
                operands.append(argument)
        is_cut_short = args[-1:] == options[-1:] and bool(with_value.intersection(options[-1:]))
        return super().parse_args(ctx, options if is_cut_short else [*options, "--", *operands])


def _version(wanted: bool) -> None:
    if wanted:
        from prover.backends import core

        say(f"chess-prover {__version__} ({core.description()})")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version, and which core runs.")
    ] = False,
) -> None:
    """Prove or refute statements about chess pieces on k-dimensional boards.

    \b
    Examples:
      prover check "r_8^3(Q~) >= 3" --certificate r8.zip
      prover verify r8.zip

    Exit status: 0 proved, 1 refuted, 2 bad input, 3 unknown, 4 internal fault.
    """


def application(arguments: list[str]) -> typer.Typer:
    """With only the command that the arguments name, if they name one: start-up time counts."""
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_root)
    for name in [name for name in COMMANDS if [name] == arguments[:1]] or COMMANDS:
        command = import_module(f"prover.cli.commands.{name}").command
        app.command(name, cls=_Command)(command)
    return app
