"""Which column says how many copies of a card there are, and what it says."""

import re
from collections.abc import Callable
from itertools import pairwise

from kibitz.engine.components.cards import CARD_LIMIT
from kibitz.sheets.cells import whole_number
from kibitz.sheets.headings import QUANTITY
from kibitz.sheets.tables import Table

_HOW_MANY = r"(count|amount|number|no|num|nr|nb|total|how_many)"
_COUNTS = re.compile(
    r"((card|cards|deck|print|total)_?)?"
    r"(quantity|quantities|quant|qty|qtty|qnty|copies|duplications?|duplicates|dupes|multiplicity)"
    r"(_(of_cards?|in_deck|per_deck|in_game|to_print|needed))?"
    rf"|({_HOW_MANY}_)?(of_)?copies|{_HOW_MANY}_?(of_)?cards|of_cards"
    r"|(card|deck|copy|print)_?(count|amount)|how_many"
    rf"|({_HOW_MANY}_|cards_)?(in|per)_(the_)?deck"
    r"|anzahl|menge|quantité|quantite|exemplaires|cantidad|copias|quantità|quantidade|aantal|antal"
    r"|ilość|количество|кол_во|数量|枚数|张数|수량"
    r"|כמות|الكمية|počet|adet|darab|määrä|jumlah|số_lượng|кількість|ποσότητα|จำนวน"
)
_MAY_COUNT = ("count", "amount", "frequency", "freq", "number_sign", "nb", "nbre")
_SELDOM_COUNTS = ("number", "num", "no", "total", "cards")
_TIMES = re.compile(r"(?i)^[x\u00d7] ?(?=\d)|(?<=\d) ?[x\u00d7]$")
_FEW_ROWS = 5


def count_column(table: Table, is_used: Callable[[str], bool]) -> str | None:
    """A column that the rules use by name is theirs. The table gets a note of any guess."""
    if QUANTITY in table.labels:
        return QUANTITY
    for column in filter(_COUNTS.fullmatch, table.columns):
        if not is_used(column):
            return column
    for column in (*_MAY_COUNT, *_SELDOM_COUNTS):
        cells = [row.shown[column] for row in table.rows] if column in table.labels else []
        if not any(cells) or not all(map(_is_count, cells)) or is_used(column):
            continue
        about = f"{table.path.name}, row {table.header_row}, column {table.labels[column]!r}"
        is_running = _is_running([_TIMES.sub("", cell) for cell in cells if cell])
        # An amount of nothing is an effect's, more likely than a card that was cut.
        is_sparse = column == "amount" and ("" in cells or "0" in cells)
        if column in _MAY_COUNT and not is_sparse and (column == "count" or not is_running):
            table.notices.append(
                f"{about}: this is read as the number of copies. If it is, head it 'quantity'. "
                "If it is not, give it another heading."
            )
            return column
        if not is_running or len(cells) <= _FEW_ROWS:
            table.notices.append(
                f"{about}: this is not read as the number of copies. If it is, head it 'quantity'."
            )
    return None


def copies_in(table: Table, column: str | None) -> list[int]:
    if column is None:
        return [1] * len(table.rows)
    counts, total = [], 0
    for row in table.rows:
        if column in row.spoilt:
            raise table.refusal(row, column, row.spoilt[column])
        try:
            counts.append(_quantity(row.cells[column]))
        except ValueError as error:
            raise table.refusal(row, column, str(error)) from None
        if (total := total + counts[-1]) > CARD_LIMIT:
            raise table.refusal(row, column, f"that makes over {CARD_LIMIT:,} cards. Use fewer.")
    return counts


def _quantity(text: str) -> int:
    count = whole_number(_TIMES.sub("", text)) if text else 1
    if count < 0:
        raise ValueError(f"a quantity cannot be {count}. Write 0 to leave the card out.")
    return count


def _is_count(cell: str) -> bool:
    """An id may have zeros in front, and no count does."""
    return re.fullmatch(r"(0|[1-9]\d{0,2})([.,]0+)?|", _TIMES.sub("", cell)) is not None


def _is_running(cells: list[str]) -> bool:
    """Whether these number the cards, as 1, 2, 3 do. Counts repeat."""
    numbers = [_quantity(cell) for cell in cells]
    steps = [after - before == 1 for before, after in pairwise(numbers)]
    if len(numbers) <= _FEW_ROWS:
        return bool(steps) and all(steps) and (numbers[0] <= 1 or len(steps) > 1)
    return len(set(numbers)) == len(numbers) or 3 * sum(steps) > 2 * len(steps)
