"""From a heading as it was typed to the column's name."""

import re
import unicodedata

NAME, QUANTITY = "name", "quantity"
# The first of these that a sheet has gives the cards their names.
NAMING = (
    *(NAME, "card_name", "cardname", "title", "card_title", "card"),
    *("nom", "nombre", "nome", "naam", "namn", "navn", "nazwa", "titel", "titre", "título"),
    *("karte", "carte", "carta", "название", "имя", "名前", "名称", "이름"),
)
LONGEST_HEADING = 500  # Any cell near the top is tried as one, however long.

_FILLER = re.compile(r"\b(BLACK|HEAVY|HYPHEN|MEDIUM|SIGN|SUIT|SYMBOL|VARIATION SELECTOR-\d+)\b")
_NUMBERING = re.compile(
    r"(card_)?(id|no|nr|num|index|idx|code|serial|ref|uid|row|number_sign|numero)"
    r"|(card|set|serial|collectors?)_number|card_?id|\w+_id"
)


def heading(text: str) -> str:
    """Its letters and digits: `cost` for "Cost ♥"."""
    return re.sub(r"\W+", "_", unicodedata.normalize("NFKC", text).lower()).strip("_")


def spelt_out(text: str) -> str:
    """With its signs as words: `cost_heart` for "Cost ♥"."""

    def word(sign: re.Match[str]) -> str:
        return f" {_FILLER.sub('', unicodedata.name(sign[0], f'u{ord(sign[0]):x}'))} "

    return heading(re.sub(r"[^\w\s.:()\[\]'\"]", word, text.replace("#", " number_sign ")))


def column_names(headings: dict[int, str]) -> dict[int, str]:
    """Signs count only in a heading that has nothing else, or that they alone tell from another."""
    plain = {at: heading(text) for at, text in headings.items()}
    names = list(plain.values())
    return {
        at: chosen
        for at, name in plain.items()
        if (chosen := name if name and names.count(name) == 1 else spelt_out(headings[at]))
    }


def is_numbering(column: str) -> bool:
    """Whether it is named like a column of ids."""
    return _NUMBERING.fullmatch(column) is not None
