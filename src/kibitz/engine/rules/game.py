"""The class that a designer writes a game in."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import floor
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NoReturn, TypeVar, get_args, overload

from kibitz.engine.base.errors import BadInput, Over, RulesError
from kibitz.engine.components.declarations import Setting, collect
from kibitz.engine.components.players import Player
from kibitz.engine.components.supplies import Supply
from kibitz.engine.components.zone_rules import SeenBy, ZoneRules, insist_on_a_size
from kibitz.engine.components.zones import Zone
from kibitz.engine.decisions.clock import Move
from kibitz.engine.decisions.shapes import Shape, listed
from kibitz.engine.effects.interpreter import Interpreter
from kibitz.engine.rules.races import run_race, run_window
from kibitz.engine.rules.scripting import Scripting, give_way_to_mixins
from kibitz.engine.state.outcomes import declared_outcome

if TYPE_CHECKING:
    import typing_extensions

    P = typing_extensions.TypeVar("P", bound=Player, default=Player)
else:
    P = TypeVar("P", bound=Player)
T = TypeVar("T")

_SCORE = attrgetter("score")


class Game(Scripting, Generic[P]):
    """A game's rules. Write `setup` and `turn`; `Game[Chef]` seats your own kind of player.

    A game is a chain of short steps. All that must outlive a step lives on the game or its players.
    """

    __slots__ = ("__dict__", "_match", "players")

    title: ClassVar[str] = ""
    player_count: ClassVar[int | tuple[int, int]] = 2
    default_players: ClassVar[int | None] = None
    editions: ClassVar[Mapping[str, Mapping[str, Setting]]] = {}
    default_edition: ClassVar[str] = "default"
    table_edition: ClassVar[str | None] = None
    max_turns: ClassVar[int] = 1000
    cooperative: ClassVar[bool] = False
    endless: ClassVar[bool | Sequence[str]] = False

    _SETTINGS = (
        "title",
        "player_count",
        "default_players",
        "editions",
        "default_edition",
        "table_edition",
        "max_turns",
        "cooperative",
        "endless",
    )
    _HOOKS = ("setup", "turn", "objective", "team", "role")
    _declared: ClassVar[dict[str, Any]] = {}
    _player_class: ClassVar[type[Player]] = Player
    _turn_takes_player: ClassVar[bool] = True

    players: tuple[P, ...]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "__init__" in vars(cls):
            raise RulesError(f"{cls.__name__} has an __init__. Rename it `setup(self)`.")
        cls._declared = collect(cls, Game, cls._declared)
        cls._interpreter = Interpreter(cls)
        give_way_to_mixins(cls)
        for base in vars(cls).get("__orig_bases__", ()):
            for argument in get_args(base):
                if isinstance(argument, type) and issubclass(argument, Player):
                    cls._player_class = argument
        cls._turn_takes_player = len(inspect.signature(cls.turn).parameters) > 1

    def setup(self) -> None:
        """The first step: shuffle, deal, lay out the board."""

    def turn(self, *args: Any, **kwargs: Any) -> None:
        """Write `turn(self, player)` for turns in seat order, or `turn(self)` if all act in one."""
        raise NotImplementedError

    def objective(self, player: P) -> float:
        """How well a player stands, for bots to pursue besides winning. No player is shown it."""
        return player.score

    def team(self, player: P) -> str | None:
        """The name of a player's team. No player is shown it, so it may depend on a hidden role."""
        return None

    def role(self, player: P) -> str | None:
        """The role or character that a player has, for the lab to compare. By default, the team."""
        return self.team(player)

    # Asking

    @overload
    def ask(
        self, player: P, prompt: str, options: Shape[T], /, *, private: bool = ..., **values: object
    ) -> T: ...
    @overload
    def ask(
        self,
        player: P,
        prompt: str,
        options: Iterable[T],
        /,
        *,
        private: bool = ...,
        **values: object,
    ) -> T: ...
    def ask(
        self, player: P, prompt: str, options: Any, /, *, private: bool = False, **values: object
    ) -> Any:
        """Have a player choose one option, or `some`, an `ordering` or a `number`.

        Only that player sees the prompt and the options. Everyone learns the answer, apart from
        cards that they cannot see, unless it is `private`. The prompt is a template, as in `say`.
        """
        match = self._match
        random = match.quick_answers
        if (
            random
            and isinstance(options, list)
            and options
            and match.decisions < match.decision_cap
        ):
            try:
                player.seat  # noqa: B018 - The quickest test for a player.
            except AttributeError:
                return match.ask(player, prompt, options, private, values)
            match.decisions += 1
            return options[floor(random() * len(options))]
        return match.ask(player, prompt, options, private, values)

    @overload
    def ask_all(
        self,
        prompt: str,
        options: Mapping[P, Shape[T]],
        /,
        *,
        private: bool = ...,
        **values: object,
    ) -> dict[P, T]: ...
    @overload
    def ask_all(
        self,
        prompt: str,
        options: Mapping[P, Iterable[T]],
        /,
        *,
        private: bool = ...,
        **values: object,
    ) -> dict[P, T]: ...
    def ask_all(
        self, prompt: str, options: Mapping[P, Any], /, *, private: bool = False, **values: object
    ) -> dict[Any, Any]:
        """Ask several players at once. Nobody learns another's answer until all have answered."""
        match = self._match
        random = match.quick_answers
        if random and type(options) is dict and match.decisions < match.decision_cap:
            for player, offered in options.items():
                if not (isinstance(offered, list) and offered and isinstance(player, Player)):
                    break
            else:
                match.decisions += len(options)
                answers = {}
                for player, offered in options.items():
                    answers[player] = offered[floor(random() * len(offered))]
                return answers
        return match.ask_all(prompt, options, private, values)

    def race(
        self,
        prompt: str,
        options: Mapping[P, Iterable[T] | Shape[T]],
        /,
        *,
        until: int | None = None,
        opens: Mapping[P, int] | None = None,
        scan: int | Mapping[P, int] | None = None,
        rare: Sequence[object] = (),
        **values: object,
    ) -> Move[P, T] | None:
        """Wait for the first of these players to act, each at their own pace.

        Returns None if the clock reaches `until` first. Race again after each move: a player who
        is reaching for an option that is still on offer goes on reaching. A player may have no
        options. `opens` holds some players back until a later time. `scan` is how many things a
        player must look over, if that is not the number of their options. `rare` options, such as
        one that ends the round, are taken at random only one time in ten.
        """
        return run_race(self._match, prompt, options, values, until, opens or {}, scan, rare)

    def pause(self, milliseconds: int) -> None:
        """Let time pass, as for a deal. It breaks off whatever players were reaching for."""
        if type(milliseconds) is not int or milliseconds < 0:
            raise RulesError(f"A pause is a whole number of milliseconds, not {milliseconds!r}.")
        for observer in self._match.observers:
            observer.before_pause(milliseconds)
        clock = self._match.clock
        clock.now += milliseconds
        clock.opened, clock.intents = {}, {}

    def window(
        self, prompt: str, options: Mapping[P, Iterable[T] | Shape[T]], /, **values: object
    ) -> Move[P, T] | None:
        """Pause for "at any time" actions. Returns the first, or None if nobody takes one."""
        return run_window(self._match, prompt, options, values)

    # Telling

    def say(self, template: str, /, **values: object) -> None:
        """Add a line to the log. A card that a reader cannot know prints as "a card"."""
        if self._match.log is not None:
            self._match.say(template, values, "say")

    def announce(self, template: str, /, **values: object) -> None:
        """Like `say`, for a fact about hidden cards that the rules make public on purpose."""
        if self._match.log is not None:
            self._match.say(template, values, "announce")

    def milestone(self, name: str) -> None:
        """Note that an unlock or a goal is reached. Only the first time counts, and is logged."""
        self._match.note_milestone(name)

    # Chance

    def roll(self, sides: int = 6) -> int:
        """Roll a die, in everyone's sight."""
        if type(sides) is not int or sides < 1:
            raise RulesError(f"A die has a whole number of sides, at least 1, not {sides!r}.")
        random = self._match.quick_chance
        return floor(random() * sides) + 1 if random else self._match.roll(sides)

    def pick(self, options: Iterable[T]) -> T:
        """One of the options at random, in everyone's sight. For a card, use `random_card`."""
        return self._match.pick(listed(options))

    # Components

    def new_zone(
        self,
        name: str,
        seen_by: SeenBy = "everyone",
        owner: P | str | None = None,
        *,
        reshuffle: Zone[Any] | None = None,
        refill: Zone[Any] | None = None,
        size: int | None = None,
        overflow: Zone[Any] | None = None,
        in_play: bool = False,
    ) -> Zone[Any]:
        """A zone beyond those in the class body, such as one of a row of piles.

        The `owner` of a zone that a "team" sees is one of its players, or the team's name.
        """
        match, team = self._match, owner if isinstance(owner, str) else None
        if (seen_by == "team" and owner is None) or (seen_by != "team" and team):
            raise RulesError(
                'A team\'s zone is made like this: self.new_zone("store", "team", "north").'
            )
        match.zones.append(
            made := Zone[Any](match, name, seen_by, None if isinstance(owner, str) else owner)
        )
        others = (reshuffle, refill, overflow)
        if others != (None, None, None) or size is not None or in_play or seen_by == "team":
            if not all(isinstance(each, Zone | None) for each in others):
                raise RulesError("Give `new_zone` the other zone itself, as in `refill=self.deck`.")
            insist_on_a_size(size, refill, overflow)
            one, two, three = (None if each is None else each._index for each in others)
            made._rules = ZoneRules(one, two, three, size, in_play, team)
            match.is_tended, match.play_areas = True, {}
            match.show_to_its_team(made)
            if team and not made._viewers:
                teams = ", ".join(sorted({repr(self.team(each)) for each in self.players}))
                raise RulesError(
                    f"Nobody is in the team {team!r}. The game's `team` gives {teams}."
                )
        return made

    def new_supply(self, name: str, size: int) -> Supply:
        """A limited stock of pieces. Name it in the plural: "small boats"."""
        self._match.supplies.append(made := Supply(self._match, name, size))
        return made

    # The flow of the game

    @property
    def edition(self) -> str:
        return self._match.setup.edition

    @property
    def turns(self) -> int:
        """How many turns have begun, this one included."""
        self._match.reads_time = True
        return self._match.turns

    @property
    def now(self) -> int:
        """The game's clock, in milliseconds. It runs only in races and pauses."""
        self._match.reads_time = True
        return self._match.clock.now

    def then(self, step: Callable[..., None], /, *arguments: object) -> None:
        """Name the step that follows this one. Otherwise it is the next player's turn."""
        if getattr(step, "__self__", None) is not self:
            raise RulesError("Name a method of the game, without calling it: self.then(self.deal).")
        self._match.upcoming = (step.__name__, arguments)

    def end(self, ending: str, winners: P | Iterable[P] | None = None) -> NoReturn:
        """End the game at once. Unless `winners` are given, the highest scores win.

        First the cards in play do what they do "at the end".
        """
        if self._match.is_tended and self._match.in_play():
            self._interpreter.score_the_end(self._match)
        winners = self.leaders() if winners is None else winners
        self._match.outcome = declared_outcome(ending, winners)
        raise Over

    def require(self, condition: object, otherwise: str) -> None:
        """In `setup`, refuse options that do not work together, and say what to change."""
        if not condition:
            raise BadInput(otherwise)

    def after(self, player: P, places: int = 1) -> P:
        """The player `places` seats further on, or back if that is negative."""
        return self.players[(player.seat + places) % len(self.players)]

    def others(self, player: P) -> Sequence[P]:
        """Everyone else, in turn order after `player`."""
        return self.players[player.seat + 1 :] + self.players[: player.seat]

    def leaders(self) -> list[P]:
        """All who have the highest score."""
        best = max(map(_SCORE, self.players))
        return [player for player in self.players if player.score == best]
