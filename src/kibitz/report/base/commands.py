"""The command lines that a report prints for its reader to run."""

from collections.abc import Mapping, Sequence
from typing import Any

from kibitz.engine.base.shell import kibitz_command
from kibitz.engine.rules.setups import changed_settings
from kibitz.lab.measures.formatting import setting_text
from kibitz.lab.playtest.playtests import Playtest
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.trials import Trial


def changed_options(trial: Trial) -> list[str]:
    return [setting_text(*change) for change in changed_settings(trial.setup).items()]


def rerun_command(playtest: Playtest, game: str) -> str:
    trial = playtest.study.trial
    more = ["--bots", ",".join(trial.names)] if playtest.chosen_bots else []
    for words in playtest.asked:
        more += ["--try", words]
    return plan_command("playtest", game, trial, playtest.plan, more)


def plan_command(name: str, game: str, trial: Trial, plan: Plan, more: Sequence[str] = ()) -> str:
    """`game` is as the user wrote it."""
    parts, rules = [name, game, "--players", str(trial.players)], trial.setup.rules
    if trial.config.edition != rules.default_edition:
        parts += ["--edition", trial.config.edition]
    for setting in changed_options(trial):
        parts += ["--set", setting]
    if trial.config.max_turns != rules.max_turns:
        parts += ["--max-turns", str(trial.config.max_turns)]
    return kibitz_command(*parts, *more, "--seed", str(trial.seed), "--plan", str(plan))


def replay_command(record: object) -> str:
    return kibitz_command("replay", str(record))


def sweep_command(start: list[str], varied: list[str], fixed: Mapping[str, Any], games: int) -> str:
    """`compare` or `tune` again, with the bots and the number of games written in."""
    parts = [*start]
    for entry in varied:
        parts += ["--vary", entry]
    for name, value in fixed["options"].items():
        parts += ["--set", setting_text(name, value)]
    for name in ("players", "edition", "max_turns", "seed"):
        if fixed[name] not in (None, 0):
            parts += [f"--{name.replace('_', '-')}", str(fixed[name])]
    return kibitz_command(*parts, "--bots", ",".join(fixed["bots"]), "--games", str(games))
