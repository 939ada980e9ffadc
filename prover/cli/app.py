"""The Typer application. Each command is the function `command` of the module of its name in `commands`."""

from importlib import import_module
from typing import Annotated

import typer

from prover import __version__
from prover.cli.terminal import say

COMMANDS = ("check", "value", "verify", "explain", "encode", "formula", "table", "show", "batch", "pieces")
_STATEMENTS_MAY_START_WITH_A_MINUS = {"ignore_unknown_options": True}


def _version(wanted: bool) -> None:
    if wanted:
        say(f"chess-prover {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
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
        app.command(name, context_settings=_STATEMENTS_MAY_START_WITH_A_MINUS)(command)
    return app
