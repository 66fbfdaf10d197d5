"""The files of a design that a table's copy of it holds."""

from collections.abc import Iterator
from contextlib import suppress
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


def files_beside(sheet: Path) -> Iterator[tuple[str, Path]]:
    """By their names in the copy. A sheet may lie among any number of other people's files."""
    home, settings = sheet.parent, settings_file(sheet)
    yield sheet.name, sheet
    if settings.is_file():
        yield SETTINGS_FILE, settings
    named = {PureWindowsPath(name.strip()).name.casefold() for name in _pictures_named(sheet)}
    pictures = (each for pattern in ("*.*", "*/*.*") if named for each in home.glob(pattern))
    for file in (
        *(each for pattern in _BESIDE for each in home.glob(pattern)),
        *(each for each in pictures if each.name.casefold() in named),
    ):
        yield file.relative_to(home).as_posix(), file


def _pictures_named(sheet: Path) -> Iterator[str]:
    texts = text_in(settings_file(sheet)).replace("'", '"').split('"')
    with suppress(BadInput):  # Loading the copy will say what is wrong.
        for tab in open_sheets(sheets_in(sheet)[0]):
            with suppress(BadInput):
                texts += (shown_in(cell) for row in tab.rows() for cell in row.cells.values())
    for text in texts:
        yield from filter(names_a_picture, text.strip().replace("}", "{").split("{"))
