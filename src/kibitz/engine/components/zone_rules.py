"""What a zone does for itself: it reshuffles, refills, keeps to a size, and resets cards."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, get_args

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.card_states import ATTACHED, HOST, CardStates, detach, reset

SeenBy = Literal["everyone", "owner", "team", "nobody", "top"]
AZone = Any  # A zone calls these functions, so they cannot import it.
_SEEN_BY = get_args(SeenBy)
HANDS = ("owner", "team")  # Others cannot tell from which place in these a card leaves.


class ZoneRules(NamedTuple):
    """Other zones are named by their places among the game's zones."""

    reshuffle: int | None = None
    refill: int | None = None
    overflow: int | None = None
    size: int | None = None
    in_play: bool = False
    team: str | None = None

    @property
    def limit(self) -> int | None:
        """A market's size is what it refills to, and more may be put there."""
        return self.size if self.refill is None else None


PLAIN = ZoneRules()


class ZonePlan(NamedTuple):
    """As declared. Zones go by their attributes' names, and a `size` may be an option's."""

    seen_by: SeenBy
    reshuffle: str | None
    refill: str | None
    overflow: str | None
    size: int | str | None
    in_play: bool

    @property
    def is_plain(self) -> bool:
        return self.seen_by != "team" and self[1:] == PLAIN[:5]


def checked(seen_by: SeenBy) -> SeenBy:
    if seen_by not in _SEEN_BY:
        raise RulesError(
            f"A zone is seen by 'everyone', 'owner', 'team', 'nobody' or 'top', not {seen_by!r}."
        )
    return seen_by


def insist_on_a_size(size: object, refill: object, overflow: object) -> None:
    if size is None and (refill is not None or overflow is not None):
        raise RulesError("A zone that refills or overflows needs a size, as in `size=5`.")
    if refill is not None and overflow is not None:
        raise RulesError("A zone either refills or overflows. Leave one of the two out.")


def deal(zone: AZone, count: int, to: AZone, may_fall_short: bool) -> list[Any]:
    rules = to._rules
    if rules is not PLAIN and rules.limit is not None and rules.overflow is None:
        count = min(count, rules.limit - len(to))
    cards: list[Any] = zone._take(count, to)
    if len(cards) < count and reshuffle(zone):
        cards += zone._take(count - len(cards), to)
    if count > 0 and (len(cards) == count or not may_fall_short):
        zone._state.note_deal(zone, to, len(cards) < count)
    if cards:
        settle(zone, cards, to)
    return cards


def reshuffle(zone: AZone) -> bool:
    """Whether the zone, which is empty, has cards again."""
    if zone._rules.reshuffle is not None and (pile := zone._state.zones[zone._rules.reshuffle]):
        pile._pour(zone)
        zone.shuffle()
    return bool(zone)


def settle(zone: AZone, cards: Iterable[Any], to: AZone) -> None:
    """After these cards have gone from the one to the other."""
    if (states := zone._state.card_states) and to is not zone:
        for card in cards:
            if card in states:
                _follow(zone, states, card, to)
    if zone._rules.refill is not None:
        zone.refill()
    if to._rules.size is not None:
        keep_to_size(to)


def _follow(zone: AZone, states: CardStates, card: Any, to: AZone) -> None:
    own = states[card]
    attached = own.get(ATTACHED, ())
    for each in attached:
        if each in zone:
            zone._shift(each, to, False)
    if not to._rules.in_play:
        for each in (*attached, card):
            reset(states, each)
    elif HOST in own and own[HOST] not in to:
        detach(states, card)


def settle_after_a_trade(zone: AZone) -> None:
    if zone._state.is_tended:
        for card in () if zone._rules.in_play else zone:
            reset(zone._state.card_states, card)
        zone.refill()
        keep_to_size(zone)


def keep_to_size(zone: AZone) -> None:
    if (limit := zone._rules.limit) is None or len(zone) <= limit:
        return
    if zone._rules.overflow is None:
        raise RulesError(
            f"There is room for only {limit} in {zone}. Test `is_full` first, "
            "or give the zone an `overflow`."
        )
    excess = zone._state.excess_of(zone, len(zone) - limit)
    zone.move(excess, to=zone._state.zones[zone._rules.overflow])
