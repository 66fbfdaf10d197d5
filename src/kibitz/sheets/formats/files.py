"""Finding a spreadsheet, and telling its format by its content."""

from pathlib import Path

from kibitz.engine.base.errors import BadInput, unknown
from kibitz.sheets.formats.delimited import text_sheets
from kibitz.sheets.formats.opendocument import open_document_sheets
from kibitz.sheets.formats.raw import MOST_BYTES, RawSheet

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".ods")

_SAVE_AS = 'Use File > Save As, and choose ".xlsx" or "CSV UTF-8".'
_OTHER_FORMATS = {
    ".xls": f"is an old Excel file, or has a password. Remove any password. {_SAVE_AS}",
    ".xlsb": f"is a binary Excel file. {_SAVE_AS}",
    ".numbers": "is a Numbers file. Use File > Export To, and choose Excel or CSV.",
    ".gsheet": "is a link to Google Sheets. Use File > Download there, and choose .xlsx or .csv.",
}
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_INSIDE_A_ZIP = {
    b"Index/Document.iwa": ".numbers",
    b"xl/workbook.bin": ".xlsb",
}
_OPEN_DOCUMENT = b"mimetypeapplication/vnd.oasis"
_DOCUMENTS = (b"{\\rtf", b"%pdf", b"<!doctype", b"<html", b"<?xml")


def is_sheet(file: Path) -> bool:
    """Not the lock file that Excel or LibreOffice keeps beside an open one."""
    return file.suffix.lower() in SUFFIXES and not file.name.startswith(("~$", "."))


def find_sheet(path: Path) -> tuple[Path, list[str]]:
    """`path`, or else the one spreadsheet with its name and another ending. Also any notice."""
    try:
        beside = sorted(path.parent.iterdir()) if path.parent.is_dir() else []
    except OSError as error:
        raise _cannot_read(path, error) from None
    twins = [file for file in beside if _bare_name(file) == _bare_name(path) and file != path]
    readable = [file for file in twins if is_sheet(file) and file.is_file()]
    if path in beside and path.is_file():
        return path, [
            f"The rules read {path.name}, and not {file.name}." for file in twins_of(path)
        ]
    if len(first := [file for file in readable if file.suffix.lower() != ".ods"] or readable) == 1:
        return first[0], []
    if readable:
        names = " and ".join(file.name for file in readable)
        raise BadInput(f"There is no {path}, but there are {names}. Name one in `read_cards`.")
    for file in (path, *twins):
        if file in beside and file.suffix.lower() in _OTHER_FORMATS:
            raise BadInput(f"{file} {_OTHER_FORMATS[file.suffix.lower()]}")
        if file.suffix.lower() == ".txt" and file.is_file():
            raise BadInput(f"There is no {path}, but there is {file.name}. Rename it {path.name}.")
    sheets = [file.name for file in beside if is_sheet(file) and file.is_file()]
    if not sheets:
        raise BadInput(f"There is no {path}. Save your spreadsheet there, as CSV, xlsx or ods.")
    raise BadInput(f"In {path.parent}: {unknown('card file', path.name, sheets)}")


def why_no_cards(path: Path) -> str:
    """For a file that was named as a list of cards."""
    if not path.exists():
        return f"There is no file {path}. Check its name, and the folder that you are in."
    if path.suffix.lower() in _OTHER_FORMATS:
        return f"{path} {_OTHER_FORMATS[path.suffix.lower()]}"
    return (
        f"{path} is not a game folder or a list of cards. Put the cards in a spreadsheet, with a "
        "column headed 'name' and a row for each, and save it as xlsx, ods or CSV."
    )


def twins_of(path: Path) -> list[Path]:
    """The spreadsheets that have its name and another ending, whether or not they can be read."""
    return [
        file
        for file in (sorted(path.parent.iterdir()) if path.parent.is_dir() else ())
        if _bare_name(file) == _bare_name(path) and file != path
        if (is_sheet(file) and file.is_file()) or file.suffix.lower() in _OTHER_FORMATS
    ]


def _bare_name(file: Path) -> str:
    """Windows hides endings, so people save cards.csv.csv and cards.csv.txt."""
    name = Path(file.name.lower())
    while name.suffix in (*SUFFIXES, *_OTHER_FORMATS, ".txt"):
        name = Path(name.stem)
    return name.name


def open_sheets(path: Path, encoding: str | None = None) -> list[RawSheet]:
    content = _read(path)
    if content.startswith(_OLD_OFFICE):
        raise BadInput(f"{path} {_OTHER_FORMATS['.xls']}")
    if content.startswith(_ZIP):
        for mark, suffix in _INSIDE_A_ZIP.items():
            if mark in content:
                raise BadInput(f"{path} {_OTHER_FORMATS[suffix]}")
        if _OPEN_DOCUMENT in content[:100] or b"META-INF/manifest.xml" in content:
            return open_document_sheets(content, path)
        from kibitz.sheets.formats.workbooks import worksheets

        return worksheets(content, path)
    if content[:100].lstrip().lower().startswith(_DOCUMENTS):
        raise BadInput(f"{path} is a document or a web page, not a spreadsheet. {_SAVE_AS}")
    return text_sheets(content, path, encoding)


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise BadInput(f"{path} is over {MOST_BYTES // 10**6} MB. Keep only the cards in it.")
        return path.read_bytes()
    except OSError as error:
        raise _cannot_read(path, error) from None


def _cannot_read(path: Path, error: OSError) -> BadInput:
    return BadInput(f"{path} cannot be read: {error.strerror}. If it is open elsewhere, close it.")
