"""A trial: a game, how it is set up, who plays and from which seed. Small enough to send."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from kibitz.bots.base.bot import Bot
from kibitz.bots.base.director import BotDirector
from kibitz.bots.base.specs import LEARNERS, RANDOM, BotSpec, parse_bot
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.registry import fill_seats, make_bot
from kibitz.engine.base.chance import check_seed, derive_seed
from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.processes import THIS_PROCESS, Workers
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.decisions.personas import Persona
from kibitz.engine.replay.records import Record
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import Configuration, Setup, configure
from kibitz.folder.loading import GameFolder, load_game
from kibitz.folder.saved_games import record_of
from kibitz.lab.simulation.forced_answer import Declaration, Declaring
from kibitz.lab.stats.tallies import Example


@dataclass(frozen=True)
class Trial:
    """With `rotate`, each seed is played once with the bots in each rotation of the seats.

    With a `control`, each seed is played twice: by `bots`, then by that bot in every seat.
    `deal` names a card that the first of `bots` is dealt. `policies` are for the learned bots.
    `guests` are personas from outside the game's folder.
    `declares` is an answer that is given whatever the bots would choose.
    """

    game: str
    fingerprint: str
    config: Configuration
    bots: tuple[BotSpec, ...]
    rotate: bool
    seed: int
    policies: Mapping[str, Policy] = field(default_factory=dict)
    control: BotSpec | None = None
    deal: str | None = None
    guests: Mapping[str, Persona] = field(default_factory=dict)
    declares: Declaration | None = None

    def load(self) -> tuple[GameFolder, Setup]:
        folder = load_game(self.game)
        if folder.fingerprint != self.fingerprint:
            raise BadInput(f"The rules of {folder.id} changed during the run. Run it again.")
        return folder.under(setup := self.config.under(folder.rules)), setup

    @property
    def players(self) -> int:
        return self.config.players

    @cached_property
    def setup(self) -> Setup:
        return self.load()[1]

    def __getstate__(self) -> dict[str, object]:
        return {
            name: value
            for name, value in vars(self).items()
            if name not in ("setup", "cast", "group")
        }

    @cached_property
    def group(self) -> int:
        """How many games in a row share a seed."""
        if self.control:
            return 2
        bots = self.bots
        repeats = (n for n in range(1, len(bots) + 1) if bots[n:] + bots[:n] == bots)
        return next(repeats) if self.rotate else 1

    @property
    def is_plain(self) -> bool:
        """Whether every seat plays at random, and games differ only in their seeds."""
        return [*self.cast] == [RANDOM] and not (self.control or self.deal or self.declares)

    def seed_of(self, index: int) -> int:
        return derive_seed(self.seed, index // self.group)

    def bots_of(self, index: int) -> tuple[BotSpec, ...]:
        shift = index % self.group
        if self.control and shift:
            return (self.control,) * self.players
        return self.bots[-shift:] + self.bots[:-shift] if shift else self.bots

    @cached_property
    def cast(self) -> dict[BotSpec, Bot]:
        personas = {**self.load()[0].personas, **self.guests}
        names = [*self.bots, *filter(None, [self.control])]
        return {name: make_bot(name, personas, self.policies) for name in dict.fromkeys(names)}

    def seat(self, index: int) -> BotDirector:
        seats = self.setup, [self.cast[name] for name in self.bots_of(index)], self.seed_of(index)
        return Declaring(*seats, self.declares) if self.declares else BotDirector(*seats)

    def with_bots(self, *bots: BotSpec, rotate: bool = False) -> "Trial":
        return replace(self, bots=fill_seats(bots, self.players), rotate=rotate)

    def configured(self, **changes: Any) -> "Trial":
        return replace(self, config=replace(self.config, **changes))

    @property
    def names(self) -> list[str]:
        return [bot.name for bot in self.bots]

    @property
    def bare(self) -> "Trial":
        """Only the game and its setup, which is quick to send."""
        return Trial(self.game, self.fingerprint, self.config, (RANDOM,) * self.players, False, 0)

    def at_stage(self, stage: str) -> "Trial":
        """The same trial on seeds of its own."""
        return replace(self, seed=derive_seed(self.seed, stage))


class Crashed(Exception):
    def __init__(self, trial: Trial, example: Example) -> None:
        self.trial, self.example = trial, example


def plan_trial(
    folder: GameFolder,
    *,
    players: int | None = None,
    edition: str | None = None,
    options: Mapping[str, object] | None = None,
    max_turns: int | None = None,
    bots: list[str] | None = None,
    rotate: bool = False,
    seed: int = 0,
    guests: Mapping[str, Persona] | None = None,
) -> Trial:
    """Check what a user asked for, before any worker starts."""
    folder.require_rules()
    check_seed(seed)
    setup = configure(folder.rules, players, edition, options, max_turns)
    specs = [parse_bot(name, {**folder.personas, **(guests or {})}) for name in bots or ()]
    seats = fill_seats(specs or [RANDOM], setup.players)
    return Trial(
        folder.reference, folder.fingerprint, setup.config, seats, rotate, seed, guests=guests or {}
    )


def with_policies(
    trial: Trial, workers: Workers = THIS_PROCESS, progress: Callable[[str], None] = lambda _: None
) -> Trial:
    """The trial with a policy for each of its bots that needs one."""
    wanted = [b for b in trial.bots if b.kind in LEARNERS and b.plain not in trial.policies]
    if not wanted:
        return trial
    from kibitz.bots.learning.training.cache import Shelf

    shelf, policies = Shelf(trial.bare), dict(trial.policies)
    for bot in dict.fromkeys(wanted):
        schooling = shelf.schooling_of(bot)
        policies[bot.plain] = shelf.policy(
            schooling, workers, on_round=lambda state: progress(f"training: {state.games:,} games")
        )
    return replace(trial, policies=policies)


def seat_bots(folder: GameFolder, setup: Setup, bots: Sequence[BotSpec], seed: int) -> Match:
    return BotDirector(setup, [make_bot(bot, folder.personas) for bot in bots], seed).match


def record_game(trial: Trial, index: int) -> Record:
    """Play one game of a trial again, this time keeping its answers."""
    match = trial.seat(index).match.keep(answers=True)
    with watchdog():
        match.play()
    return record_of(
        trial.load()[0], match, tuple(map(str, trial.bots_of(index))), trial.seed_of(index)
    )
