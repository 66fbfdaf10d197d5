"""A match through the eyes of one seat. Each part of a scene reads cards only by way of this."""

from functools import cached_property
from typing import Any

from kibitz.art.placing import hidden_names, label_of, states_without
from kibitz.engine.components.cards import Card, Hidden, back_of
from kibitz.engine.components.knowledge import EVERYONE
from kibitz.engine.observation.proxies import Redactor
from kibitz.engine.rules.match import Match
from kibitz.engine.state import log
from kibitz.kit import Look
from kibitz.table.scenes.pictures import Pictures

Data = dict[str, Any]
LINES_TO_LOOK_BACK = 80


class SceneContext:
    """`targets` gathers the id on screen of each thing that an option might name."""

    def __init__(self, match: Match, seat_mask: int, gallery: Pictures, look: Look) -> None:
        self.match, self.seat_mask, self.gallery, self.look = match, seat_mask, gallery, look
        self.known = match.known or {}
        self.targets: dict[Any, str] = {}
        self._hidden = hidden_names(match, look)
        self.game_state, *self.player_states = states_without(match, self._hidden)

    @cached_property
    def seen(self) -> Redactor:
        """For the look's own functions."""
        return Redactor(self.match, self.seat_mask)

    def card(self, card: Card) -> Card | Hidden:
        return card if self.known.get(card, EVERYONE) & self.seat_mask else Hidden(back_of(card))

    def words(self, value: Any) -> str:
        return log.words(log.uncover(log.cover(value, self.known), self.seat_mask))

    def hides(self, name: str) -> bool:
        return name.startswith("_") or name.replace(" ", "_") in self._hidden

    def label(self, name: str) -> str:
        return label_of(name, self.look)
