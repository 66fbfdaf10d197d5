"""Running one game's effects: at once, when an event sets them off, and while they last."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from kibitz.engine.base.errors import RulesError
from kibitz.engine.base.watchdog import pulse
from kibitz.engine.base.wording import is_alike
from kibitz.engine.components.cards import Card, columns_of
from kibitz.engine.components.notation import Miswritten
from kibitz.engine.components.prices import Price
from kibitz.engine.effects.abilities import Listener, Modifier, applies, listener_of, modifiers_of
from kibitz.engine.effects.deeds import Change, Draw
from kibitz.engine.effects.effects import Effect
from kibitz.engine.effects.flow import AtACost, InOrder, Repeated, in_order, step_of
from kibitz.engine.effects.syntax import When, is_lasting
from kibitz.engine.effects.uses import Step, Use
from kibitz.engine.effects.vocabulary import END, Owed, Vocabulary
from kibitz.engine.state.log import words

LONGEST_CHAIN = 1000
HOW_TO_RESOLVE = "Write it like this: self.resolve(player, card, card.effect)."
_MOST_KEPT = 20_000


@dataclass(slots=True)
class Script:
    """A cell, or all of a card's cells, ready to run.

    With `doubts`, its `step` does nothing unless one of those is possible. In the commonest case
    that only means being able to pay its `price`.
    """

    step: Step | None = None
    doubts: list[Step] = field(default_factory=list)
    price: Owed = field(default_factory=list)
    listeners: dict[str, list[Listener]] = field(default_factory=dict)
    modifiers: list[Modifier] = field(default_factory=list)


class _Cache(dict[Any, Any]):
    def __init__(self, make: Any) -> None:
        self._make = make

    def __missing__(self, key: Any) -> Any:
        if len(self) > _MOST_KEPT:
            self.clear()
        return self.setdefault(key, self._make(key))


class Interpreter:
    """It keeps nothing of any match."""

    def __init__(self, rules: Any) -> None:
        self._rules, self._cards = rules, list[Card]()
        self.scripts: dict[str, Script] = _Cache(self._script)
        self.abilities: dict[Card | None, Script] = _Cache(self._abilities)
        self.payments: dict[str, Owed] = _Cache(lambda price: self.vocabulary.owed(Price(price)))

    def meet(self, cards: Iterable[Card]) -> None:
        """Before it is used. The words for cards are then checked against these."""
        self._cards += cards

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self._rules, self._cards)

    # Reading

    def _script(self, text: str) -> Script:
        if not isinstance(text, str):
            raise RulesError(HOW_TO_RESOLVE)
        script, steps = Script(), []
        for sentence in (text if isinstance(text, Effect) else Effect(text)).sentences:
            if isinstance(sentence, When):
                listener = listener_of(sentence, self.vocabulary)
                script.listeners.setdefault(listener.event, []).append(listener)
            elif is_lasting(sentence):
                script.modifiers += modifiers_of(sentence, self.vocabulary)
            else:
                steps.append(step_of(sentence, self.vocabulary))
        if steps:
            script.step = in_order(steps)
            parts = [p for s in steps for p in (s.steps if isinstance(s, InOrder) else [s])]
            script.doubts = [] if any(map(_is_sure, parts)) else parts
            if len(script.doubts) == 1 and (price := _price_of(script.doubts[0])):
                script.doubts, script.price = [], price
        return script

    def _abilities(self, card: Card) -> Script:
        """Its `step` is that of its first column that has one."""
        if not isinstance(card, Card):
            raise RulesError(HOW_TO_RESOLVE)
        whole = Script()
        for cell in columns_of(card).values():
            if isinstance(cell, Effect):
                script = self._script(cell)
                if whole.step is None:
                    whole.step, whole.doubts, whole.price = script.step, script.doubts, script.price
                whole.modifiers += script.modifiers
                for event, listeners in script.listeners.items():
                    whole.listeners.setdefault(event, []).extend(listeners)
        return whole

    def check(self, cell: Effect | Price) -> None:
        """Raises what running it would."""
        if isinstance(cell, Price):
            self.vocabulary.owed(cell)
            return
        script = self._script(cell)
        if (script.listeners or script.modifiers) and not self.vocabulary.has_cards_in_play:
            raise Miswritten(
                "this works only while its card is in play, and no zone's cards are. "
                "In rules.py, declare one with `zone(in_play=True)`."
            )

    # Events

    def trigger(self, match: Any, player: Any, event: str, card: Card | None) -> None:
        """The cards that hear it are fixed now. Any that those set off wait their turn."""
        heard, abilities = [], self.abilities
        zones = match.play_areas.get(player.seat) or match.in_play(player.seat)
        for zone in zones:
            for source in zone:
                if source._waits and event in (listeners := abilities[source].listeners):
                    use = Use(match, zone.owner or player, source, card)
                    for each in listeners[event]:
                        if each.hears(use, player):
                            heard.append((use, each))
        if card is not None and card._waits and not any(card in zone for zone in zones):
            own = [each for each in abilities[card].listeners.get(event, ()) if each.about.anchor]
            use = Use(match, player, card, card)
            heard[:0] = [(use, each) for each in own if each.hears(use, player)]
        if heard:
            self._resolve_in_turn(match, heard)

    def score_the_end(self, match: Any) -> None:
        """Each player's cards in seat order, and then the shared ones for each player."""
        if match.chain and match.chain[0][1].event == END:
            return
        match.chain = None  # What was waiting is too late.
        heard = [
            (Use(match, player, source), listener)
            for zone in match.in_play()
            for source in zone
            for listener in self.abilities[source].listeners.get(END, ())
            for player in ([zone.owner] if zone.owner else match.players)
        ]
        self._resolve_in_turn(match, heard)

    def _resolve_in_turn(self, match: Any, heard: list[tuple[Use, Listener]]) -> None:
        if match.chain is not None:
            match.chain += heard
            return
        match.chain, most = heard, len(heard) + LONGEST_CHAIN
        try:
            for done, (use, listener) in enumerate(heard):
                if done == most:
                    raise RulesError(_endless([str(each.source) for each, _ in heard[done // 2 :]]))
                listener.step.run(Use(match, use.player, use.source, use.it))
        finally:
            match.chain = None

    # Lasting effects

    def change_to(self, match: Any, thing: Any, name: str, buyer: Any = None) -> int:
        """What the cards in play add to one of a card's numbers, or a player's."""
        change, home = 0, None
        is_a_card = isinstance(thing, Card)
        for zone in match.in_play():
            for source in zone:
                for modifier in self.abilities[source].modifiers if source._waits else ():
                    if modifier.name != name and not is_alike(modifier.name, name):
                        continue
                    if pulse.onlooker and not match.knowledge[source] & pulse.onlooker:
                        continue
                    if is_a_card and home is None:
                        home = match.zone_of(thing)
                    owner = buyer or (getattr(home, "owner", None) if is_a_card else thing)
                    use = Use(match, zone.owner or owner or match.players[0], source)
                    if is_a_card:
                        is_meant = applies(modifier, use, thing, home, buyer)
                    else:
                        is_meant = not modifier.of.names_cards and modifier.of.admits(thing, use)
                    change += modifier.amount * modifier.times(use) if is_meant else 0
        return change


def _is_sure(step: Step) -> bool:
    if isinstance(step, Repeated):
        return _is_sure(step.step)
    return isinstance(step, Draw) or (isinstance(step, Change) and not step.is_a_payment)


def _price_of(step: Step) -> Owed | None:
    if not isinstance(step, AtACost):
        return None
    price = []
    for cost in step.cost.steps if isinstance(step.cost, InOrder) else [step.cost]:
        if not isinstance(cost, Change):
            return None
        price.append((*cost.holding, -cost.count))
    return price


def _endless(names: list[str]) -> str:
    cards = sorted(set(names))
    deed = "sets itself off" if len(cards) == 1 else "set one another off"
    return (
        f"{words(cards)} {deed} for ever: one event led to over {LONGEST_CHAIN:,} triggers. "
        "Give one of those triggers a cost or a condition."
    )
