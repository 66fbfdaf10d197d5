"""The bots for a comparison or a tuning run."""

import time
from collections.abc import Sequence
from dataclasses import replace

from kibitz.bots.base.specs import (
    LEARNED,
    RANDOM,
    USUAL_SCHOOLING,
    BotSpec,
    Schooling,
    learned_spec,
    persona_specs,
)
from kibitz.bots.learning.play.policies import Policy
from kibitz.engine.base.processes import Workers, result_of
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.trials import Trial, with_policies
from kibitz.lab.study.studies import Sample, Study
from kibitz.lab.study.trust import stronger_than_learned

WORK_PER_SECOND = 25_000
AUDITION_GAMES, AUDITION_DECISIONS = 120, 8_000
CLEARLY_BETTER = 0.05
LONGEST_TRAINING, LONGEST_AUDITION = 0.4, 0.2  # Shares of the time, which only slow rules reach.


def strongest_quick_bot(workers: Workers, trials: Sequence[Trial], seconds: float) -> BotSpec:
    """Of random, the personas and learned, the one that does best in a short audition.

    Random play misleads, and search is too slow for thousands of games.
    """
    learned = quickly_learned(workers, trials, seconds)
    study = audition(workers, trials, learned, seconds)
    bots = [learned, *persona_specs(_shared_personas(trials)), RANDOM]
    # A persona is quicker and easier to reason about, so it wins a close call.
    return max(
        bots,
        key=lambda bot: (
            study.strength(LEARNED.name) - CLEARLY_BETTER
            if bot == learned
            else study.strength(bot.name)
        ),
    )


def quickly_learned(workers: Workers, trials: Sequence[Trial], seconds: float) -> BotSpec:
    from kibitz.bots.learning.training.cache import Shelf

    shelf, kinds = Shelf(trials[0].bare), len(set(map(_kind_of, trials)))
    if kinds == 1 and (chosen := shelf.chosen):
        return learned_spec(chosen)
    work = max(min(int(WORK_PER_SECOND * seconds / kinds**0.5), USUAL_SCHOOLING.work), 1)
    policy = shelf.policy(
        Schooling(work, 0), workers, time.time() + LONGEST_TRAINING * seconds / kinds
    )
    return learned_spec(Schooling(min(policy.work, work) or work, 0))


def _shared_personas(trials: Sequence[Trial]) -> list[str]:
    return [
        b for b in trials[0].load()[0].personas if all(b in t.load()[0].personas for t in trials)
    ]


def audition(workers: Workers, trials: Sequence[Trial], learned: BotSpec, seconds: float) -> Study:
    """A few games of the first trial by each quick bot. In them `learned` has its plain name."""
    policy = with_policies(trials[0].with_bots(learned), workers).policies[learned.plain]
    trial = replace(trials[0], policies={LEARNED.name: policy})
    bots = [LEARNED, *persona_specs(_shared_personas(trials)), RANDOM]
    entrants = _entrants(trial, bots)
    each = max(LONGEST_AUDITION * seconds / len(entrants), 1)
    playing = [workers.executor.submit(_audition, entrant, each) for entrant in entrants]
    return _study_of(trial, [result_of(future) for future in playing])


def loses_to_random(trial: Trial, policy: Policy, decisions: int) -> bool:
    trial = replace(trial, policies={LEARNED.name: policy})
    samples = [_audition(each, None, decisions) for each in _entrants(trial, [LEARNED, RANDOM])]
    return stronger_than_learned(_study_of(trial, samples)) is not None


def _entrants(trial: Trial, bots: Sequence[BotSpec]) -> list[Trial]:
    """The first bot is `learned`, which is the others' rival if the game has rivals."""
    rivals = [LEARNED] * (trial.players - 1) if trial.setup.competitive else []
    return [trial.with_bots(bot, *rivals, rotate=True) for bot in bots[bool(rivals) :]]


def _study_of(trial: Trial, samples: list[Sample]) -> Study:
    tables, bouts = ([], samples) if trial.setup.competitive else (samples, [])
    return Study(trial, tables, bouts=bouts, policies=[*trial.policies.values()])


def _audition(trial: Trial, seconds: float | None, decisions: int = AUDITION_DECISIONS) -> Sample:
    wanted = BatchOptions(
        closely=True,
        past_crashes=True,
        deadline=seconds and time.time() + seconds,
        most_decisions=decisions,
    )
    played = play_batch(trial.at_stage("audition"), range(AUDITION_GAMES), wanted)
    return Sample(trial.names[0], trial, explore=played.tally)


def _kind_of(trial: Trial) -> tuple[str, str, int]:
    """Two folders whose games have one name are versions of one game."""
    return trial.setup.rules.__name__, trial.config.edition, trial.players


class Trainer:
    """Trains once for each game, edition and player count. Option values share that policy."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._trained: dict[tuple[str, str, int], Trial] = {}

    def prepare(self, trials: Sequence[Trial]) -> list[Trial]:
        return [replace(trial, policies=self.trained_for(trial).policies) for trial in trials]

    def adopt(self, adapted: Trial) -> None:
        """From now on, trials of its kind get its policies."""
        trained = self.trained_for(adapted)
        self._trained[_kind_of(adapted)] = replace(trained, policies=adapted.policies)

    def trained_for(self, trial: Trial) -> Trial:
        """The trial under which that one's policies were trained."""
        if (kind := _kind_of(trial)) not in self._trained:
            self._trained[kind] = with_policies(trial, self._workers)
        return self._trained[kind]
