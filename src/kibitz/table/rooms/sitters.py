"""The people who have sat in a seat, one after another. Each keeps their own moves and form."""

import re
from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from kibitz.engine.state.log import Line
from kibitz.table.storage.rows import Former, Seat


class Sitter(NamedTuple):
    """`sitter` tells apart those who have had the same seat."""

    seat: int
    sitter: int
    name: str


def sitters_among(seats: Sequence[Seat], holders: Collection[str]) -> list[Sitter]:
    """Whom a browser speaks for. Within a seat, the latest comes last."""
    found = [
        Sitter(at, seat.number_of(each), each.name)
        for at, seat in enumerate(seats)
        for each in seat.occupants
        if each.holder in holders
    ]
    return [each for at, each in enumerate(found) if each not in found[at + 1 :]]


def vacated(seat: Seat, events: int, log: Sequence[Line]) -> Seat:
    """The seat, once whoever has it leaves at this point of the game."""
    if seat.is_open:
        return seat
    return Seat(former=(*seat.former, Former(seat.name, seat.holder, events, *_end_of(log))))


def rewound(seat: Seat, events: int, log: Sequence[Line]) -> Seat:
    """The game goes on anew from this point, so nobody who has left has any later move."""
    former = [
        each if each.events <= events else Former(each.name, each.holder, events, *_end_of(log))
        for each in seat.former
    ]
    return replace(seat, former=tuple(former))


def former_names(seats: Sequence[Seat], log: Sequence[Line], at: int) -> dict[int, str]:
    """Who had each seat that has since changed hands, when line `at` was to be written."""
    if not any(seat.former for seat in seats):
        return {}
    point = _point(log, log[at].turn, at) if at < len(log) else _end_of(log)
    return {
        number: each.name
        for number, seat in enumerate(seats)
        for each in reversed(seat.former)
        if point < (each.turn, each.lines)
    }


def credited(text: str, names: dict[int, str]) -> str:
    """A page puts the present names in place of "Player 2", so these must be there first."""

    def name(found: re.Match[str]) -> str:
        if (former := names.get(int(found[1]) - 1)) is None:
            return found[0]
        return former.replace("Player ", "Player\N{NO-BREAK SPACE}")  # Or the page would swap it.

    return re.sub(r"\bPlayer (\d{1,3})\b", name, text) if names else text


def _end_of(log: Sequence[Line]) -> tuple[int, int]:
    return _point(log, log[-1].turn, len(log)) if log else (0, 0)


def _point(log: Sequence[Line], turn: int, at: int) -> tuple[int, int]:
    """Lines are counted within their turn, since a long game's log loses its beginning."""
    return turn, at - bisect_left(log, turn, key=attrgetter("turn"))
