"""Reading `--vary`: the settings to try, and a trial for each."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import PurePath
from typing import Any

from kibitz.bots.base.specs import RANDOM
from kibitz.engine.base.errors import BadInput, unknown
from kibitz.engine.components.declarations import Setting
from kibitz.engine.rules.setups import configure, is_cell, options_of, spelling
from kibitz.folder.loading import GameFolder
from kibitz.lab.measures.formatting import setting_text
from kibitz.lab.simulation.trials import Trial, plan_trial

PLAYERS, EDITION = "players", "edition"

Settings = dict[str, Setting]


@dataclass(frozen=True)
class Sweep:
    """`fixed` holds the arguments of `plan_trial` that every variant shares."""

    folder: GameFolder
    axes: dict[str, Sequence[Setting]]
    fixed: Mapping[str, Any]

    @property
    def size(self) -> int:
        return prod(map(len, self.axes.values()))

    def refuse_over(self, limit: int, advice: str) -> None:
        if self.size > limit:
            sizes = " by ".join(f"{len(values):,} of {name}" for name, values in self.axes.items())
            raise BadInput(
                f"That is {self.size:,} variants ({sizes}), too many to finish. "
                f"The limit is {limit:,}. {advice}"
            )

    def __iter__(self) -> Iterator[Settings]:
        return (
            dict(zip(self.axes, values, strict=True)) for values in product(*self.axes.values())
        )

    def trial(self, settings: Settings) -> Trial:
        """Raises BadInput, naming the settings, if the game refuses them."""
        given: dict[str, Any] = dict(self.fixed) | {
            n: v for n, v in settings.items() if n in (PLAYERS, EDITION)
        }
        options = {
            name: value for name, value in settings.items() if name not in (PLAYERS, EDITION)
        }
        given["options"] = {**given.get("options", {}), **options}
        try:
            trial = plan_trial(self.folder, rotate=True, **given)
            trial.with_bots(RANDOM).seat(0).match.play(until_turn=1)
        except BadInput as error:
            if not settings:
                raise
            raise BadInput(f"The game refuses {settings_text(settings)}. {error}") from None
        return trial


def settings_text(settings: Settings) -> str:
    return ", ".join(setting_text(name, value) for name, value in settings.items())


def variants_of(
    sweeps: Sequence[tuple[str, Sweep]], limit: int
) -> tuple[list[tuple[str, Settings]], list[Trial]]:
    """Every variant of every game: its label and settings, and its trial."""
    named, trials = [], []
    names = _short_names([game for game, _ in sweeps])
    for game, (_, sweep) in zip(names, sweeps, strict=True):
        sweep.refuse_over(
            limit // len(sweeps), "Go in steps, as in 10..50:10, or use `kibitz tune`."
        )
        for settings in sweep:
            label = ", ".join(
                filter(None, [(game if len(sweeps) > 1 else ""), settings_text(settings)])
            )
            named.append((label, settings))
            trials.append(sweep.trial(settings))
    if len(trials) < 2:
        raise BadInput("There is nothing to compare. Name another game, or add --vary NAME=a,b.")
    return named, trials


def _short_names(games: Sequence[str]) -> list[str]:
    """The ends of the paths, as far back as tells them apart. A column has no room for more."""
    paths = [PurePath(game).parts for game in games]
    kept = 1
    while len({parts[-kept:] for parts in paths}) < len(set(paths)):
        kept += 1
    return [str(PurePath(*parts[-kept:])) for parts in paths]


def plan_sweep(folder: GameFolder, varied: Sequence[str], **fixed: Any) -> Sweep:
    axes: dict[str, Sequence[Setting]] = {}
    for entry in varied:
        name, equals, values = (part.strip() for part in entry.partition("="))
        if not equals:
            raise BadInput(f"--vary takes NAME=5..9 or NAME=a,b, not {entry!r}.")
        if is_cell(name):
            name = spelling(folder.rules, name)
        elif name not in (known := [*options_of(folder.rules), PLAYERS, EDITION]):
            raise unknown("option", name, known)
        settled = [spelling(folder.rules, each) for each in fixed.get("options", {})]
        if name in axes or name in settled or fixed.get(name) is not None:
            raise BadInput(f"{name} is given twice. Either vary it once, or set it.")
        axes[name] = _values(folder, name, values)
    return Sweep(folder, axes, fixed)


def _values(folder: GameFolder, name: str, text: str) -> Sequence[Setting]:
    if ".." not in text:
        parts = [part.strip() for part in text.split(",") if part.strip()]
        if not parts:
            raise BadInput(
                f"{name}= is an empty range. Give values, as in {name}=5..9 or {name}=a,b."
            )
        return list(dict.fromkeys(_read(folder, name, part) for part in parts))
    ends = re.fullmatch(r"(-?\d{1,15})\.\.(-?\d{1,15})(?::([1-9]\d{0,14}))?", text.replace(" ", ""))
    if not ends:
        raise BadInput(
            f"{name}={text} is not a range of whole numbers. Write 5..9, or 10..50:10 for tens, "
            "or list the values: 0.5,1,1.5."
        )
    values = range(int(ends[1]), int(ends[2]) + 1, int(ends[3] or 1))
    if not values:
        raise BadInput(
            f"{name}={text} is an empty range. Put the lower end first: {ends[2]}..{ends[1]}."
        )
    for end in (values[0], values[-1]):
        _read(folder, name, str(end))
    return values


def _read(folder: GameFolder, name: str, text: str) -> Setting:
    if name == EDITION:
        return configure(folder.rules, edition=text).edition
    if name != PLAYERS:
        return configure(folder.rules, options={name: text}).options[name]
    if not (text.isdecimal() and len(text) < 10):
        raise BadInput(f"players must be a whole number, not {text!r}.")
    return configure(folder.rules, players=int(text)).players
