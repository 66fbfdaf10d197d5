"""The files of a design that a table's copy of it holds."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path, PureWindowsPath

from kibitz.engine.base.errors import BadInput
from kibitz.folder.catalogue import RULEBOOK
from kibitz.folder.designs.decks import sheets_in
from kibitz.folder.designs.settings import SETTINGS_FILE, settings_file, text_in
from kibitz.sheets.formats.files import open_sheets
from kibitz.sheets.formats.image_files import ICONS, names_a_picture
from kibitz.sheets.formats.raw import shown_in

_WIDGET = Path(__file__).parent / "widget"
_BESIDE = (RULEBOOK, "card.typ", "*.[ot]t[fc]", "[Ff]onts/**/*.[ot]t[fc]", f"{ICONS}/*.*")


def widget_files() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in sorted(_WIDGET.glob("*.*s"))}


def files_beside(
    sheet: Path, named: Collection[str], most_searched: int | None = None
) -> Iterator[tuple[str, Path]]:
    """By their names in the copy. A sheet may lie among any number of other people's files.

    `named` are its pictures, which may be in any folder beside it.
    """
    home, settings = sheet.parent, settings_file(sheet)
    yield sheet.name, sheet
    if settings.is_file():
        yield SETTINGS_FILE, settings
    searches = (islice(home.glob(pattern), most_searched) for pattern in ("*.*", "*/*.*") if named)
    for file in (
        *(each for pattern in _BESIDE for each in home.glob(pattern)),
        *(each for search in searches for each in search if each.name.casefold() in named),
    ):
        yield file.relative_to(home).as_posix(), file


def pictures_named(sheet: Path) -> frozenset[str]:
    return frozenset(PureWindowsPath(name.strip()).name.casefold() for name in _paths_in(sheet))


def _paths_in(sheet: Path) -> Iterator[str]:
    texts = text_in(settings_file(sheet)).replace("'", '"').split('"')
    with suppress(BadInput):  # Loading the copy will say what is wrong.
        for tab in open_sheets(sheets_in(sheet)[0]):
            with suppress(BadInput):
                texts += (shown_in(cell) for row in tab.rows() for cell in row.cells.values())
    for text in texts:
        yield from filter(names_a_picture, text.strip().replace("}", "{").split("{"))
