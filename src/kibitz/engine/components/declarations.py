"""What a game or a player declares in its class body: options, stats, zones and first values."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, cast

from kibitz.engine.base.errors import BadInput, RulesError, unknown

if TYPE_CHECKING:
    from kibitz.engine.components.zones import SeenBy, Zone

Setting = bool | int | float | str
V = TypeVar("V", bool, int, float, str)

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


@dataclass(frozen=True)
class ZonePlan:
    seen_by: "SeenBy"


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


def zone(seen_by: "SeenBy" = "everyone") -> "Zone[Any]":
    """A place for cards, seen by "everyone", its "owner", "nobody", or only at the "top"."""
    return cast("Zone[Any]", ZonePlan(seen_by))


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
            raise RulesError(
                f"{cls.__name__}.{name} hides the engine's own `{name}`. Give it another name."
                + (" For the number of players, write `player_count`." * (name == "players")),
                attribute=name,
            )
        if value is zone or value is option or value is stat:
            raise RulesError(f"Add brackets: `{name} = {value.__name__}(...)`.", attribute=name)
        if name != "setup" and name.lower().replace("_", "") == "setup" and is_code:
            raise RulesError(f"`{name}` would never be run. Name it `setup`.", attribute=name)
        if is_code or name.startswith("_"):
            continue
        earlier = declared.get(name)
        if isinstance(earlier, Option) and not isinstance(value, Option):
            value = Option(earlier.read(name, value), earlier.about, earlier.between, earlier.among)
        declared[name] = value
        delattr(cls, name)
    return declared
