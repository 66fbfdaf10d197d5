"""What makes something a component, so that snapshots, views, checks and checkpoints handle it."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, ClassVar

from kibitz.engine.components.values import Copier, Home, OfCard, Viewer, key, record_json, redact
from kibitz.engine.components.widget_json import plain


class Component:
    """By default each job is done to all of its attributes. A subclass overrides what differs.

    The methods are private, since a designer's own columns and attributes live beside them.
    """

    __slots__ = ()

    _is_component: ClassVar[bool] = True

    def _attributes(self) -> dict[str, Any]:
        state: Any = object.__getstate__(self)
        own, slotted = state if isinstance(state, tuple) else (state, {})
        return {**(own or {}), **slotted}

    def _parts(self, _: None) -> Iterable[Any]:
        """The values inside it."""
        return self._attributes().values()

    def _copied(self, copier: Copier) -> Any:
        """For a snapshot, and for the game that is restored from one."""
        if id(self) in copier.copies:
            return copier.copies[id(self)]
        return copier.furnish(self, object.__new__(type(self)), self._attributes())

    def _keyed(self, card_key: OfCard) -> Hashable:
        """Equal for two from which the same things can happen."""
        return type(self).__name__, key(self._attributes(), card_key)

    def _seen(self, viewer: Viewer) -> Any:
        """What a seat gets in its place. Personas, looks, screens and widgets get nothing else."""
        twin = object.__new__(type(self))
        for name, part in self._attributes().items():
            object.__setattr__(twin, name, redact(part, viewer))
        return twin

    def _as_json(self, card_json: OfCard) -> Any:
        return record_json(type(self), self._attributes(), card_json)

    def _for_widget(self, card_data: OfCard) -> Any:
        return plain(self._attributes(), card_data)

    def _logged(self, seats_knowing: Callable[[Any], int]) -> Any:
        """What a log line keeps of it, which everyone reads unless it says otherwise."""
        return type(self).__name__.lower()

    def _reference(self) -> tuple[Any, ...] | None:
        """For one that a state has only one of: what `_referred_to` needs to find it in another."""
        return None

    @classmethod
    def _referred_to(cls, home: Home, *reference: Any) -> Any:
        raise NotImplementedError


class Fixture(Component):
    """A component that values only refer to, as they do to a zone. Its state saves it."""

    __slots__ = ()

    def _parts(self, _: None) -> Iterable[Any]:
        return ()

    def _logged(self, seats_knowing: Callable[[Any], int]) -> Any:
        return self
