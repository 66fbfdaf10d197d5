"""What the log says of an answer, and to whom."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kibitz.engine.components.cards import Card
from kibitz.engine.components.knowledge import EVERYONE, Knowledge
from kibitz.engine.components.values import key
from kibitz.engine.decisions.away import LONGEST_UNLOGGED, Away, time_later
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.state import log

if TYPE_CHECKING:
    from kibitz.engine.rules.match import Match


def answer_lines(match: Match, question: Question, picks: Picks, said: object) -> list[log.Line]:
    turn, now = match.turns, match.clock.now
    if type(said) is Away and picks[1:]:
        is_long = said.seconds > LONGEST_UNLOGGED  # An open table gives one every minute.
        return [log.Line("say", turn, time_later(said.seconds), (), now)] if is_long else []
    shown = log.cover(said, _in_plain_sight(match, question, picks))
    if question.private:
        shown = log.Secret(shown, 1 << question.player.seat, "in secret")
    return [log.Line("answer", turn, "{player} chooses {answer}", (question.player, shown), now)]


def _in_plain_sight(match: Match, question: Question, picks: Picks) -> Knowledge:
    """Who can see which cards were chosen. To remember a card in a hand is not enough."""
    chosen: list[Card] = []
    key(question.shape.parts(picks), chosen.append)
    known, asked = match.known or {}, 1 << question.player.seat
    return {
        card: EVERYONE
        if zone.seen_by == "top" and zone[-1] is card
        else zone._viewers | (known[card] & asked)
        for card in chosen
        for zone in match.zones
        if card in zone
    }
