"""Arguments and output that several commands share."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from kibitz.engine.base.errors import BadInput
from kibitz.engine.rules.setups import Setup, editions_of

JSON_VERSION = 1
FAILED, BAD_INPUT = 1, 2

GameName = Annotated[str, Argument(metavar="GAME", help="A bundled game's id, or a game folder.")]
GameOrSheet = Annotated[
    str,
    Argument(metavar="GAME", help="A bundled game's id, a game folder, or a spreadsheet of cards."),
]
Players = Annotated[int | None, Option(metavar="N", help="How many play.")]
Edition = Annotated[str | None, Option(metavar="NAME", help="Which version of the rules.")]
Settings = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="NAME=VALUE",
        help="Change an option or a card, as in Cake.cost=6. Repeatable.",
    ),
]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same games.")]
Jobs = Annotated[
    int | None, Option(metavar="N", help="How many processor cores to use. [default: all]")
]
Seconds = Annotated[float, Option("--time", metavar="SECONDS", help="About how long to take.")]
Vary = Annotated[
    list[str] | None,
    Option(
        metavar="NAME=VALUES", help="What to vary, as in players=2..4 or Cake.cost=2,6. Repeatable."
    ),
]
Port = Annotated[int | None, Option(metavar="N", help="The port. [default: 8357, or a free one]")]
Share = Annotated[bool, Option("--share", help="Let others on your network join.")]
Address = Annotated[
    str | None,
    Option(metavar="HOST", help="The address that invitations carry. It implies --share."),
]
NoBrowser = Annotated[bool, Option("--no-browser", help="Only print the link.")]
DataFolder = Annotated[
    Path | None, Option(metavar="DIR", help="Where tables are kept. [default: your data folder]")
]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]


def parse_settings(settings: list[str] | None) -> dict[str, str]:
    pairs = [setting.partition("=") for setting in settings or ()]
    for name, equals, _ in pairs:
        if not equals:
            raise BadInput(f"--set takes NAME=VALUE, such as target=50, not {name!r}.")
    return {name.strip(): value for name, _, value in pairs}


def parse_bots(bots: str | None) -> list[str] | None:
    return None if bots is None else [name.strip() for name in bots.split(",")]


def require_page(out: Path) -> None:
    from kibitz.report.base.files import require_writable

    if out.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"--out must end in .html, and {out} does not.")
    require_writable(out)


def name_the_edition(setup: Setup) -> None:
    name_edition_among(setup.edition, editions_of(setup.rules))


def name_edition_among(edition: str, editions: Iterable[str]) -> None:
    """Each command says which it uses, since the table starts from another than the rest."""
    if others := [name for name in editions if name != edition]:
        choice = others[0] if len(others) == 1 else f"with one of: {', '.join(others)}"
        print(f"This is the {edition} edition. For another, add --edition {choice}.", flush=True)


def print_json(data: dict[str, Any]) -> None:
    print(json.dumps({"version": JSON_VERSION, **data}, indent=1))


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """Call the result with what is going on and the share done. It shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda _what, _share: None
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn())
    text = progress.TextColumn("{task.description}", markup=False)
    with progress.Progress(*columns, text, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("starting", total=1)
        yield lambda what, share: bar.update(task, description=what, completed=share)
