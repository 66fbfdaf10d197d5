"""Prices: amounts of resources, as in "2 coin, 1 ore"."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Self

from kibitz.engine.components.notation import (
    LARGEST_AMOUNT,
    Figure,
    Miswritten,
    Notation,
    numbered,
)

LONGEST_PRICE = 200
_TERM = re.compile(
    r"(?:(?P<count>\d+)\s*(?:[x\N{MULTIPLICATION SIGN}]\s)?\s*)?\{?(?P<word>[^\W\d]+)\}?"
    r"(?:\s*(?:[,;+&]|\band\b))*\s*"
)
_FREE = ("", "0", "free", "nothing", "none")


class Price(Notation):
    """`Price("2 coin, 1 ore")`, or `Price(coin=2, ore=1)`. An empty one is free."""

    KIND = "a price, such as 2 coin, 1 ore"

    amounts: Mapping[str, int]

    def __new__(cls, text: str | Mapping[str, int] = "", /, **amounts: int) -> Self:
        if amounts or not isinstance(text, str):
            text = _written(
                *{**(_price(text).amounts if isinstance(text, str) else text), **amounts}.items()
            )
        return _price(text)  # type: ignore[return-value]

    @property
    def total(self) -> int:
        return sum(self.amounts.values())

    def __bool__(self) -> bool:
        return self.total > 0


@lru_cache(maxsize=4096)
def _written(*amounts: tuple[str, int]) -> str:
    for name, count in amounts:
        if not isinstance(count, int) or count < 0:
            raise Miswritten(f"an amount of {name} is a whole number from 0, not {count!r}.")
    return ", ".join(f"{count:d} {name}" for name, count in amounts if count)


@lru_cache(maxsize=4096)
def _price(text: str) -> Price:
    if len(text) > LONGEST_PRICE:
        raise Miswritten(f"a price has at most {LONGEST_PRICE} characters.")
    amounts, figures = dict[str, int](), dict[str, Figure]()
    at = len(text) if text.strip().lower() in _FREE else len(text) - len(text.lstrip())
    while at < len(text):
        if not (term := _TERM.match(text, at)) or term["word"].lower() == "or":
            raise Miswritten(
                f"{text[:40]!r} is not a price. Give each number its resource, as in 2 coin, 1 ore."
            )
        word, count, at = term["word"].lower(), int(term["count"] or 1), term.end()
        if count > LARGEST_AMOUNT:
            raise Miswritten(f"an amount in a price is at most {LARGEST_AMOUNT:,}.")
        amounts[word] = amounts.get(word, 0) + count
        if term["count"]:
            figures[numbered(word, figures)] = Figure(count, *term.span("count"))
    price = str.__new__(Price, text)
    price.amounts, price.figures = amounts, figures
    return price
