"""The methods by which a game offers actions and runs its cards' effects."""

from collections.abc import Sequence
from typing import Any, ClassVar

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.cards import Card
from kibitz.engine.components.players import Player
from kibitz.engine.effects.interpreter import HOW_TO_RESOLVE, Interpreter
from kibitz.engine.effects.uses import Use
from kibitz.engine.effects.vocabulary import can_pay
from kibitz.engine.rules.actions import take_action
from kibitz.engine.rules.referee import Referee

READ_ONLY = ("can_resolve", "value_of")


class Scripting:
    """The engine never calls these, so a game is free to use their names for its own ends."""

    __slots__ = ()

    _interpreter: ClassVar[Interpreter]
    _match: Referee

    def act(
        self, player: Player, prompt: str, actions: Sequence[Any] | Any, /, **values: object
    ) -> Any:
        """Offer actions, ask for the targets of the one that is chosen, take its cost, and do it.

        Returns what its method does. A plain option among the actions is returned as it is.
        """
        return take_action(self, player, prompt, actions, values)

    def resolve(self, player: Player, card: Card | None, effect: str | None = None) -> None:
        """Do what an effect of the card says. By default it is the first that does anything."""
        interpreter = self._interpreter
        script = interpreter.abilities[card] if effect is None else interpreter.scripts[effect]
        if not isinstance(player, Player):
            raise RulesError(HOW_TO_RESOLVE)
        if script.step is not None:
            script.step.run(Use(self._match, player, card))

    def can_resolve(self, player: Player, card: Card | None, effect: str | None = None) -> bool:
        """Whether any of it can be done: its cost met, its condition true, or a target found."""
        interpreter = self._interpreter
        script = interpreter.abilities[card] if effect is None else interpreter.scripts[effect]
        if script.doubts:
            use = Use(self._match, player, card)
            for step in script.doubts:  # noqa: SIM110
                if step.is_possible(use):
                    return True
            return False
        if script.price:
            return can_pay(self._match, player, script.price)
        return script.step is not None

    def trigger(self, player: Player, event: str, card: Card | None = None) -> None:
        """Tell the cards in play that a player has done something, perhaps to a card."""
        if not (isinstance(player, Player) and type(event) is str):
            raise RulesError('Write it like this: self.trigger(player, "build", card).')
        self._interpreter.trigger(self._match, player, event, card)

    def value_of(self, thing: Card | Player, name: str, by: Player | None = None) -> int:
        """A card's number, or a player's, as lasting effects change it. They take none below 0.

        For a card that is not yet in play, `by` is the player who would have it.
        """
        own = getattr(thing, name)
        if not isinstance(own, int):
            raise RulesError(
                f"Lasting effects change whole numbers, and {thing}'s {name} is {own!r}."
            )
        return max(own + self._interpreter.change_to(self._match, thing, name, by), min(own, 0))


def give_way_to_mixins(rules: type) -> None:
    """In `class Mine(Game, Mixin)`, Python would prefer these names to the mixin's own."""
    later = rules.__mro__[rules.__mro__.index(Scripting) + 1 :]
    for name, ours in vars(Scripting).items():
        theirs = [vars(kind)[name] for kind in later if name in vars(kind)]
        if theirs and name[0] != "_" and getattr(rules, name) is ours:
            setattr(rules, name, theirs[0])
