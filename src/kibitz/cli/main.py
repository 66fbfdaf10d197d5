"""The `kibitz` command, and how it ends."""

import io
import json
import os
import signal
import sys
from typing import Annotated, NoReturn

import typer

from kibitz import __version__
from kibitz.cli import (
    balance,
    check,
    compare,
    export,
    games,
    idea,
    new,
    play,
    playtest,
    replay,
    serve,
    simulate,
    tournament,
    train,
    tune,
)
from kibitz.cli.common import BAD_INPUT, FAILED
from kibitz.cli.print import print_game
from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.base.processes import collect_seldom

INTERRUPTED = 130

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for command in (
    games.games,
    new.new,
    idea.idea,
    playtest.playtest,
    balance.balance,
    simulate.simulate,
    compare.compare,
    tune.tune,
    train.train,
    tournament.tournament,
    check.check,
    replay.replay,
    play.play,
    serve.serve,
    export.export,
):
    app.command()(command)
app.command("print")(print_game)


@app.callback(invoke_without_command=True)
def _top(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Bots playtest your tabletop game. Try: kibitz playtest chef-check"""
    if version or context.invoked_subcommand is None:
        print(f"kibitz {__version__}" if version else context.get_help())
        raise typer.Exit


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    collect_seldom()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit status."""
    command = typer.main.get_command(app)
    try:
        with command.make_context("kibitz", arguments.copy()) as context:
            command.invoke(context)
    except typer.Exit as done:
        return int(done.exit_code)
    except KeyboardInterrupt as stop:
        message, status = str(stop) or "Stopped. No unfinished file was kept.", INTERRUPTED
    except BadInput as error:
        message, status = str(error), BAD_INPUT
    except Failure as error:
        message, status = str(error), FAILED
    except typer.TyperException as error:
        message, status = f"{error.format_message()} See --help.", BAD_INPUT
    else:
        return 0
    print(message, file=sys.stderr)
    if "--json" in arguments:
        print(json.dumps({"error": message}))
    return status
