"""Finding a game by its id or its path."""

from pathlib import Path

from kibitz.engine.base.errors import BadInput, unknown
from kibitz.engine.base.package import ROOT
from kibitz.sheets.formats.files import is_sheet, why_no_cards

BUNDLED = ROOT.resolve() / "games"
RULES_FILE = "rules.py"
RULEBOOK = "rulebook.md"


def bundled_ids() -> list[str]:
    return sorted(rules.parent.name for rules in BUNDLED.glob(f"*/{RULES_FILE}"))


def is_bundled(source: Path) -> bool:
    return source.parent == BUNDLED


def is_a_design(path: Path) -> bool:
    """A spreadsheet, or a folder of them with no rules."""
    if path.is_file():
        return is_sheet(path)
    return path.is_dir() and not any(path.glob("*.py")) and any(map(is_sheet, path.iterdir()))


def find_folder(game: str) -> Path:
    """A bare bundled id means the bundled game. Write ./NAME for a folder of that name.

    For a design that is one sheet, it gives that file.
    """
    if game in bundled_ids():
        return BUNDLED / game
    try:
        path = Path(game).expanduser().resolve()
        if path.name == RULES_FILE and path.is_file():
            return path.parent
        if (path / RULES_FILE).is_file() or (game and is_a_design(path)):
            return path
        exists = bool(game) and path.exists()
    except (OSError, ValueError, RuntimeError):
        exists = False
    if exists and path.is_dir():
        raise BadInput(
            f"{game} is not a game folder: a game folder holds a {RULES_FILE}, or a spreadsheet of "
            "cards. To start one, run `kibitz new`."
        )
    if exists or is_sheet(Path(game)):
        raise BadInput(why_no_cards(Path(game)))
    if "/" in game or "\\" in game:
        raise BadInput(f"There is no folder {game}. Check the path, or run `kibitz games`.")
    raise unknown("game", game, bundled_ids())


def reference_to(folder: Path) -> str:
    """What `find_folder` needs to find this folder again, from anywhere."""
    return folder.name if is_bundled(folder) else str(folder)
