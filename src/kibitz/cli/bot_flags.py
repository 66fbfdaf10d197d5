"""The flags of every command that has bots play, declared once."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, NamedTuple

from typer import Option

from kibitz.cli import common

Bots = Annotated[
    str | None,
    Option(
        metavar="A,B",
        help=(
            "One bot for all seats, or one for each: random, learned, expert, search or a persona."
        ),
    ),
]
MaxTurns = Annotated[int | None, Option(metavar="N", help="Stop a game as stalled after N turns.")]
Cluster = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Play on several computers, through this Dask scheduler."),
]


class BotFlags(NamedTuple):
    players: common.Players = None
    edition: common.Edition = None
    settings: common.Settings = None
    bots: Bots = None
    max_turns: MaxTurns = None
    seed: common.Seed = 0
    jobs: common.Jobs = None
    cluster: Cluster = None

    def trial_arguments(self) -> dict[str, Any]:
        """For `plan_trial` and `plan_sweep`."""
        return {
            "players": self.players,
            "edition": self.edition,
            "options": common.parse_settings(self.settings),
            "max_turns": self.max_turns,
            "bots": common.parse_bots(self.bots),
            "seed": self.seed,
        }


def with_bot_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Typer makes a flag of each parameter, so show it BotFlags' fields in place of `flags`."""

    @wraps(command)
    def gathering(**given: Any) -> None:
        flags = BotFlags(*map(given.pop, BotFlags._fields))
        command(flags=flags, **given)

    shared = inspect.signature(BotFlags).parameters.values()
    parameters = [
        each.replace(kind=each.KEYWORD_ONLY)
        for own in inspect.signature(command).parameters.values()
        for each in (shared if own.name == "flags" else [own])
    ]
    gathering.__dict__["__signature__"] = inspect.Signature(parameters)
    return gathering
