"""Resources: the coins, wood and mana that a player or the game holds."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, NoReturn

from kibitz.engine.base.chance import Stream
from kibitz.engine.base.errors import RulesError
from kibitz.engine.base.wording import no_such, spelt_as
from kibitz.engine.components.cards import Secret
from kibitz.engine.components.prices import Price
from kibitz.engine.components.protocol import Component, Fixture
from kibitz.engine.components.values import Copier, OfCard, Viewer

Amounts = str | Mapping[str, int]
Limits = int | str | Mapping[str, int | str] | None  # A text names one of the game's options.
Terms = Iterable[tuple[str, int]]

_set, _new = dict.__setitem__, dict.__new__


class Kinds(dict[str, tuple[tuple[str, int], ...]]):
    """What all copies of one holding share. It is a dict of each price that has been met.

    `most` has the caps, and `supplies` the place of each limited kind among the game's supplies.
    """

    def __init__(
        self, names: Iterable[str], most: Mapping[str, int], supplies: Mapping[str, int]
    ) -> None:
        self.names, self.most, self.supplies = tuple(names), most, supplies
        self.are_unlimited = not (most or supplies)

    def __missing__(self, price: str) -> tuple[tuple[str, int], ...]:
        terms = self.terms(Price(price).amounts)
        return self.setdefault(price, terms) if len(self) < 4096 else terms

    def terms(self, amounts: Mapping[str, int]) -> tuple[tuple[str, int], ...]:
        terms: dict[str, int] = {}
        for word, count in amounts.items():
            if not isinstance(count, int) or count < 0:
                raise RulesError(f"An amount of {word} is a whole number from 0, not {count!r}.")
            name = word if word in self.names else self.name_of(word)
            terms[name] = terms.get(name, 0) + count
        return tuple(terms.items())

    def name_of(self, word: object) -> str:
        if not (name := spelt_as(str(word), self.names)):
            raise RulesError(f"Here {no_such('resource', str(word), self.names)}")
        return name


class Declaration(NamedTuple):
    """Its limits, until a setup's options settle them."""

    most: Mapping[str, int | str]
    bank: Mapping[str, int | str]
    is_screened: bool


class Resources(dict[str, int], Component):
    """So many of each kind. A price is text, a `Price`, a dict, or keywords such as `ore=2`.

    Behind a `_screen`, which is its owner's seat, `_counted` has what the others saw come and go.
    """

    __slots__ = ("_counted", "_declared", "_kinds", "_screen", "_state")

    _kinds: Kinds
    _declared: Declaration | None
    _screen: int | None
    _counted: dict[str, int]
    _state: Any

    def can_pay(self, price: Amounts = "", /, **amounts: int) -> bool:
        is_text = not amounts and isinstance(price, str)
        for name, count in self._kinds[price] if is_text else self._terms(price, amounts):  # type: ignore[index]
            if self[name] < count:
                return False
        return True

    def pay(self, price: Amounts = "", /, **amounts: int) -> None:
        """To the bank. It is a mistake in the rules to pay what one does not have."""
        for name, count in self._owed(price, amounts):
            self._add(name, -count)

    def gain(self, price: Amounts = "", /, **amounts: int) -> None:
        """From the bank: as much of it as the bank has, and the cap allows."""
        for name, count in self._terms(price, amounts):
            self._add(name, count)

    def lose(self, price: Amounts = "", /, **amounts: int) -> None:
        """Like `pay`, for as much of it as there is."""
        for name, count in self._terms(price, amounts):
            self._add(name, -count)

    def convert(self, price: Amounts, into: Amounts, times: int = 1) -> None:
        for _ in range(times):
            self.pay(price)
            self.gain(into)

    def give(self, price: Amounts = "", /, *, to: "Resources", **amounts: int) -> None:
        """From hand to hand. Whatever passes the other's cap goes to the bank."""
        if not isinstance(to, Resources):
            raise RulesError("Give to other resources, as in `to=rival.purse`.")
        for name, count in self._owed(price, amounts):
            _set(self, name, self[name] - count)
            own = to._kinds.name_of(name)
            kept = max(min(count, to._kinds.most.get(own, to[own] + count) - to[own]), 0)
            _set(to, own, to[own] + kept)
            if name in self._kinds.supplies:
                self._state.supplies[self._kinds.supplies[name]].left += count - kept

    def clear(self) -> None:
        """Everything goes back to the bank."""
        for name, count in self.items():
            if count:
                self._add(name, -count)

    @property
    def total(self) -> int:
        return sum(self.values())

    def __setitem__(self, name: str, count: int) -> None:
        [(name, count)] = self._kinds.terms({name: count})
        self._add(name, count - self[name])

    def __missing__(self, word: str) -> int:
        return self[self._kinds.name_of(word)]

    def __bool__(self) -> bool:
        return any(self.values())

    def __str__(self) -> str:
        return ", ".join(f"{count} {name}" for name, count in self.items() if count) or "nothing"

    def __repr__(self) -> str:
        return f"<{self}>"

    def _terms(self, price: Amounts, amounts: Mapping[str, int]) -> Terms:
        if isinstance(price, str):
            if not amounts:
                return self._kinds[price]
            if price == "":
                for name, count in amounts.items():
                    if type(count) is not int or count < 0 or name not in self:
                        break
                else:
                    return amounts.items()
            price = Price(price).amounts if price else {}
        if not isinstance(price, Mapping):
            raise RulesError(f'Say which resource, as in "{price} {self._kinds.names[0]}".')
        return self._kinds.terms({**price, **amounts})

    def _owed(self, price: Amounts, amounts: Mapping[str, int]) -> Terms:
        for name, count in (terms := self._terms(price, amounts)):
            if self[name] < count:
                raise RulesError(
                    f"{count} {name} cannot be paid out of {self[name]}. "
                    "Test with `can_pay` first, or use `lose` to take what there is."
                )
        return terms

    def _add(self, name: str, count: int, openly: bool = False) -> int:
        """Returns the change that everyone saw. Behind a screen that is the one that was due."""
        kinds, held, due = self._kinds, self[name], count
        if count < -held:
            count = -held
        if not kinds.are_unlimited:
            if name in kinds.most:
                count = min(count, max(kinds.most[name] - held, 0))
            if name in kinds.supplies:  # The bank is in everyone's sight.
                supply, openly = self._state.supplies[kinds.supplies[name]], True
                due = count = supply.take(count) if count > 0 else count
                supply.left -= min(count, 0)
        _set(self, name, held + count)
        if self._screen is None:
            return count
        if openly:
            counted = max(self._counted[name] + due, 0)
            self._counted[name] = min(counted, kinds.most.get(name, counted))
        return due

    def _known_to(self, seat_mask: int) -> Mapping[str, int]:
        """What a careful player takes it to hold."""
        return self if self._screen is None or seat_mask >> self._screen & 1 else self._counted

    def _guess(self, own: object, random: Stream, doubt: float) -> None:
        """For search: a rival's unseen dealings are taken to be about like one's own."""
        for name, counted in self._counted.items():
            unseen = own[name] - own._counted[name] if isinstance(own, Resources) else 0
            guess = max(counted + round(unseen + (random() - 0.5) * (abs(unseen) + doubt)), 0)
            _set(self, name, min(guess, self._kinds.most.get(name, guess)))

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise RulesError("Change resources with gain, pay, lose, convert, give or clear.")

    if not TYPE_CHECKING:
        pop = popitem = update = setdefault = __delitem__ = __ior__ = _refuse

    def _twin(self, kinds: Kinds, state: Any) -> "Resources":
        dict.update(twin := _new(Resources), self)
        twin._kinds, twin._declared, twin._state = kinds, None, state
        twin._screen = self._screen
        if self._screen is not None:
            twin._counted = self._counted.copy()
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        """Without its match, which `restore` gives it again."""
        kinds, counted = self._kinds, dict(self._known_to(0))
        return _holding, (dict(self), kinds.most, kinds.supplies, self._screen, counted)

    def _parts(self, _: None) -> Iterable[Any]:
        return ()

    def _copied(self, copier: Copier) -> Any:
        if id(self) not in copier.copies:
            copier.copies[id(self)] = self._twin(self._kinds, copier.home)
        return copier.copies[id(self)]

    def _keyed(self, card_key: OfCard) -> Hashable:
        """With a `card_key` it is some seat's key, which must not tell what a screen hides."""
        return Resources, *(self._known_to(0) if card_key else self).values()

    def _seen(self, viewer: Viewer) -> Any:
        if self._known_to(viewer.seat_mask) is not self:
            return Screened()
        return _holding(self, self._kinds.most, {}, None, self, self._kinds)

    def _as_json(self, card_json: OfCard) -> Any:
        return {"resources": dict(self)}

    def _for_widget(self, card_data: OfCard) -> Any:
        return dict(self)

    def _logged(self, seats_knowing: Callable[[Any], int]) -> Any:
        said = str(self)
        return said if self._screen is None else Secret(said, 1 << self._screen, str(Screened()))


def _holding(
    amounts: Mapping[str, int],
    most: Mapping[str, int],
    supplies: Mapping[str, int],
    screen: int | None,
    counted: dict[str, int],
    like: Kinds | None = None,
) -> Resources:
    dict.update(made := _new(Resources), amounts)
    made._kinds = (
        like if like is not None and like.supplies == supplies else Kinds(amounts, most, supplies)
    )
    made._declared, made._state, made._screen, made._counted = None, None, screen, counted
    return made


class Screened(Fixture):
    """Stands in for resources that the reader cannot see."""

    __slots__ = ()

    def _secret(self, *_: Any, **__: Any) -> NoReturn:
        raise RulesError("This seat cannot see behind that screen.")

    can_pay = __getitem__ = items = values = _secret
    total = property(_secret)

    def __repr__(self) -> str:
        return "something behind a screen"

    def _as_json(self, card_json: OfCard) -> Any:
        return {"resources": None}

    def _for_widget(self, card_data: OfCard) -> Any:
        return None


def resources(
    *kinds: str,
    most: Limits = None,
    bank: Limits = None,
    seen_by: Literal["everyone", "owner"] = "everyone",
    **first: int,
) -> Resources:
    """Kinds of resource, each starting at 0, or at the number that is given with it.

    `most` caps what one holder has, and `bank` is how many the box has. Each is one number, or a
    dict of them by kind. What is seen by its "owner" lies behind a screen.
    """
    amounts = dict.fromkeys(kinds, 0) | first
    for name, count in amounts.items():
        if not (isinstance(name, str) and name.isidentifier() and not any(map(str.isdigit, name))):
            raise RulesError(f'Name a resource with one word, such as "wood", not {name!r}.')
        if type(count) is not int or count < 0:
            raise RulesError(f"The first amount of {name} is a whole number, not {count!r}.")
    if not amounts:
        raise RulesError('Name the resources, as in `resources("coin", "ore")`.')
    if seen_by not in ("everyone", "owner"):
        raise RulesError(f"Resources are seen by 'everyone' or their 'owner', not {seen_by!r}.")
    caps, stocks = (_by_kind(limits, Kinds(amounts, {}, {})) for limits in (most, bank))
    numbers = {name: cap for name, cap in caps.items() if isinstance(cap, int)}
    made = _holding(amounts, numbers, {}, None, amounts)
    made._declared = Declaration(caps, stocks, seen_by == "owner")
    return made


def _by_kind(limits: Limits, kinds: Kinds) -> dict[str, int | str]:
    if not isinstance(limits, Mapping):
        return {} if limits is None else dict.fromkeys(kinds.names, limits)
    return {kinds.name_of(word): limit for word, limit in limits.items()}
