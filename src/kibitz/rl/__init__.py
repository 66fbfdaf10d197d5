"""Any turn-based game as a PettingZoo environment."""

from importlib.util import find_spec
from os import PathLike, fspath
from typing import Any

from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.shell import install_command
from kibitz.engine.rules.setups import configure
from kibitz.folder.loading import load_game

__all__ = ["env"]


def env(
    game: str | PathLike[str],
    /,
    *,
    players: int | None = None,
    edition: str | None = None,
    render_mode: str | None = None,
    **options: object,
) -> Any:
    """An AEC environment with action masks. Other keywords set the game's options."""
    if find_spec("pettingzoo") is None:
        raise BadInput(f"This needs PettingZoo. Run: {install_command('pettingzoo')}")
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from kibitz.rl.environment import Environment

    folder = load_game(fspath(game))
    setup = configure(folder.rules, players, edition, options)
    return OrderEnforcingWrapper(Environment(folder.reference, setup, render_mode))
