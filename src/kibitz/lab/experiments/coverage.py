"""Which lines of the rules no game reaches, and which cards no game uses."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from types import FrameType
from typing import Any, NamedTuple

from kibitz.bots.base.specs import RANDOM, BotKind
from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.components.cards import EVERYONE
from kibitz.engine.components.knowledge import Glimpses
from kibitz.engine.rules.setups import configure, editions_of, options_of, player_range
from kibitz.engine.state.faults import Place
from kibitz.folder.loading import GameFolder, load_folder
from kibitz.lab.experiments.statements import unreached
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.studies import CONFIRM, EXPLORE, Coverage, Sample, Study

COVERAGE = "coverage"
TRACING_COST = 6
RANDOM_TURNS = 2
FEWEST_GAMES, MOST_GAMES = 30, 1000
MOST_VARIATIONS = 10


class Reach(NamedTuple):
    lines: set[Place]
    cards: set[str]
    used: set[str]


def run_coverage(stage: Scheduler, study: Study, seconds: float) -> None:
    tables = [s for s in study.tables if s.explore.games and s.kind is not BotKind.SEARCH]
    if not tables or stage.looped:
        return
    tables = tables[:1] * len(tables) * RANDOM_TURNS + tables[1:]
    games = stage.plan.fixed(COVERAGE)
    if games is None:
        game_seconds = TRACING_COST * sum(sample.game_seconds for sample in tables) / len(tables)
        games = int(min(seconds * stage.workers.count / 2 / game_seconds, MOST_GAMES))
        games = games if games >= FEWEST_GAMES else 0
    if not games:
        study.skipped.append(
            "the search for rules that are never used did not fit in the time or the plan."
        )
        return
    stage.plan.counts[COVERAGE] = games
    trials = [sample.trial.at_stage(COVERAGE) for sample in tables]
    submit = stage.workers.executor.submit
    futures = [
        submit(_reach, [trial.at_stage(CONFIRM) for trial in trials], games),
        submit(_reach, [trial.at_stage(EXPLORE) for trial in trials], games // 3),
        submit(_reach, _variations(trials[0]), games),
    ]
    reaches = [stage.wait_for("looking for dead rules", future) for future in futures]
    reached = {place for reach in reaches for place in reach.lines}
    used = {name for reach in reaches for name in reach.used}
    lines = unreached(study.trial.load()[0], reached)
    sample = Sample(
        COVERAGE, trials[-1], confirm=Tally(games=games), explore=Tally(games=games // 3)
    )
    study.coverage = Coverage(sample, lines, sorted(reaches[0].cards - used))


def _variations(trial: Trial) -> list[Trial]:
    """Other editions, player counts and switches. A line that they reach is not dead."""
    rules = trial.setup.rules
    changes: list[tuple[int, str, dict[str, Any]]] = [
        (trial.players, edition, {})
        for edition in editions_of(rules)
        if edition != trial.config.edition
    ]
    changes += [
        (n, trial.config.edition, trial.config.options)
        for n in set(player_range(rules)) - {trial.players}
    ]
    for name, option in options_of(rules).items():
        values = option.among or ((True, False) if isinstance(option.default, bool) else ())
        others = [value for value in values if value != trial.config.options[name]]
        changes += [
            (trial.players, trial.config.edition, trial.config.options | {name: v}) for v in others
        ]
    setups = [configure(rules, *change) for change in changes[:MOST_VARIATIONS]]
    return [
        replace(trial, config=replace(s.config, max_turns=trial.config.max_turns)).with_bots(RANDOM)
        for s in setups
    ]


def _reach(trials: list[Trial], games: int) -> Reach:
    reach = Reach(set(), set(), set())
    if not trials:
        return reach
    folder = trials[0].load()[0]
    with watchdog(), _tracing(folder, reach.lines.add):
        load_folder(folder.path)  # Some functions are called only as the file loads.
        for game in range(games):
            trial = trials[game % len(trials)]
            match = trial.seat(game).match.keep(seen := Glimpses(), answers=True)
            with suppress(BadInput):
                match.play()
            reach.cards.update(match.minted)
            reach.used.update(card.name for card, seats in seen.ever.items() if seats == EVERYONE)
            reach.used.update(_cards_in(match.answers))
    return reach


def _cards_in(data: Any) -> Iterator[str]:
    if isinstance(data, dict) and "copy" in data and "card" in data:
        yield data["card"]
    elif isinstance(data, dict | list | tuple):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _cards_in(part)


@contextmanager
def _tracing(folder: GameFolder, note: Callable[[Place], None]) -> Iterator[None]:
    lines: dict[str, set[int]] = {str(module.__file__): set() for module in folder.modules.values()}

    def on_line(frame: FrameType, *_: Any) -> Any:
        lines[frame.f_code.co_filename].add(frame.f_lineno)
        return on_line

    before = sys.gettrace()
    sys.settrace(lambda frame, *_: on_line if frame.f_code.co_filename in lines else None)
    try:
        yield
    finally:
        sys.settrace(before)
        for file, numbers in lines.items():
            for number in numbers:
                note(Place(file, number))
