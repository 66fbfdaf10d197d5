"""The bots for a comparison or a tuning run."""

from collections.abc import Sequence
from dataclasses import replace

from kibitz.bots.base.specs import (
    RANDOM,
    USUAL_SCHOOLING,
    BotSpec,
    Schooling,
    learned_spec,
    persona_specs,
)
from kibitz.engine.base.processes import Workers
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.trials import Trial, with_policies
from kibitz.lab.study.studies import Sample, Study

WORK_PER_SECOND = 25_000
AUDITION_GAMES, AUDITION_DECISIONS = 120, 8_000
CLEARLY_BETTER = 0.05


def strongest_quick_bot(workers: Workers, trials: Sequence[Trial], seconds: float) -> BotSpec:
    """Of random, the personas and learned, the one that does best in a short audition.

    Random play misleads, and search is too slow for thousands of games.
    """
    from kibitz.bots.learning.cache import Shelf

    trial, kinds = trials[0], len({(t.game, t.config.edition, t.players) for t in trials})
    work = min(int(WORK_PER_SECOND * seconds / kinds**0.5), USUAL_SCHOOLING.work)
    learned = learned_spec((kinds == 1 and Shelf(trial).chosen) or Schooling(max(work, 1), 0))
    trial = with_policies(trial.with_bots(learned), workers)
    shared = [
        bot for bot in trial.load()[0].personas if all(bot in t.load()[0].personas for t in trials)
    ]
    bots, is_competitive = [learned, *persona_specs(shared), RANDOM], trial.setup.competitive
    rivals = [learned] * (trial.players - 1) if is_competitive else []
    entrants = [trial.with_bots(bot, *rivals, rotate=True) for bot in bots[bool(rivals) :]]
    samples = [each.result() for each in [workers.executor.submit(_audition, t) for t in entrants]]
    study = Study(trial, bouts=samples) if is_competitive else Study(trial, tables=samples)
    # A persona is quicker and easier to reason about, so it wins a close call.
    return max(
        bots, key=lambda bot: study.strength(bot.name) - (CLEARLY_BETTER if bot == learned else 0)
    )


def _audition(trial: Trial) -> Sample:
    wanted = BatchOptions(closely=True, past_crashes=True, most_decisions=AUDITION_DECISIONS)
    played = play_batch(trial.at_stage("audition"), range(AUDITION_GAMES), wanted)
    return Sample(trial.names[0], trial, explore=played.tally)


class Trainer:
    """Trains once for each game, edition and player count. Option values share that policy."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._trained: dict[tuple[str, str, int], Trial] = {}

    def prepare(self, trials: Sequence[Trial]) -> list[Trial]:
        prepared = []
        for trial in trials:
            kind = (trial.game, trial.config.edition, trial.players)
            if kind not in self._trained:
                self._trained[kind] = with_policies(trial, self._workers)
            prepared.append(replace(trial, policies=self._trained[kind].policies))
        return prepared
