"""Wording that every layer's messages share, and the plurals of a designer's words."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


@lru_cache(maxsize=4096)
def stems(word: str) -> frozenset[str]:
    """The word, and whatever it might be the plural of. That serves for "draws" and "draw" too."""
    word = word.casefold()
    others = [word.removesuffix(end) + one for end, one in _PLURALS if word.endswith(end)]
    return frozenset([word, *(each for each in others if len(each) > 1)])


def is_alike(one: str, other: str) -> bool:
    return one.casefold() in stems(other) or other.casefold() in stems(one)


def spelt_as(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one is, whatever its capitals and its number."""
    alike = [each for each in known if is_alike(word, each)]
    return min(alike, key=lambda each: each.casefold() != word.casefold(), default=None)


def no_such(kind: str, word: str, known: Iterable[str]) -> str:
    """It always names the nearest, since a sheet's reader may not know what there is."""
    names = [*dict.fromkeys(known)]
    if not names:
        return f"there is no {kind} {word!r}: this game has none."
    nearest = get_close_matches(word.casefold(), names, n=1, cutoff=0)[0]
    listed = f" Choose from: {', '.join(names)}." if 1 < len(names) <= 20 else ""
    return f"there is no {kind} {word!r}. Did you mean {nearest!r}?{listed}"
