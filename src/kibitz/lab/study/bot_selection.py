"""The bots for a comparison or a tuning run."""

from collections.abc import Sequence
from dataclasses import replace

from kibitz.bots.base.specs import RANDOM, BotKind, BotSpec, persona_specs, spec_of
from kibitz.bots.learning.training import DEFAULT_WORK
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.trials import Trial, with_policies
from kibitz.lab.study.studies import Sample, Study
from kibitz.lab.workers.pool import Workers

WORK_PER_SECOND = 8_000
AUDITION_GAMES, AUDITION_DECISIONS = 120, 8_000
CLEARLY_BETTER = 0.05


def strongest_quick_bot(workers: Workers, trials: Sequence[Trial], seconds: float) -> BotSpec:
    """Of random, the personas and learned, the one that does best in a short audition.

    Random play misleads, and search is too slow for thousands of games.
    """
    kinds = len({(trial.game, trial.config.edition, trial.players) for trial in trials})
    learned = spec_of(
        BotKind.LEARNED, min(int(WORK_PER_SECOND * seconds / kinds**0.5), DEFAULT_WORK)
    )
    trial = trials[0]
    shared = [
        bot for bot in trial.load()[0].personas if all(bot in t.load()[0].personas for t in trials)
    ]
    bots = [learned, *persona_specs(shared), RANDOM]
    futures = [workers.executor.submit(_audition, trial, bot) for bot in bots]
    samples = [future.result() for future in futures]
    study = Study(trial, duels=samples) if trial.setup.competitive else Study(trial, tables=samples)
    # A persona is quicker and easier to reason about, so it wins a close call.
    return max(
        bots, key=lambda bot: study.strength(bot.name) - (CLEARLY_BETTER if bot == learned else 0)
    )


def _audition(trial: Trial, bot: BotSpec) -> Sample:
    rivals = [RANDOM] * (trial.players - 1) if trial.setup.competitive else []
    trial = with_policies(trial.with_bots(bot, *rivals, rotate=True).at_stage("audition"))
    wanted = BatchOptions(closely=True, past_crashes=True, most_decisions=AUDITION_DECISIONS)
    return Sample(bot.name, trial, explore=play_batch(trial, range(AUDITION_GAMES), wanted).tally)


class Trainer:
    """Trains once for each game, edition and player count. Option values share that policy."""

    def __init__(self) -> None:
        self._trained: dict[tuple[str, str, int], Trial] = {}

    def prepare(self, trials: Sequence[Trial]) -> list[Trial]:
        prepared = []
        for trial in trials:
            kind = (trial.game, trial.config.edition, trial.players)
            if kind not in self._trained:
                self._trained[kind] = with_policies(trial)
            prepared.append(replace(trial, policies=self._trained[kind].policies))
        return prepared
