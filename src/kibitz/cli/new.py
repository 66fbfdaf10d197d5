from typing import Annotated

from typer import Argument, Option

from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.shell import kibitz_command

_ABOUT = {
    "rules.py": "the rules: start here",
    "rulebook.md": "the rules for people",
    "look.py": "how it looks at the table",
    "design.toml": "how the cards look",
    "personas.py": "bots that test hunches",
    "playtest.md": "what the lab found in the original",
    "test_rules.py": "a scenario test",
}
_NEXT = {
    "play": "Next, play it against bots",
    "playtest": "Have bots find its flaws",
    "check": "After a change, look for slips and run its tests",
}


def new(
    where: Annotated[
        str, Argument(metavar="DIR", help="A new or empty folder. It names the game.")
    ],
    template: Annotated[
        str | None,
        Option(
            metavar="KIND",
            help="cards, race, bidding, coop, deck-builder, engine-builder or worker-placement. "
            "[default: cards]",
        ),
    ] = None,
    original: Annotated[
        str | None,
        Option("--from", metavar="GAME", help="Copy a game, or start from a spreadsheet of cards."),
    ] = None,
) -> None:
    """Start a game of your own, from a small one that already works."""
    from kibitz.folder.catalogue import bundled_ids
    from kibitz.sheets.formats.files import SUFFIXES
    from kibitz.starters.folders import start_game, template_files

    if template is not None and original is not None:
        raise BadInput("Give --template or --from, not both.")
    if original is None:
        files = template_files("cards" if template is None else template)
    else:
        files = _files_of(original)
    print(f"Your game is in {start_game(where, files)}\n")
    for name in sorted((n for n in files if "/" not in n), key=lambda name: name != "rules.py"):
        about = "cards: open it as a spreadsheet" if name.lower().endswith(SUFFIXES) else ""
        print(f"  {name:15} {_ABOUT.get(name, about)}".rstrip())
    game = f"./{where}" if where in bundled_ids() or where[0] == "-" else where
    # Neither cmd.exe nor a Mac's zsh takes a comment after a command.
    for command, purpose in _NEXT.items():
        print(f"\n{purpose}:\n  {kibitz_command(command, game)}")


def _files_of(game: str) -> dict[str, bytes]:
    from kibitz.folder.catalogue import find_folder, is_a_design
    from kibitz.folder.game_files import files_of
    from kibitz.folder.loading import load_game
    from kibitz.starters.from_sheets import files_from
    from kibitz.table.storage.home import data_folder

    try:
        source = find_folder(game)
        if is_a_design(source):
            load_game(game)  # It says what is wrong with the sheet.
        return (files_from if is_a_design(source) else files_of)(source, data_folder(None))
    except OSError as error:
        raise BadInput(f"{error.filename} cannot be read: {error.strerror}.") from None
