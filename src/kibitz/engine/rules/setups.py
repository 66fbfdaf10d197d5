"""A setup: rules with their player count, edition and options settled."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kibitz.engine.base.errors import BadInput, RulesError, unknown, whole
from kibitz.engine.base.wording import count
from kibitz.engine.components.declarations import Option, Setting, Stat
from kibitz.engine.components.players import Player
from kibitz.engine.components.walker import UNCHANGING
from kibitz.engine.components.zones import SeenBy, ZonePlan
from kibitz.engine.rules.game import Game

Rules = type[Game[Any]]

MOST_PLAYERS = 50
MOST_TURNS = 1_000_000


@dataclass(frozen=True)
class Layout:
    """A class's declarations, sorted by how a new game gets them."""

    plain: list[tuple[str, Any]]
    zones: list[tuple[str, str, SeenBy]]
    to_copy: dict[str, Any]


@dataclass(frozen=True)
class Configuration:
    """A setup without its rules, as it is stored and sent."""

    players: int
    edition: str
    options: dict[str, Setting]
    max_turns: int

    def __hash__(self) -> int:
        return hash((self.players, self.edition, frozenset(self.options.items()), self.max_turns))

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

    def __post_init__(self) -> None:
        rules = self.rules
        self.competitive = self.players > 1 and not rules.cooperative
        self.has_teams = rules.team is not Game.team
        self.stats = tuple(stats_of(rules))
        self.player_class = rules._player_class
        self.fixed_types = UNCHANGING | {self.player_class}
        self.game_layout = _lay_out(rules._declared | self.options)
        self.player_layout = _lay_out(self.player_class._declared)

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
        elif isinstance(value, Stat):
            layout.plain.append((name, 0))
        elif isinstance(value, Setting | None):
            layout.plain.append((name, value))
        else:
            layout.to_copy[name] = value
    return layout


def options_of(rules: Rules) -> dict[str, Option]:
    return {name: value for name, value in rules._declared.items() if isinstance(value, Option)}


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
    for name, given in {**rules.editions.get(edition, {}), **(options or {})}.items():
        if name not in declared:
            raise unknown("option", name, declared)
        values[name] = declared[name].read(name, given)
    return Setup(rules, players, edition, values, max_turns)
