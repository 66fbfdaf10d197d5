"""What one seat can tell of the cards that it cannot see.

Cards that were mixed out of its sight form a *pool*. The seat knows what went into a pool: faces
that it knew, and unseen cards from earlier pools. Any unseen card is one of some pool's, and that
is all that the seat knows of it. An unseen card stands here only for its place, never its face.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from kibitz.engine.components.cards import Card, back_of, face_of

MOST_POOLS = 48  # Beyond that, the seat loses track of how the largest tangle fits together.


@dataclass(slots=True)
class Pool:
    """`sources` has, for each unseen card that went in, the pool that it came from.

    `shown` are faces that came out, and that may have come in from more than one of those.
    """

    faces: list[str] = field(default_factory=list)
    sources: list[int] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)

    def copy(self) -> "Pool":
        return Pool(self.faces[:], self.sources[:], self.shown[:])


def by_back(cards: Iterable[Card]) -> list[list[Card]]:
    """Backs always show, so cards with different ones are never mistaken for each other."""
    decks: dict[str, list[Card]] = {}
    for card in cards:
        decks.setdefault(back_of(card), []).append(card)
    return [decks[back] for back in sorted(decks)]


@dataclass
class Belief:
    """Pools are numbered in the order in which they were made.

    `places` may still hold a card that the seat has come to know, until `see` is told of it.
    `unmixed` has, by back, the pool that new cards join.
    """

    places: dict[Card, int] = field(default_factory=dict)
    pools: dict[int, Pool] = field(default_factory=dict)
    unmixed: dict[str, int] = field(default_factory=dict)
    made: int = 0

    def copy(self) -> "Belief":
        pools = {number: pool.copy() for number, pool in self.pools.items()}
        return Belief(dict(self.places), pools, dict(self.unmixed), self.made)

    def enter(self, cards: Iterable[Card]) -> None:
        """Cards that come into the game unseen. The seat knows which, but not where each is."""
        for deck in by_back(cards):
            if (number := self.unmixed.get(back := back_of(deck[0]))) is None:
                number = self.unmixed[back] = self._add(Pool())
            self.pools[number].faces += map(face_of, deck)
            self.places |= dict.fromkeys(deck, number)

    def see(self, cards: Iterable[Card]) -> None:
        """The order is fixed, so that how the cards really lay changes nothing."""
        places = self.places
        for number, face in sorted((places.pop(c), face_of(c)) for c in cards if c in places):
            self._take_out(number, face)

    def mix(self, deck: Sequence[Card], before: Sequence[Card], after: Sequence[Card]) -> None:
        """Cards of one back trade places. The seat knew those `before`, and knows those `after`."""
        self.see(before)
        self.unmixed.pop(back_of(deck[0]), None)
        sources = sorted([self.places.pop(card) for card in deck if card in self.places])
        faces, shown = sorted(map(face_of, before)), list[str]()
        for face in sorted(map(face_of, after)):
            (faces.remove if face in faces else shown.append)(face)
        if not (faces or sources):
            return
        is_new = bool(faces) or sources[0] != sources[-1]
        number = self._add(Pool(faces, sources)) if is_new else sources[0]
        self.places |= {card: number for card in deck if card not in after}
        for face in shown:
            self._take_out(number, face)
        if is_new:
            self._simplify(number)

    def relabel(self, relabel: Mapping[Card, Card]) -> None:
        self.places = {relabel.get(card, card): pool for card, pool in self.places.items()}

    def surely_among(self, cards: Iterable[Card]) -> Counter[str]:
        """How many of each face these unseen cards hold at least."""
        inside, sure = Counter(self.places[card] for card in cards), Counter[str]()
        for number in sorted(self.pools, reverse=True):
            if inside[number]:
                pool = self.pools[number]
                elsewhere = len(pool.faces) + len(pool.sources) - inside[number]
                for face, count in Counter(pool.faces).items():
                    sure[face] += max(count - elsewhere + len(pool.shown), 0)
                for source, count in Counter(pool.sources).items():
                    inside[source] += max(count - elsewhere, 0)
        return +sure

    def _add(self, pool: Pool) -> int:
        self.made += 1
        self.pools[self.made] = pool
        return self.made

    def _take_out(self, number: int, face: str) -> None:
        """Whichever of two like cards came out, the same ones are left. So a known one did."""
        pool = self.pools[number]
        while face not in pool.faces:
            able = set(pool.sources)
            if len(able) > 1:
                able = {source for source in able if self._may_hold(source, face)}
            if len(able) != 1:
                return pool.shown.append(face)
            pool.sources.remove(source := able.pop())
            pool = self.pools[source]
        pool.faces.remove(face)

    def _may_hold(self, number: int, face: str) -> bool:
        numbers = [number]
        for each in numbers:
            if face in (pool := self.pools[each]).faces:
                return True
            numbers += set(pool.sources).difference(numbers)
        return False

    def _simplify(self, newest: int) -> None:
        """Without this, every card that is played from a hand might leave a pool behind."""
        in_use = {*self.places.values(), *self.unmixed.values()}
        for number, pool in list(self.pools.items()):
            if number not in in_use and not pool.shown:
                heirs = [each for each in self.pools.values() if number in each.sources]
                if len(heirs) < 2:
                    del self.pools[number]
                for heir in heirs if len(heirs) == 1 else ():
                    heir.faces = sorted(heir.faces + pool.faces)
                    heir.sources = sorted([s for s in heir.sources if s != number] + pool.sources)
        for number, pool in self.pools.items():
            shown, pool.shown = pool.shown, []
            for face in shown:
                self._take_out(number, face)
        tangle = self._tangle_around(newest)
        if len(tangle) > MOST_POOLS or (len(tangle) > 1 and len(tangle & in_use) < 2):
            self._merge(tangle)

    def _tangle_around(self, number: int) -> set[int]:
        tangle, size = {number}, 0
        while size < (size := len(tangle)):
            for other, pool in self.pools.items():
                if other in tangle or not tangle.isdisjoint(pool.sources):
                    tangle.update((other, *pool.sources))
        return tangle

    def _merge(self, tangle: set[int]) -> None:
        """Which cards a whole tangle holds is plain to the seat, so their faces may be read."""
        cards = [card for card, number in self.places.items() if number in tangle]
        for number in tangle:
            del self.pools[number]
        self.places |= dict.fromkeys(cards, self._add(Pool(sorted(map(face_of, cards)))))
