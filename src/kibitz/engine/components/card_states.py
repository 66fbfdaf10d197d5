"""What changes on one copy of a card in one game: a turn sideways, counters, attached cards."""

from collections.abc import Mapping
from typing import Any, Literal, TypeVar, cast, get_args

from kibitz.engine.base.errors import RulesError
from kibitz.engine.base.watchdog import pulse

T = TypeVar("T")
Shown = Literal["badge", "sideways", "face down", "not at all"]

# For each card that has any, the values that differ from their defaults.
CardStates = dict[Any, dict[str, Any]]
HOST, ATTACHED = "_host", "_attached"


class CardState:
    """An attribute of a card whose value is kept by the match, since all matches share the card."""

    __slots__ = ("default", "icon", "key", "name", "shown")

    def __init__(self, default: Any, shown: Shown, icon: str, key: str = "") -> None:
        self.default, self.shown, self.icon, self.key = default, shown, icon, key

    def __set_name__(self, kind: type, name: str) -> None:
        self.name, self.key = name, self.key or name

    def __get__(self, card: Any, kind: type) -> Any:
        match: Any = pulse.match or pulse.at_rest
        if match is None or (own := match.card_states.get(card)) is None:
            return self if card is None else self.default
        if pulse.onlooker and not match.knowledge[card] & pulse.onlooker:
            return self.default
        return own.get(self.key, self.default)

    def assign(self, card: Any, value: Any) -> None:
        match: Any = pulse.match or pulse.at_rest
        key = self.key
        if match is None or pulse.onlooker or not card._number or key is ATTACHED:
            raise self._refusal(card)
        states = match.card_states
        if value == self.default:
            if card in states:
                put(states, card, key, value, value)
        elif type(value) in (list, dict, set):
            raise RulesError(f"A card's {key} cannot be a {type(value).__name__}. Use a tuple.")
        elif card in states:
            states[card][key] = value
        else:
            states[card], match.is_tended = {key: value}, True

    def _refusal(self, card: Any) -> RulesError:
        if self.key == ATTACHED:
            return RulesError("Attach a card from its zone: `player.hand.attach(card, to=host)`.")
        if pulse.onlooker:
            return RulesError(f"A persona only looks and chooses: it cannot set {self.name!r}.")
        return RulesError(
            f"This {card} is not in the game, so it has no {self.name}. "
            "Set that on a card that you have taken from a zone."
        )


def state(default: T, *, shown: Shown = "badge", icon: str = "") -> T:
    """A value that each copy of a card has for itself. It resets when the card leaves play."""
    if shown not in get_args(Shown):
        ways = ", ".join(map(repr, get_args(Shown)))
        raise RulesError(f"A card's state is shown as one of {ways}, not {shown!r}.")
    if not isinstance(default, int | float | str | tuple | None):
        raise RulesError(
            f"A card's state starts as a number, text, True or False, not {default!r}."
        )
    return cast(T, CardState(default, shown, icon))


def attachments() -> tuple[Any, ...]:
    """The cards that are attached to this one, oldest first."""
    return cast(tuple[Any, ...], CardState((), "not at all", "", ATTACHED))


def put(states: CardStates, card: Any, key: str, value: Any, default: Any) -> None:
    """A default is not kept, so that equal positions have equal states."""
    if value != default:
        states.setdefault(card, {})[key] = value
    elif key in (own := states.get(card, {})):
        del own[key]
        if not own:
            del states[card]


def attach(states: CardStates, card: Any, host: Any) -> None:
    put(states, card, HOST, host, None)
    put(states, host, ATTACHED, (*states.get(host, {}).get(ATTACHED, ()), card), ())


def detach(states: CardStates, card: Any) -> None:
    if (host := states.get(card, {}).get(HOST)) is not None:
        put(states, card, HOST, None, None)
        others = (each for each in states[host][ATTACHED] if each is not card)
        put(states, host, ATTACHED, tuple(others), ())


def reset(states: CardStates, card: Any) -> None:
    for attached in states.get(card, {}).get(ATTACHED, ()):
        detach(states, attached)
    detach(states, card)
    states.pop(card, None)


def own_values(own: Mapping[str, Any]) -> dict[str, Any]:
    """Without what is attached to what, which shows even when the cards do not."""
    return {key: own[key] for key in sorted(own) if key not in (HOST, ATTACHED)}
