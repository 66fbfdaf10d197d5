"""A seat's view: all that a screen ever gets."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from kibitz.engine.components.cards import Card, Hidden, back_of, columns_of, face_of, printing_of
from kibitz.engine.components.knowledge import EVERYONE, mask_of
from kibitz.engine.components.values import UNCHANGING, field_names, key, to_json
from kibitz.engine.components.widget_json import plain
from kibitz.engine.components.zones import Zone
from kibitz.engine.decisions.clock import Offer
from kibitz.engine.decisions.questions import RACE, Question
from kibitz.engine.decisions.shapes import Free
from kibitz.engine.rules.match import Match
from kibitz.engine.state import log
from kibitz.engine.state.snapshots import public_attributes


def visible_cards(match: Match, zone: Zone[Any], seat_mask: int) -> list[Card | Hidden]:
    """A zone as `seat_mask` see it, bottom card first."""
    known = match.known or {}
    covered = len(zone) - 1 if zone.seen_by == "top" else 0
    cards = [
        card if position >= covered and known[card] & seat_mask else Hidden(back_of(card))
        for position, card in enumerate(zone)
    ]
    if zone.seen_by == "owner" and not zone._viewers & seat_mask:
        # Where a known card sits in another's hand would tell which of the rest have left it.
        cards.sort(
            key=lambda card: (1, card.back) if type(card) is Hidden else (0, printing_of(card))
        )
    return cards


def card_key_for(match: Match, seat_mask: int) -> Callable[[Card], Hashable]:
    known = match.known or {}
    return lambda card: face_of(card) if known.get(card, EVERYONE) & seat_mask else (back_of(card),)


def sight(match: Match, question: Question) -> object:
    """A quick stand-in for the view of the seat that is asked, fit only for comparing."""
    seat_mask, known = 1 << question.player.seat, match.known or {}
    card_key = card_key_for(match, seat_mask)
    return (
        question.prompt,
        key(dict(question.values), card_key),
        key(question.shape.options, card_key),
        question.shape.limits(),
        isinstance(question.shape, Free) and key(question.shape.for_widget(), card_key),
        [[card if known[card] & seat_mask else None for card in zone] for zone in match.zones],
        tuple([supply.left for supply in match.supplies]),
        tuple(
            value if type(value) in UNCHANGING else key(value, card_key)
            for holder in public_attributes(match)
            for value in holder.values()
        ),
        tuple(said_this_step(match)),
    )


def said_this_step(match: Match) -> list[tuple[str, Hashable]]:
    """What the rules have said since the step began, leaving out cards, which may be forgotten."""
    return [
        (line.template, tuple([_without_cards(value) for value in line.values]))
        for line in (match.log or [])[match.step_log_start :]
        if line.kind in ("say", "announce")
    ]


def _without_cards(value: Any) -> Hashable:
    if type(value) in UNCHANGING:
        return value  # type: ignore[no-any-return]
    if isinstance(value, Card | log.Secret):
        return None
    if isinstance(value, tuple):
        return tuple([_without_cards(part) for part in value])
    names = field_names(type(value))
    if names is None:
        return str(value)
    return tuple([_without_cards(getattr(value, name)) for name in names])


def _card_json_for(match: Match, seat_mask: int) -> Callable[[Card], Any]:
    known = match.known or {}
    return lambda card: (
        {"card": columns_of(card), "back": back_of(card)}
        if known.get(card, EVERYONE) & seat_mask
        else {"back": back_of(card)}
    )


def as_seen(
    match: Match, seat_mask: int, show: Callable[[Card | Hidden], Any]
) -> Callable[[Card | Zone[Any]], Any]:
    """A way to `show` a card, or a zone's cards, as `seat_mask` see them."""
    known = match.known or {}

    def seen(thing: Card | Zone[Any]) -> Any:
        if isinstance(thing, Zone):
            return [show(card) for card in visible_cards(match, thing, seat_mask)]
        return show(thing if known.get(thing, EVERYONE) & seat_mask else Hidden(back_of(thing)))

    return seen


def option_labels(match: Match, question: Question) -> list[str]:
    seat_mask = 1 << question.player.seat
    covered = (log.cover(option, match.known or {}) for option in question.shape.options)
    return [log.words(log.uncover(option, seat_mask)) for option in covered]


def prompt_text(match: Match, question: Question) -> str:
    line = log.write("say", match.turns, question.prompt, question.values, match.known or {})
    return line.text(1 << question.player.seat)


def _question_view(match: Match, question: Question) -> dict[str, Any]:
    card_json = _card_json_for(match, 1 << question.player.seat)
    labels, shape = option_labels(match, question), question.shape
    seen = as_seen(match, 1 << question.player.seat, lambda card: to_json(card, card_json))
    return {
        **plain(shape.for_widget() if isinstance(shape, Free) else {}, seen),
        "prompt": prompt_text(match, question),
        "shape": question.shape.kind,
        "opens": match.clock.opened[question.player.seat] if question.timing == RACE else None,
        "limits": list(question.shape.limits()),
        "options": [
            {"label": label, "value": to_json(option, card_json)}
            for label, option in zip(labels, question.shape.options, strict=True)
        ],
    }


def view(
    match: Match,
    seat: int | None,
    pending: Sequence[Question] = (),
    offer: Offer | None = None,
    with_log: bool = True,
) -> dict[str, Any]:
    """What a seat, or with None a spectator, may be shown, as JSON data."""
    seat_mask = mask_of(seat)
    card_json = _card_json_for(match, seat_mask)
    game, *players = (
        {
            name: to_json(value, card_json)
            for name, value in holder.items()
            if type(value) is not Zone
        }
        for holder in public_attributes(match)
    )
    mine = [question for question in pending if question.player.seat == seat]
    outcome, lines = match.outcome, (match.log or []) if with_log else []
    return {
        "seat": seat,
        "turn": match.turns,
        "game": game,
        "players": players,
        "zones": [
            {**to_json(zone), "cards": to_json(visible_cards(match, zone, seat_mask), card_json)}
            for zone in match.zones
        ],
        "supplies": [{"name": s.name, "size": s.size, "left": s.left} for s in match.supplies],
        "log": [{"kind": line.kind, "text": line.text(seat_mask)} for line in lines],
        "clock": {"now": match.clock.now, "deadline": match.clock.deadline},
        # Who can act in a race may depend on hidden cards, so all who were invited are listed.
        "waiting_for": list(offer.seats) if offer else [q.player.seat for q in pending],
        "timing": offer.timing if offer else pending[0].timing if pending else None,
        "question": _question_view(match, mine[0]) if mine else None,
        "outcome": outcome and {"ending": outcome.ending, "winners": list(outcome.winners)},
    }
