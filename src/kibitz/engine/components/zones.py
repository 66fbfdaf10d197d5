"""Zones: the hands, piles and rows where cards lie."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, NoReturn, Protocol, TypeVar, cast

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.cards import EVERYONE, Card, Minted, mint, mint_deck
from kibitz.engine.components.knowledge import NOBODY, Knowledge, mask_of
from kibitz.engine.components.players import Player
from kibitz.engine.components.protocol import Fixture
from kibitz.engine.components.values import Copier, OfCard, Viewer
from kibitz.engine.components.widget_json import plain

C = TypeVar("C", bound=Card)
SeenBy = Literal["everyone", "owner", "nobody", "top"]

_append, _pop, _remove, _insert = list.append, list.pop, list.remove, list.insert
_extend, _cut, _refill = list.extend, list.__delitem__, list.__init__


class ZoneKeeper(Protocol):
    decisions: int
    known: Knowledge | None
    minted: Minted
    relabel: Mapping[Card, Card]
    zones: list[Zone[Any]]

    def note_shortage(self, name: str) -> None: ...
    def blind_pick(self, cards: Sequence[Card]) -> int: ...
    def shuffled(self, cards: Sequence[Card]) -> list[Any]: ...


class ZonePlan(NamedTuple):
    seen_by: SeenBy


def zone(seen_by: SeenBy = "everyone") -> Zone[Any]:
    """A place for cards, seen by "everyone", its "owner", "nobody", or only at the "top"."""
    return cast(Zone[Any], ZonePlan(_checked(seen_by)))


def _checked(seen_by: SeenBy) -> SeenBy:
    if seen_by not in ("everyone", "owner", "nobody", "top"):
        raise RulesError(
            f"A zone is seen by 'everyone', 'owner', 'nobody' or 'top', not {seen_by!r}."
        )
    return seen_by


class Zone(list[C], Fixture):
    """Cards in order, the top one last. Read it like a list; change it with its own methods."""

    __slots__ = ("_index", "_state", "_viewers", "name", "owner", "seen_by")

    def __init__(self, state: ZoneKeeper, name: str, seen_by: SeenBy, owner: Player | None) -> None:
        self._viewers = EVERYONE if _checked(seen_by) == "everyone" else NOBODY
        if seen_by == "owner":
            if owner is None:
                raise RulesError(f"The zone {name!r} has no owner: declare it on a Player.")
            self._viewers = 1 << owner.seat
        self._state = state
        self._index = len(state.zones)
        self.name = name
        self.seen_by = seen_by
        self.owner = owner

    @property
    def top(self) -> C:
        try:
            return self[-1]
        except IndexError:
            raise self._empty() from None

    @property
    def _is_backstage(self) -> bool:
        """A zone whose name starts with _ is bookkeeping, which is neither shown nor printed."""
        return self.name.startswith("_")

    def add(self, cards: C | Iterable[C], *, copies: int = 1, back: str | None = None) -> None:
        """Bring new cards into the game.

        Cards that start in one zone share a back. Give the same `back` to cards that start apart
        and must look alike face down.
        """
        state = self._state
        if back is None:
            back = self.name if self.owner is None else f"{self.name} {self.owner.seat + 1}"
        if type(cards) is tuple and type(copies) is int:
            minted, state.minted = mint_deck(cards, copies, back, state.minted)
        else:
            faces = [cards] if isinstance(cards, Card) else list(cards)
            minted, state.minted = mint(faces, copies, back, state.minted)
        if relabel := state.relabel:
            minted = [relabel.get(card, card) for card in minted]
        _extend(self, minted)
        if state.known is not None:
            seats = EVERYONE if self.seen_by == "top" else self._viewers
            state.known.enter(minted, seats)
            # Once anyone has been asked, what is added may depend on a private answer.
            if self.owner is not None and state.decisions:
                state.known.history.lost_track[self.owner.seat] |= ~seats

    def shuffle(self) -> None:
        """Mix the cards. Everyone who cannot see them forgets them."""
        _refill(self, self._state.shuffled(self))
        known = self._state.known
        if known is not None and self:
            known.shuffle(self, self._viewers)
            if self.seen_by == "top":
                known[self[-1]] = EVERYONE

    def draw(self, to: Zone[C]) -> C:
        """Move the top card, and return it."""
        try:
            card: C = _pop(self)
        except IndexError:
            raise self._empty() from None
        _append(to, card)
        if self._state.known is not None:
            self._track(self._state.known, card, to, in_sight=self.seen_by != "owner")
        return card

    def deal(self, count: int, to: Zone[C]) -> list[C]:
        """Draw `count` cards, or as many as there are. The lab notes a pile that falls short."""
        if count > len(self):
            self._state.note_shortage(self.name)
            count = len(self)
        if self._state.known is not None or to is self or count < 1:
            return [self.draw(to) for _ in range(count)]
        cards = self[: -count - 1 : -1]
        _extend(to, cards)
        _cut(self, slice(-count, None))
        return cards

    def move(self, cards: C | Iterable[C], to: Zone[C], *, bottom: bool = False) -> None:
        """Move a card, or several, onto another zone or under it."""
        if not isinstance(cards, Card):
            for card in list(cards):
                self.move(card, to, bottom=bottom)
            return
        known = self._state.known
        if known is not None:
            in_sight = self.seen_by == "top" and self[-1:] == [cards]
        try:
            _remove(self, cards)
        except ValueError:
            raise RulesError(f"{cards} is not in {self}, so it cannot move from there.") from None
        if bottom:
            _insert(to, 0, cards)
        else:
            _append(to, cards)
        if known is not None:
            self._track(known, cards, to, in_sight)

    def move_all(self, to: Zone[C]) -> None:
        """Put every card on another zone, in the same order."""
        cards = self[:]
        list.clear(self)
        _extend(to, cards)
        known = self._state.known
        if known is not None and cards:
            for card in cards:
                known[card] |= to._viewers
            if to.seen_by == "top":
                known[cards[-1]] = EVERYONE
            elif to._viewers != EVERYONE:
                known.history.remembering |= (
                    reduce(or_, map(known.__getitem__, cards)) & ~to._viewers
                )
            if to.owner is not self.owner:
                for card in cards:
                    known.history.note_transfer(self.owner, to.owner, card, known[card])

    def swap(self, other: Zone[C]) -> None:
        """Trade all cards with another zone. Whoever knew a card still knows it."""
        held = Zone[C](self._state, self.name, "nobody", None)
        self.move_all(to=held)
        other.move_all(to=self)
        held.move_all(to=other)

    def random_card(self) -> C:
        """One card, picked blind. It stays here until it is moved."""
        if not self:
            raise self._empty()
        return self[self._state.blind_pick(self)]

    def reveal(self, cards: C | Iterable[C] | None = None, *, to: Player | None = None) -> None:
        """Show some cards (or all) to one player (or everyone), where they lie."""
        if cards is None:
            shown = self[:]
        else:
            shown = [cards] if isinstance(cards, Card) else list(cards)
            for card in shown:
                if card not in self:
                    raise RulesError(f"{card} is not in {self}, so it cannot be shown there.")
        if (known := self._state.known) is not None:
            seats = EVERYONE if to is None else mask_of(to.seat)
            known.history.remembering |= seats
            known.show(shown, seats, self if self.seen_by == "owner" else ())

    def _track(self, known: Knowledge, card: C, to: Zone[C], in_sight: bool) -> None:
        """Update who knows what. `in_sight`: all could see from which place the card left."""
        see_it_land = EVERYONE if to.seen_by == "top" and to[-1] is card else to._viewers
        if in_sight or self._viewers == EVERYONE:
            known[card] |= see_it_land
        else:
            known.take_blind(card, self, ~self._viewers, see_it_land)
        if self.seen_by == "top" and self:
            known[self[-1]] = EVERYONE
        if see_it_land != EVERYONE and to.seen_by != "top":
            known.history.remembering |= known[card] & ~see_it_land
        if to.owner is not self.owner:
            known.history.note_transfer(self.owner, to.owner, card, known[card])

    def _empty(self) -> RulesError:
        return RulesError(
            f"There is no card in {self}. Test for that first: an empty zone is false."
        )

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise RulesError(
            f"{self} is a zone, and cards must not appear or vanish. "
            "Change it with move, move_all, draw, deal, shuffle or add."
        )

    if not TYPE_CHECKING:
        append = extend = insert = remove = pop = clear = sort = reverse = _refuse
        __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
        __hash__ = object.__hash__

        def __eq__(self, other):
            # Two empty piles are still two places, but a test may compare a zone with a list.
            return self is other if isinstance(other, Zone) else list.__eq__(self, other)

        def __ne__(self, other):
            return not self == other

    def __str__(self) -> str:
        return f"the {self.name}" if self.owner is None else f"{self.owner}'s {self.name}"

    def __repr__(self) -> str:
        return f"<{self}: {', '.join(map(str, self)) or 'empty'}>"

    def _copied(self, copier: Copier) -> Any:
        return copier.home.zones[self._index]

    def _keyed(self, card_key: OfCard) -> Hashable:
        return Zone, self._index

    def _seen(self, viewer: Viewer) -> Any:
        return viewer.window_on(self)

    def _as_json(self, card_json: OfCard) -> Any:
        named = {"zone": self.name, "owner": None if self.owner is None else self.owner.seat}
        earlier = self._state.zones[: self._index]
        before = sum(each.name == self.name and each.owner is self.owner for each in earlier)
        return named | {"number": before + 1} if before else named

    def _for_widget(self, card_data: OfCard) -> Any:
        return plain(self[:], card_data)

    def _logged(self, seats_knowing: Callable[[Any], int]) -> Any:
        return str(self)

    def _reference(self) -> tuple[Any, ...]:
        return self._index, self.name, self.seen_by, self.owner

    @classmethod
    def _referred_to(cls, home: Any, *reference: Any) -> Any:
        """Only a model, which `restore` turns into the state's own."""
        (model := Zone[Any](home, *reference[1:]))._index = reference[0]
        return model
