"""A setup: rules with their player count, edition and options settled."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from kibitz.engine.base.errors import BadInput, RulesError, unknown, whole
from kibitz.engine.base.wording import count
from kibitz.engine.components.declarations import Option, Setting, Stat
from kibitz.engine.components.players import Player
from kibitz.engine.components.resources import Resources
from kibitz.engine.components.walker import UNCHANGING
from kibitz.engine.components.zone_rules import SeenBy, ZonePlan
from kibitz.engine.rules.equipment import Equipment, equipment_for
from kibitz.engine.rules.game import Game

Rules = type[Game[Any]]

MOST_PLAYERS = 50
MOST_TURNS = 1_000_000


class Sheets(Protocol):
    """Where a game's cards came from. Its rules keep this as `_sheets`."""

    def spelling(self, setting: str) -> str: ...
    def value_of(self, setting: str) -> Setting: ...
    def edited(self, cells: Mapping[str, object]) -> tuple[Rules, dict[str, Setting]]:
        """The rules as they are with only those cells changed, and the cells' values."""


@dataclass(frozen=True)
class Layout:
    """A class's declarations, sorted by how a new game gets them."""

    plain: list[tuple[str, Any]]
    zones: list[tuple[str, str, SeenBy]]
    to_copy: dict[str, Any]


@dataclass(frozen=True)
class Configuration:
    """A setup without its rules, as it is stored and sent. `options` has any changed cells too."""

    players: int
    edition: str
    options: dict[str, Setting]
    max_turns: int

    def __hash__(self) -> int:
        return hash((self.players, self.edition, frozenset(self.options.items()), self.max_turns))

    @property
    def cells(self) -> dict[str, Setting]:
        return {name: value for name, value in self.options.items() if is_cell(name)}

    def under(self, rules: Rules) -> "Setup":
        return configure(rules, self.players, self.edition, self.options, self.max_turns)


@dataclass(slots=True)
class Setup:
    """The last fields are read in every game, so they are worked out once."""

    rules: Rules
    players: int
    edition: str
    options: dict[str, Setting]
    max_turns: int

    competitive: bool = field(init=False)
    has_teams: bool = field(init=False)
    stats: tuple[str, ...] = field(init=False)
    player_class: type[Player] = field(init=False)
    fixed_types: frozenset[object] = field(init=False)
    game_layout: Layout = field(init=False)
    player_layout: Layout = field(init=False)
    equipment: Equipment | None = field(init=False, compare=False)

    def __post_init__(self) -> None:
        rules = self.rules
        self.competitive = self.players > 1 and not rules.cooperative
        self.has_teams = rules.team is not Game.team
        self.stats = tuple(stats_of(rules))
        self.player_class = rules._player_class
        self.fixed_types = UNCHANGING | {self.player_class}
        self.game_layout = _lay_out(
            {name: self.options.get(name, value) for name, value in rules._declared.items()}
        )
        self.player_layout = _lay_out(self.player_class._declared)
        declared = rules._declared, self.player_class._declared
        self.equipment = equipment_for(*declared, self.players, self.options)

    @property
    def config(self) -> Configuration:
        return Configuration(self.players, self.edition, self.options, self.max_turns)

    @property
    def endless(self) -> bool:
        declared = self.rules.endless
        return declared if isinstance(declared, bool) else self.edition in declared

    @property
    def only_scored(self) -> bool:
        """With no rival to beat and no end to reach, there is no win rate to speak of."""
        return self.endless and not self.competitive

    @property
    def has_roles(self) -> bool:
        return self.competitive and (self.has_teams or self.rules.role is not Game.role)


def _lay_out(declared: Mapping[str, Any]) -> Layout:
    layout = Layout([], [], {})
    for name, value in declared.items():
        if isinstance(value, ZonePlan):
            layout.zones.append((name, name.replace("_", " "), value.seen_by))
        elif isinstance(value, Stat | Resources):  # The equipment has the resources.
            layout.plain.append((name, 0))
        elif isinstance(value, Setting | None):
            layout.plain.append((name, value))
        else:
            layout.to_copy[name] = value
    return layout


def options_of(rules: Rules) -> dict[str, Option]:
    return {name: value for name, value in rules._declared.items() if isinstance(value, Option)}


def is_cell(setting: str) -> bool:
    return "." in setting


def _sheets_of(rules: Rules) -> Sheets | None:
    return vars(rules).get("_sheets")


def spelling(rules: Rules, setting: str) -> str:
    """The name of an option or a cell as it is stored. Anything else is refused."""
    if is_cell(setting) and (sheets := _sheets_of(rules)):
        return sheets.spelling(setting)
    if setting not in options_of(rules):
        raise unknown("option", setting, options_of(rules))
    return setting


def still_known(rules: Rules, settings: Mapping[str, Setting]) -> dict[str, Setting]:
    """Without those that an edit has taken out of the rules or the sheets."""
    known = {}
    for name, value in settings.items():
        with suppress(BadInput):
            known[spelling(rules, name)] = value
    return known


def usual_value(setup: Setup, setting: str) -> Setting:
    """What it is in this edition, where nobody changes it."""
    usual, sheets = configure(setup.rules, edition=setup.edition).options, _sheets_of(setup.rules)
    return sheets.value_of(setting) if sheets and setting not in usual else usual[setting]


def changed_settings(setup: Setup) -> dict[str, Setting]:
    """Those that differ from the edition's."""
    usual = configure(setup.rules, edition=setup.edition).options
    return {name: value for name, value in setup.options.items() if value != usual.get(name)}


def stats_of(rules: Rules) -> dict[str, Stat]:
    return {name: value for name, value in rules._declared.items() if isinstance(value, Stat)}


def editions_of(rules: Rules) -> list[str]:
    """The default edition first."""
    return list(dict.fromkeys([rules.default_edition, *rules.editions]))


def usual_edition(rules: Rules) -> str:
    """The one that people are offered first."""
    editions = editions_of(rules)
    return rules.table_edition or ("revised" if "revised" in editions else editions[0])


def player_range(rules: Rules) -> tuple[int, int]:
    count = rules.player_count
    return (count, count) if isinstance(count, int) else count


def validate(rules: Rules) -> None:
    """Refuse a class body that no game could start from."""
    match rules.player_count:
        case int(low) | (int(low), int()) if 1 <= low <= player_range(rules)[1] <= MOST_PLAYERS:
            pass
        case _:
            raise RulesError(
                f"player_count is one number or two, such as `2, 6`, from 1 to {MOST_PLAYERS}.",
                attribute="player_count",
            )
    if rules.turn is Game.turn:
        raise RulesError(
            f"{rules.__name__} needs a method `turn(self, player)`.", attribute=rules.__name__
        )
    for name, value in rules._player_class._declared.items():
        if isinstance(value, Option | Stat):
            raise RulesError(
                f"Declare the option or stat {name!r} on the game, not on a player.", attribute=name
            )
    if not isinstance(rules.endless, bool) and not set(rules.endless) <= set(editions_of(rules)):
        raise RulesError(
            f"endless is True, or a list of editions from {editions_of(rules)}.",
            attribute="endless",
        )
    if usual_edition(rules) not in editions_of(rules):
        raise RulesError(
            f"table_edition is one of {editions_of(rules)}.", attribute="table_edition"
        )


def validate_editions(rules: Rules) -> None:
    for edition in editions_of(rules):
        try:
            configure(rules, edition=edition)
        except BadInput as error:
            raise RulesError(
                f"The edition {edition!r} cannot be set up. {error}", attribute="editions"
            ) from None


def configure(
    rules: Rules,
    players: int | None = None,
    edition: str | None = None,
    options: Mapping[str, object] | None = None,
    max_turns: int | None = None,
) -> Setup:
    """Settle how a game is played: defaults, then the edition's values, then `options`."""
    low, high = player_range(rules)
    players = (rules.default_players or low) if players is None else whole("players", players)
    if not low <= players <= high:
        span = f"{low} to {high} players" if low < high else count(low, "player")
        raise BadInput(f"This game is for {span}, not {players}.")
    if edition is None:
        edition = rules.default_edition
    if edition not in editions_of(rules):
        raise unknown("edition", edition, editions_of(rules))
    max_turns = whole("max_turns", rules.max_turns if max_turns is None else max_turns)
    if not 1 <= max_turns <= MOST_TURNS:
        raise BadInput(f"The turn cap must be from 1 to {MOST_TURNS:,}, not {max_turns}.")
    declared = options_of(rules)
    values = {name: option.default for name, option in declared.items()}
    cells: dict[str, object] = {}
    for name, given in [*rules.editions.get(edition, {}).items(), *(options or {}).items()]:
        if name in declared:
            values[name] = declared[name].read(name, given)
        else:
            cells[spelling(rules, name)] = given
    if sheets := _sheets_of(rules):
        rules, changed = sheets.edited(cells)
        values |= changed
    return Setup(rules, players, edition, values, max_turns)
