"""The PettingZoo side of a game."""

import secrets
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from kibitz.engine.base.chance import SEED_LIMIT, derive_seed
from kibitz.engine.base.errors import BadInput
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state.log import story
from kibitz.folder.loading import load_game
from kibitz.rl import observations
from kibitz.rl.actions import Actions
from kibitz.rl.picking import Picking


class Environment(AECEnv):  # type: ignore[misc]
    """`options` names the actions that are legal now.

    `features` names the first numbers of an observation, and `option_features` those of each row of
    its `shared_actions`. There is a row for each action in the range `shared_actions`.
    """

    def __init__(self, game: str, setup: Setup, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise BadInput(f'render_mode is None or "ansi", not {render_mode!r}.')
        self.metadata = {
            "name": Path(game).name,
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(setup.players)]
        self.options: dict[int, str] = {}
        self._source, self._setup = (game, setup.config), setup
        self._actions = Actions(setup)
        self.features = self._actions.features.names
        self.option_features = self._actions.option_features.names
        self.shared_actions = self._actions.spares
        self._picks: list[str] | None = None
        self._seed = secrets.randbelow(SEED_LIMIT)
        count, largest = self._actions.count, observations.LARGEST
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-largest, largest, (observations.SIZE,), np.float32),
                shared_actions=spaces.Box(
                    -largest,
                    largest,
                    (len(self.shared_actions), observations.OPTION_SIZE),
                    np.float32,
                ),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def __getstate__(self) -> dict[str, Any]:
        """A copy plays the game again from its seed, and so shares nothing with this one."""
        return {
            name: value for name, value in vars(self).items() if name not in ("_game", "_setup")
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._setup = self._source[1].under(load_game(self._source[0]).rules)
        if self._picks is not None:
            self._game = Picking(self._setup, self._seed)
            for name in self._picks:
                self._game.pick(name)

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        self._seed = derive_seed(self._seed, "next") if seed is None else int(seed) % SEED_LIMIT
        self._game, self._picks = Picking(self._setup, self._seed), []
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._standing = self._game.match.objectives
        self._take_stock()

    def observe(self, agent: str) -> dict[str, Any]:
        position, options = observations.read(self._game, self.possible_agents.index(agent))
        mask = np.zeros(self._actions.count, np.int8)
        mask[list(self.options) if options else []] = 1
        shared = [
            options[self.options[at]] if mask[at] else Counter() for at in self.shared_actions
        ]
        return {
            "observation": self._actions.features.encode([position])[0],
            "shared_actions": self._actions.option_features.encode(shared),
            "action_mask": mask,
        }

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            return self._was_dead_step(action)  # type: ignore[no-any-return]
        if action is None or int(action) not in self.options:
            raise BadInput(
                f"{agent} cannot take action {action} now. Pick one from its action_mask."
            )
        self._cumulative_rewards[agent] = 0.0
        self._game.pick(name := self.options[int(action)])
        assert self._picks is not None
        self._picks.append(name)
        self._take_stock()

    def _take_stock(self) -> None:
        game, match = self._game, self._game.match
        self.options = self._actions.for_options(game.offered)
        if game.question:
            self.agent_selection = self.possible_agents[game.question.player.seat]
        self.terminations = dict.fromkeys(self.agents, match.finished)
        self.truncations = dict.fromkeys(self.agents, bool(match.outcome) and not match.finished)
        self.rewards = dict(zip(self.agents, self._rewards(), strict=True))
        self._accumulate_rewards()

    def _rewards(self) -> list[float]:
        match, seats = self._game.match, range(self._setup.players)
        if self._setup.endless:
            before, self._standing = self._standing, match.objectives
            return [float(now - then) for now, then in zip(self._standing, before, strict=True)]
        if not (match.finished and match.outcome):
            return [0.0 for _ in seats]
        winners = match.outcome.winners
        is_draw = self._setup.competitive and len(winners) == len(seats)
        return [0.0 if is_draw else 1.0 if seat in winners else -1.0 for seat in seats]

    def render(self) -> str | None:
        """The log so far, with every card shown."""
        lines = (line.text() for line in story(self._game.match.log or []))
        return "\n".join(lines) if self.render_mode else None

    def close(self) -> None:
        """Nothing is held open."""
