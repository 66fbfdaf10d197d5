"""Dealing the cards that a seat cannot see afresh, in a way that agrees with all that it saw."""

from collections.abc import Iterable, Sequence

from kibitz.engine.base.chance import Stream, shuffle
from kibitz.engine.components.beliefs import Belief, Pool, by_back
from kibitz.engine.components.cards import Card, back_of, face_of, identity
from kibitz.engine.components.memory import MemoryEvent, Mixed, Relabelled
from kibitz.engine.decisions.questions import Shuffled
from kibitz.engine.state.state import Relabel

TRIES_AT_A_TANGLE = 20


class Redeals:
    """Each is a relabelling of the unseen `cards`, which come in the order in which they lie.

    Every choice is made among sorted things, or the true deal would steer the new one.
    """

    def __init__(self, belief: Belief, cards: Iterable[Card]) -> None:
        self.lying: dict[int, list[Card]] = {number: [] for number in belief.pools}
        for card in cards:
            if card in belief.places:
                self.lying[belief.places[card]].append(card)
        linked = {n for n, pool in belief.pools.items() if pool.sources}
        linked.update(*(pool.sources for pool in belief.pools.values()))
        self._tangled = {number: belief.pools[number] for number in sorted(linked)}
        self._plain = [
            (lying, sorted(lying, key=identity))
            for number, lying in self.lying.items()
            if number not in linked and len(lying) > 1
        ]
        self._copies: dict[tuple[str, str], list[Card]] = {}
        for card in sorted((card for n in linked for card in self.lying[n]), key=identity):
            self._copies.setdefault((back_of(card), face_of(card)), []).append(card)

    def __bool__(self) -> bool:
        return bool(self._plain or self._copies)

    def deal(self, random: Stream) -> dict[Card, Card] | None:
        """None if no way was found for the cards that were shown to have come where they did."""
        relabel: dict[Card, Card] = {}
        for lying, pool in self._plain:
            shuffle(dealt := pool.copy(), random)
            relabel.update(zip(lying, dealt, strict=True))
        if not self._copies:
            return relabel
        for _ in range(TRIES_AT_A_TANGLE):
            pools = {number: pool.copy() for number, pool in self._tangled.items()}
            shown = [(number, face) for number, pool in pools.items() for face in pool.shown]
            if all(_trace_back(face, number, pools, set(), random) for number, face in shown):
                return relabel | self._pass_on(pools, random)
        return None

    def _pass_on(self, pools: dict[int, Pool], random: Stream) -> dict[Card, Card]:
        """Each pool, the oldest first, is mixed and gives to its own places and to later pools."""
        relabel, copies = {}, {kind: iter(cards) for kind, cards in self._copies.items()}
        for number, pool in pools.items():
            pool.faces += [pools[source].faces.pop() for source in pool.sources]
            shuffle(pool.faces, random)
            for card in self.lying[number]:
                relabel[card] = next(copies[back_of(card), pool.faces.pop()])
        return relabel


def _trace_back(
    face: str, number: int, pools: dict[int, Pool], tried: set[int], random: Stream
) -> bool:
    """Find a way by which a face came into a pool, and use that way up."""
    pool = pools[number]
    if face in pool.faces:
        pool.faces.remove(face)
        return True
    tried.add(number)
    shuffle(sources := pool.sources[:], random)
    for source in sources:
        if source not in tried and _trace_back(face, source, pools, tried, random):
            pool.sources.remove(source)
            return True
    return False


def before_a_mix(
    later: Relabel, cards: Sequence[Card], masks: Sequence[int], seat_mask: int, random: Stream
) -> Relabel:
    """A relabelling for the time before these cards were mixed, given one for after it.

    Those that the seat knew then stay as they were. Any of the rest may have lain anywhere.
    """
    earlier = dict(later)
    known = {card for card, seats in zip(cards, masks, strict=True) if seats & seat_mask}
    for deck in by_back(cards):
        landed, unplaced = {later.get(card, card) for card in deck}, []
        for card in deck:
            if card in known and card in landed:
                landed.remove(card)
                earlier[card] = card
            else:
                unplaced.append(card)
        shuffle(left := sorted(landed, key=identity), random)
        for card in sorted(unplaced, key=known.__contains__, reverse=True):
            alike = (other for other in left if card in known and other.same_as(card))
            left.remove(placed := next(alike, left[0]))
            earlier[card] = placed
    return earlier


def before_an_event(later: Relabel, event: MemoryEvent, seat_mask: int, random: Stream) -> Relabel:
    if isinstance(event, Mixed) and event.blind & seat_mask:
        return before_a_mix(later, event.cards, event.before, seat_mask, random)
    if isinstance(event, Relabelled):
        return {**later} | {a: later.get(b, b) for a, b in event.relabel.items()}
    return later


class Stages:
    """Carries a redeal back through a step's shuffles, for running the step again."""

    def __init__(
        self, shuffles: Iterable[Shuffled], unseen: Iterable[Card], seat_mask: int
    ) -> None:
        self._seat_mask, unseen = seat_mask, set(unseen)
        # Where the seat knows none of the cards, before or now, one redeal serves for both times.
        self._shuffles = [
            None if unseen >= {*cards} and not any(m & seat_mask for m in masks) else (cards, masks)
            for cards, masks in shuffles
        ][::-1]
        self.are_uncertain = any(
            not seats & seat_mask for each in filter(None, self._shuffles) for seats in each[1]
        )

    def of(self, relabel: Relabel, random: Stream) -> list[Relabel]:
        """One for the start of the step, and one for after each of its shuffles."""
        stages = [relabel]
        for mixed in self._shuffles:
            relabel = before_a_mix(relabel, *mixed, self._seat_mask, random) if mixed else relabel
            stages.insert(0, relabel)
        return stages
