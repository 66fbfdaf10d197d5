"""A designer's bare spreadsheet."""

import os

from openpyxl import Workbook

HEADINGS = ("Name", "Type", "Cost", "Attack", "Text", "Qty")
TYPES = ("Beast", "Spell", "Relic", "Place")


def card_rows(count):
    return [
        [f"Card{n:04}", TYPES[n % 4], n % 7, n % 5, f"Gain {n} {{coin}}, then draw a card.", 1]
        for n in range(count)
    ]


def save_workbook(path, rows=(), headings=HEADINGS, **tabs):
    """As a spreadsheet saves: to another file, which then takes its name."""
    book = Workbook()
    book.remove(book.active)
    for title, content in (tabs or {"Sheet1": [headings, *rows]}).items():
        tab = book.create_sheet(title)
        for row in content:
            tab.append(list(row))
    book.save(draft := path.with_name(".saving"))
    os.replace(draft, path)  # noqa: PTH105
    return path
