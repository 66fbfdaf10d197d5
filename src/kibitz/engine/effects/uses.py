"""One use of an effect, and what it may ask of the match."""

from collections.abc import Mapping
from typing import Any, Protocol

from kibitz.engine.components.cards import Card


class Use:
    """`source` is the card whose effect it is. `it` is the event's card, or the last one chosen."""

    __slots__ = ("it", "match", "player", "source")

    def __init__(
        self, match: Any, player: Any, source: Card | None, it: Card | None = None
    ) -> None:
        self.match, self.player, self.source, self.it = match, player, source, it

    def ask(self, prompt: str, options: Any) -> Any:
        if self.source is None:
            return self.match.game.ask(self.player, prompt[:1].upper() + prompt[1:], options)
        return self.match.game.ask(self.player, "{source}: " + prompt, options, source=self.source)

    def say(self, template: str, values: Mapping[str, Any]) -> None:
        self.match.say(template, {"player": self.player, "source": self.source, **values}, "say")


class Step(Protocol):
    def run(self, use: Use) -> None: ...

    def is_possible(self, use: Use) -> bool:
        """Whether all of it can be done, as a cost must be."""
