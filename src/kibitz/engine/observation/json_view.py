"""An observation as JSON data, for scenario tests and for comparing two that should be alike."""

from collections.abc import Sequence
from typing import Any

from kibitz.engine.base.data import Json
from kibitz.engine.components.cards import Card, Hidden, back_of, columns_of
from kibitz.engine.components.values import to_json
from kibitz.engine.components.widget_json import plain
from kibitz.engine.decisions.clock import Offer
from kibitz.engine.decisions.questions import RACE, Question
from kibitz.engine.observation.observation import Observation, SeenQuestion, observation_of
from kibitz.engine.observation.proxies import SeenZone
from kibitz.engine.rules.match import Match


def _card_json(card: Card | Hidden) -> Json:
    if isinstance(card, Hidden):
        return {"back": back_of(card)}
    return {"card": columns_of(card), "back": back_of(card)}


def _json(value: Any) -> Any:
    return to_json(value, _card_json)


def _lying(seen: Observation, card: Card | Hidden) -> Json:
    own = {name: _json(value) for name, value in seen.state_of(card).items()}
    if host := seen.host_of(card):
        own["attached to"] = _json(host)
    return _card_json(card) | ({"state": own} if own else {})


def _question_view(question: SeenQuestion, opens: int | None) -> Json:
    options = zip(question.labels, question.shape.options, strict=True)
    return {
        **plain(question.data, _card_json),
        "prompt": question.prompt,
        "shape": question.shape.kind,
        "opens": opens if question.timing == RACE else None,
        "limits": list(question.shape.limits()),
        "options": [{"label": label, "value": _json(option)} for label, option in options],
    }


def view(
    match: Match,
    seat: int | None,
    pending: Sequence[Question] = (),
    offer: Offer | None = None,
    with_log: bool = True,
) -> Json:
    """What a seat, or with None a spectator, knows."""
    seen, clock, outcome = observation_of(match, seat), match.clock, match.outcome
    game, *players = (
        {name: _json(value) for name, value in holder.items() if type(value) is not SeenZone}
        for holder in seen.attributes()
    )
    mine = [
        _question_view(seen.question(question), clock.opened.get(question.player.seat))
        for question in pending
        if question.player.seat == seat
    ]
    return {
        "seat": seat,
        "turn": seen.turns,
        "game": game,
        "players": players,
        "zones": [
            {**_json(zone), "cards": [_lying(seen, card) for card in zone]} for zone in seen.zones
        ],
        "supplies": [{"name": s.name, "size": s.size, "left": s.left} for s in seen.supplies],
        "log": [{"kind": each.kind, "text": each.text()} for each in seen.lines() if with_log],
        "clock": {"now": clock.now, "deadline": clock.deadline},
        # Who can act in a race may depend on hidden cards, so all who were invited are listed.
        "waiting_for": list(offer.seats) if offer else [q.player.seat for q in pending],
        "timing": offer.timing if offer else pending[0].timing if pending else None,
        "question": mine[0] if mine else None,
        "outcome": outcome and {"ending": outcome.ending, "winners": list(outcome.winners)},
    }
