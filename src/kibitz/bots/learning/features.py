"""An option's features in a position, from what its seat can see."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from kibitz.bots.learning.traits import A_CARD, UNSEEN, Traits, band, marks_of, plain, traits_of
from kibitz.engine.components.boards import Board, Grid
from kibitz.engine.components.cards import Card, columns_of
from kibitz.engine.components.cells import Cell
from kibitz.engine.components.players import Player
from kibitz.engine.decisions.questions import Question
from kibitz.engine.rules.match import Match
from kibitz.engine.state.log import cover, uncover, words

MOST_COUNTERS = 14
MOST_KINDS = 8


class Features(NamedTuple):
    """`shared` is one list for all the options of a kind: how the position bears on that kind."""

    own: list[str]
    shared: Sequence[str]


class Outlook:
    """One seat's look at one question."""

    def __init__(self, match: Match, question: Question) -> None:
        self.match, self.me, self.values = match, question.player, question.values
        self.seat_mask, self.known = 1 << question.player.seat, match.knowledge

    def knows(self, card: Card) -> bool:
        return bool(self.known[card] & self.seat_mask)

    def traits(self, option: Any) -> Traits:
        traits = traits_of(option)
        for card in traits.cards:
            if not self.known[card] & self.seat_mask:
                return UNSEEN
        return traits

    def features(self, options: Sequence[Traits], picked: int = 0) -> list[Features]:
        kinds = {traits.kind: () for traits in options}
        shared: dict[str, Sequence[str]] = dict(kinds)
        if 1 < len(kinds) <= MOST_KINDS:
            counters = [*self.counters, f" after {picked} picks"] if picked else self.counters
            shared |= {kind: [kind + when for when in counters] for kind in kinds if kind != A_CARD}
        found = [Features(self._relations(traits), shared[traits.kind]) for traits in options]
        _mark_extremes(options, found)
        return found

    @cached_property
    def hand(self) -> list[Card]:
        own = [zone for zone in self.match.zones if zone.owner is self.me and zone._viewers]
        hidden = [zone for zone in own if zone.seen_by == "owner"]
        return list(chain.from_iterable(hidden or own[:1]))

    @cached_property
    def marks(self) -> dict[str, int]:
        marks: dict[str, int] = {}
        for card in self.hand:
            for mark in marks_of(card):
                marks[mark] = marks.get(mark, 0) + 1
        return marks

    @cached_property
    def counters(self) -> list[str]:
        match, me = self.match, self.me
        fixed, stats = match.setup.options, match.setup.stats
        best_other = max((p.score for p in match.players if p is not me), default=0)
        found = [f" when its lead is {band(me.score - best_other)}"]
        game = {k: v for k, v in vars(match.game).items() if k not in fixed and k not in stats}
        for whose, holder in (("", self.values), ("its ", vars(me)), ("", game)):
            for name, value in holder.items():
                if (state := self._state_of(value)) is not None:
                    found.append(f" when {whose}{name.replace('_', ' ')} {state}")
        return found[:MOST_COUNTERS]

    @cached_property
    def named(self) -> dict[str, str]:
        """Words that the game or the prompt now holds, such as a trump suit, and their names."""
        held = {**vars(self.match.game), **self.values}
        return {word: plain(name) for name, word in held.items() if type(word) is str and word}

    def _state_of(self, value: Any) -> str | None:
        kind = type(value)
        if kind is int:
            return f"is {band(value)}"
        if kind is str or kind is bool:
            return f"is {words(value)}"
        if isinstance(value, list):
            is_role = len(value) == 1 and getattr(value, "owner", None) is self.me
            if is_role and self.knows(value[0]):
                return f"is {value[0].name}"
            return f"holds {band(len(value))}"
        return f"is {value.name}" if isinstance(value, Card) and self.knows(value) else None

    def _relations(self, traits: Traits) -> list[str]:
        found = traits.fixed.copy()
        if traits.columns and self.hand:
            marks, itself = self.marks, bool(traits.cards) and traits.cards[0] in self.hand
            for _, mark, _, shared in traits.columns:
                count = marks.get(mark, 0) - itself
                found.append(shared[count if count < 4 else 4])
        if traits.cards and (named := self.named):
            for start, _, word, _ in traits.columns:
                if word in named:
                    found.append(f"{start} the {named[word]}")
        for start, cell in traits.cells:
            found += [f"{start} {fact}" for fact in self._about_cell(cell)]
        for start, seat in traits.seats:
            found += [f"{start} {fact}" for fact in self._about_player(self.match.players[seat])]
        for start, index in traits.zones:
            zone = self.match.zones[index]
            if zone and zone.seen_by != "owner" and self.knows(zone[-1]):
                found += [f"{start}, topped by {f}" for f in self._relations(traits_of(zone[-1]))]
        if traits.numbers and self.values:
            found += self._against_the_prompt(traits)
        return found

    def _against_the_prompt(self, traits: Traits) -> Iterator[str]:
        for name, given in self.values.items():
            columns = columns_of(given) if isinstance(given, Card) and self.knows(given) else {}
            for noun, path, number in traits.numbers:
                other = columns.get(path, given)
                if type(other) is int:
                    yield f"{noun} whose {path} tops the {plain(name)}'s by {band(number - other)}"

    def _about_player(self, player: Player) -> Iterator[str]:
        players = self.match.players
        places = (player.seat - self.me.seat) % len(players)
        yield f"{places} on in turn order" if places else "itself"
        yield f"in place {1 + sum(other.score > player.score for other in players)} by score"
        for name, value in vars(player).items():
            if name != "score" and isinstance(value, int | list):
                amount = len(value) if isinstance(value, list) else value
                yield f"at {band(amount)} in {name.replace('_', ' ')}"

    @cached_property
    def boards(self) -> list[Board[Any, Any]]:
        holders = (vars(self.match.game), vars(self.me))
        return [
            value for holder in holders for value in holder.values() if isinstance(value, Board)
        ]

    def _about_cell(self, cell: Cell) -> Iterator[str]:
        for board in self.boards:
            if cell not in board:
                continue
            content = board[cell]
            if content is None:
                yield "empty"
                yield from self._lines_through(board, cell) if isinstance(board, Grid) else ()
            elif isinstance(content, Player):
                yield "its own" if content is self.me else "another's"
            elif type(content) is list:
                yield f"home to {band(len(content))} thing{'s' * (len(content) != 1)}"
                yield from dict.fromkeys(f"home to {self._words(part)}" for part in content)
            else:
                yield f"home to {self._words(content)}"

    def _words(self, value: Any) -> str:
        return (
            value
            if type(value) is str
            else words(uncover(cover(value, self.known), self.seat_mask))
        )

    def _lines_through(self, grid: Grid[Any], cell: Cell) -> Iterator[str]:
        contents, runs = grid._contents, [0, 0]
        place, around, ways = grid._crossings[cell]
        for near in around:
            if isinstance(owner := contents[near], Player):
                length = 0
                for way in ways[near]:
                    at = way[place]
                    while at is not None and contents[at] is owner:
                        length, at = length + 1, way[at]
                runs[owner is self.me] = max(runs[owner is self.me], length)
        for run, whose in zip(runs, ("another's", "its own"), strict=True):
            if run:
                yield f"in line with {run} of {whose}"


def _mark_extremes(options: Sequence[Traits], found: list[Features]) -> None:
    ranges: dict[tuple[str, str], list[float]] = {}
    for traits in options:
        for noun, path, number in traits.numbers:
            ranges.setdefault((noun, path), []).append(number)
    ends = {name: (min(numbers), max(numbers)) for name, numbers in ranges.items()}
    if all(low == high for low, high in ends.values()):
        return
    for traits, features in zip(options, found, strict=True):
        for noun, path, number in traits.numbers:
            low, high = ends[noun, path]
            if low < high and number in (low, high):
                features.own.append(
                    f"{noun} with the {'lowest' if number == low else 'highest'} {path}"
                )
