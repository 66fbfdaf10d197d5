"""What a game or a player declares in its class body: options, stats, zones and first values."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from kibitz.engine.base.errors import BadInput, RulesError, unknown
from kibitz.engine.components.values import key
from kibitz.engine.components.walker import UNCHANGING, Unsupported

Setting = bool | int | float | str
V = TypeVar("V", bool, int, float, str)

OWN_COPY = "_own"  # In front of a name such as `_picks`, it names the copy that each game has.
_DECLARERS = ("zone", "option", "stat", "resources")
_YES_NO = {"true": True, "yes": True, "on": True, "1": True}
_YES_NO |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class Option:
    default: Setting
    about: str
    between: tuple[float, float] | None
    among: tuple[Setting, ...] | None

    def read(self, name: str, given: object) -> Setting:
        """`given`, which may be text from a command line, as a valid value of this option."""
        value = self._convert(given)
        if value is None:
            raise BadInput(f"{name} must be {self.allowed()}, not {given!r}.")
        if self.among is not None and value not in self.among:
            raise unknown(f"{name} value", str(value), map(str, self.among))
        if (
            self.between is not None
            and not self.between[0] <= cast(float, value) <= self.between[1]
        ):
            raise BadInput(f"{name} must be {self.allowed()}, not {value}.")
        return value

    def allowed(self) -> str:
        if self.among is not None:
            return "one of " + ", ".join(map(str, self.among))
        kinds = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
        span = f" from {self.between[0]} to {self.between[1]}" if self.between else ""
        return kinds[type(self.default)] + span

    def _convert(self, given: object) -> Setting | None:
        text = str(given).strip()
        if isinstance(self.default, bool):
            return _YES_NO.get(text.lower())
        try:
            value: Setting = type(self.default)(text)
        except ValueError:
            return None
        return None if isinstance(value, float) and value - value != 0 else value


@dataclass(frozen=True)
class Stat:
    about: str


def option(
    default: V,
    about: str = "",
    *,
    between: tuple[float, float] | None = None,
    among: Sequence[V] | None = None,
) -> V:
    """A number, switch or word that `--set` and editions can change."""
    if type(default) not in (bool, int, float, str):
        raise RulesError(f"An option is a number, True, False or text, not {default!r}.")
    declared = Option(default, about, between, None if among is None else tuple(among))
    try:
        declared.read("Its default", default)
    except BadInput as error:
        raise RulesError(f"This option refuses its own default. {error}") from None
    return cast(V, declared)


def stat(about: str = "") -> Any:
    """A number that the lab reports for every game. It starts at 0, and no player sees it."""
    return Stat(about)


class _OwnCopy:
    """Gives each game its own copy of a private list, until the game assigns to that name.

    The copy goes by another name, which a record's digest leaves out.
    """

    def __init__(self, name: str, value: Any) -> None:
        self.name, self.value = OWN_COPY + name, value

    def __get__(self, holder: object, kind: type) -> Any:
        return self.value if holder is None else getattr(holder, self.name)


def _can_change(value: Any) -> bool:
    """What cannot be saved is taken for a constant, apart from a set that waits to be filled."""
    try:
        key(value)
    except Unsupported:
        return isinstance(value, set) and not value
    return type(value) not in UNCHANGING and not isinstance(value, tuple)


def collect(cls: type, base: type, inherited: dict[str, Any]) -> dict[str, Any]:
    """Lift the declarations and first values out of a class body.

    Each game then gets its own copy, so that a list written there is never shared between games.
    """
    declared = dict(inherited)
    settings = getattr(base, "_SETTINGS", ())
    for name, value in list(vars(cls).items()):
        if name.startswith("__") or name in settings or name.isupper():
            continue
        is_code = callable(value) or hasattr(value, "__get__")
        if name in vars(base) and name not in getattr(base, "_HOOKS", ()):
            hint = " For the number of players, write `player_count`." if name == "players" else ""
            raise RulesError(
                f"{cls.__name__}.{name} hides the engine's own `{name}`. "
                f"Give it another name.{hint}",
                attribute=name,
            )
        if getattr(value, "__qualname__", None) in _DECLARERS:
            raise RulesError(f"Add brackets: `{name} = {value.__name__}(...)`.", attribute=name)
        if name != "setup" and name.lower().replace("_", "") == "setup" and is_code:
            raise RulesError(f"`{name}` would never be run. Name it `setup`.", attribute=name)
        if is_code or name.startswith("_"):
            if not is_code and _can_change(value):
                declared[OWN_COPY + name] = value
                setattr(cls, name, _OwnCopy(name, value))
            continue
        earlier = declared.get(name)
        if isinstance(earlier, Option) and not isinstance(value, Option):
            value = Option(earlier.read(name, value), earlier.about, earlier.between, earlier.among)
        declared[name] = value
        delattr(cls, name)
    return declared
