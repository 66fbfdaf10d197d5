"""Cells that a spreadsheet has spoilt, as they look once they are saved as text."""

import re

ERROR = "{} is a spreadsheet error. Mend the formula and save again."
UNCALCULATED = (
    "{} is a formula that has not been calculated. "
    "Open the file in a spreadsheet, recalculate and save it, or type the value."
)
BECAME_A_DATE = (
    "{} is a date or a time, which a spreadsheet makes of entries such as 1-2. "
    "Format the column as Text, and type the value again."
)

_ERROR = re.compile(
    r"#[¡¿]?(REF|VAL\w+|DIV/0|NUM|NULL?|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|NOMBRE)!"
    r"|#¿?(NAME|NOM|NOMBRE)\?|#N/[AD]|#NV|Err:\d{3}|#{4,}"
)
_FORMULA = re.compile(r"(?s)=([A-Z.]+\(.*\).*|\(?\$?[A-Z]{1,2}\$?\d+\b.*|\d+ ?[-+*/] ?[\dA-Z$].*)")
_MONTH = "(Jan|Feb|Mar|Mrz|Apr|May|Mai|Jun|Jul|Aug|Sep|Oct|Okt|Nov|Dec|Dez)"
_SHORT_DATE = re.compile(rf"\d\d?(-|\. ){_MONTH}(-\d\d)?|{_MONTH}-\d\d?", re.IGNORECASE)
_FULL_DATE = re.compile(
    r"(\d{4}-\d\d-\d\d|\d\d?([/.-])\d\d?\2\d{4}|\d\d([/.])\d\d\3\d\d)([ T]0?0:00(:00)?)?"
)
_DATE_WORDS = {"date", "dates", "when", "born", "died", "birthday", "duration", "datum", "fecha"}
_GARBLED = re.compile("[ÃÂâð]")
_NUMBERS = re.compile(r"\d{1,3}( ?[-/\N{EN DASH}] ?\d{1,3})?")


def spoilt_cells(column: list[str]) -> dict[str, str]:
    """What is wrong with each bad text. A full date is bad only among numbers and ranges."""
    texts = set(column)
    among_numbers = any(map(_NUMBERS.fullmatch, texts))
    found = {}
    for text in texts:
        if _ERROR.fullmatch(text):
            found[text] = ERROR.format(text)
        elif _FORMULA.fullmatch(text):
            found[text] = UNCALCULATED.format(text)
        elif _SHORT_DATE.fullmatch(text) or (among_numbers and is_date(text)):
            found[text] = BECAME_A_DATE.format(text)
    return found


def ungarbled(text: str) -> str | None:
    """What the text was, if it is UTF-8 that a spreadsheet opened as Windows-1252."""
    if not _GARBLED.search(text):
        return None
    try:
        return text.encode("cp1252").decode()
    except UnicodeError:
        return None


def is_about_dates(column: str) -> bool:
    """Under such a heading, a date or a time is what was meant."""
    return not _DATE_WORDS.isdisjoint(column.split("_"))


def is_date(text: str) -> bool:
    return _FULL_DATE.fullmatch(text) is not None
