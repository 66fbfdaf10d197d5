"""What the log says of an answer, and to whom."""

from kibitz.engine.components.cards import Card, Secret
from kibitz.engine.components.knowledge import Knowledge
from kibitz.engine.components.values import key
from kibitz.engine.decisions.away import LONGEST_UNLOGGED, Away, time_later
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.state import log
from kibitz.engine.state.state import GameState


def answer_lines(
    state: GameState, question: Question, picks: Picks, said: object
) -> list[log.Line]:
    turn, now = state.turns, state.clock.now
    if type(said) is Away and picks[1:]:
        is_long = said.seconds > LONGEST_UNLOGGED  # An open table gives one every minute.
        return [log.Line("say", turn, time_later(said.seconds), (), now)] if is_long else []
    shown = log.cover(said, _in_plain_sight(state, question, picks))
    if question.private:
        shown = Secret(shown, 1 << question.player.seat, "in secret")
    return [log.Line("answer", turn, "{player} chooses {answer}", (question.player, shown), now)]


def _in_plain_sight(state: GameState, question: Question, picks: Picks) -> Knowledge:
    """Who can see which cards were chosen. To remember a card in a hand is not enough."""
    chosen: list[Card] = []
    key(question.shape.parts(picks), chosen.append)
    known, asked = state.knowledge, 1 << question.player.seat
    in_sight = Knowledge()
    for card in chosen:
        for zone in state.zones:
            if card in zone and not (zone.seen_by == "top" and zone[-1] is card):
                in_sight[card] = zone._viewers | (known[card] & asked)
    return in_sight
