"""The files that make up a game, for a copy of it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from kibitz.engine.base.errors import BadInput
from kibitz.folder.catalogue import is_a_design
from kibitz.folder.designs.decks import sheets_in
from kibitz.folder.designs.files import files_beside, pictures_named, widget_files
from kibitz.folder.designs.settings import SETTINGS_FILE, settings_file
from kibitz.folder.loading import tell
from kibitz.folder.modules import TEST_PREFIX
from kibitz.sheets.formats import image_files
from kibitz.sheets.formats.files import SUFFIXES as SHEET_SUFFIXES
from kibitz.sheets.formats.files import is_sheet

FOLDER_BYTES = 100_000_000
FOLDER_FILES = 5000

_NOT_THE_GAME = (".html", ".pdf", ".pyc", ".jsonl", ".zip", ".sqlite", ".vtt", "~")
_TESTS = f"{TEST_PREFIX}*.py"
_MAY_BE_LINKS = (".py", ".md", ".js", *SHEET_SUFFIXES)


def files_of(folder: Path, data: Path | None = None) -> dict[str, bytes]:
    """All but hidden files, environments, tests, unusable images and what Kibitz itself writes.

    A design, which may be one sheet, has the free table's widget too.
    """
    files, room = dict[str, bytes](), FOLDER_BYTES
    is_lone = folder.is_file()
    home = (folder.parent if is_lone else folder).resolve()
    found = files_beside(folder, pictures_named(folder)) if is_lone else _files_under(folder, data)
    for name, file in found:
        if file.name.endswith(_NOT_THE_GAME) or file.match(_TESTS) or not file.is_file():
            continue
        if file.suffix.lower() not in _MAY_BE_LINKS and not file.resolve().is_relative_to(home):
            continue  # In the copy, a card's image or template could read it.
        content = None
        if file.suffix.lower() in image_files.SUFFIXES:
            try:
                content = image_files.content_of(file, name)
            except BadInput as error:
                tell(folder.name, [image_files.skipping(error)])
                continue
        room -= file.stat().st_size
        if room < 0 or len(files) >= FOLDER_FILES:
            raise BadInput(
                f"{folder} holds over {FOLDER_BYTES // 10**6} MB or "
                f"{FOLDER_FILES:,} files. Move out what the game does not need."
            )
        files[name] = content or file.read_bytes()
    return dict(sorted((files | widget_files() if is_a_design(folder) else files).items()))


def stamp_of(source: Path, data: Path) -> object:
    """It changes whenever the game's files may have. Only a lone sheet is read, once a save."""
    stamps: tuple[object, ...] = ()
    with suppress(OSError, BadInput):  # Copying them will say what is wrong.
        if source.is_file():
            stamps = _stamps([source, settings_file(source)])
            files = files_beside(source, _pictures_as_of(source, stamps), FOLDER_FILES)
        else:
            files = islice(_files_under(source, data), FOLDER_FILES + 1)
        stamps += _stamps(file for _, file in files)
    return stamps


def _stamps(files: Iterable[Path]) -> tuple[object, ...]:
    stamps = []
    for file in files:
        with suppress(OSError):  # A spreadsheet saves by deleting and renaming.
            stamps.append((file, (stat := file.stat()).st_mtime_ns, stat.st_size))
    return tuple(stamps)


@lru_cache(maxsize=32)
def _pictures_as_of(sheet: Path, _stamp: object) -> frozenset[str]:
    return pictures_named(sheet)


def as_in_source(text: str, copy: str, source: Path) -> str:
    """With the designer's own files named in place of those in a copy."""
    if source.is_file():
        text = text.replace(str(Path(copy, SETTINGS_FILE)), str(settings_file(source)))
        text = text.replace(copy + os.sep, str(source.parent) + os.sep)
    return text.replace(copy, str(source))


def _files_under(folder: Path, data: Path | None) -> Iterator[tuple[str, Path]]:
    older = (
        set(filter(is_sheet, folder.iterdir())) - {*sheets_in(folder)}
        if is_a_design(folder)
        else ()
    )
    for place, folders, names in os.walk(folder):
        here = Path(place)
        folders[:] = [name for name in folders if _belongs(here / name, data)]
        for file in (here / name for name in names if not name.startswith((".", "~$"))):
            if file not in older:  # A copy does not keep dates, so it could not tell.
                yield file.relative_to(folder).as_posix(), file


def _belongs(folder: Path, data: Path | None) -> bool:
    is_litter = folder.name.startswith(".") or folder.name.endswith(("__pycache__", "-replays"))
    return not (is_litter or folder == data or (folder / "pyvenv.cfg").exists())
