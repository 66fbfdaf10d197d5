"""Looking through the first round for an answer that wins on the spot."""

import time
from collections import Counter
from dataclasses import replace

from kibitz.bots.base.director import BotDirector
from kibitz.bots.base.specs import RANDOM, BotKind
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import Picks
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.forced_answer import Declaration, Declaring, answers_to, won_alone
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.studies import CONFIRM, EXPLORE, Sample, Study

OPENINGS = "openings"
FEW_OPENINGS, MOST_OPENINGS, MOST_DECISIONS = 10, 300, 200
RETRIES, FRESH_GAMES = 10, 200


class OpeningExplorer(BotDirector):
    """Gives the answer that has been tried least. `given` has each, with its seat."""

    def __init__(self, trial: Trial, index: int, tried: Counter[Declaration]) -> None:
        super().__init__(trial.setup, [trial.cast[RANDOM]] * trial.players, trial.seed_of(index))
        self.match.limit(self.match.turn_cap, MOST_DECISIONS)
        self.tried = tried
        self.given: list[tuple[int, Declaration]] = []

    def answer(self, question: Question) -> Picks:
        turn, prompt = self.match.turns, question.prompt
        offered = [Declaration(turn, prompt, answer) for answer in answers_to(question)]
        if not offered:
            return super().answer(question)
        rarest = min(offered, key=lambda each: self.tried[each] + self.bot_random())
        self.tried[rarest] += 1
        self.given.append((question.player.seat, rarest))
        return (offered.index(rarest),)

    intend = answer

    def last_words(self) -> list[Declaration]:
        """Play the first round. If somebody wins in it, this is what they said in that turn."""
        match = self.match
        match.play(until_turn=len(match.players) if match.game._turn_takes_player else 1)
        return [
            said for seat, said in self.given if said.turn == match.turns and won_alone(match, seat)
        ]


def run_openings(stage: Scheduler, study: Study, seconds: float) -> None:
    if not study.trial.setup.competitive or stage.looped:
        return
    submit, fixed = stage.workers.executor.submit, stage.plan.fixed(OPENINGS)
    trial = study.trial.with_bots(RANDOM).at_stage(OPENINGS)
    games, seconds = (MOST_OPENINGS, seconds) if fixed is None else (fixed, float("inf"))
    scouting = submit(_scout, trial.at_stage(EXPLORE), games, seconds)
    stage.plan.counts[OPENINGS], found = stage.wait_for("trying first moves", scouting)
    if found is None:
        if stage.plan.counts[OPENINGS] < FEW_OPENINGS:
            study.skipped.append(
                "the search for a move that wins at once did not fit in the time or the plan."
            )
        return
    # Search is left out: it would be slow to play the turns before the answer.
    rivals = [
        t.trial for t in study.tables if t.bot == study.strongest and t.kind is not BotKind.SEARCH
    ]
    for table in {each.bots: each for each in (trial, *rivals)}.values():
        declaring = replace(table, declares=found, seed=trial.seed)
        wanted = BatchOptions(past_crashes=True)
        playing = submit(play_batch, declaring.at_stage(CONFIRM), range(FRESH_GAMES), wanted)
        tally = stage.wait_for("trying first moves", playing).tally
        study.declarations.append(Sample(OPENINGS, declaring, confirm=tally))


def _scout(trial: Trial, games: int, seconds: float) -> tuple[int, Declaration | None]:
    """How many openings were played, and the earliest answer that won whenever it was retried."""
    tried, wins, deadline = Counter[Declaration](), dict[Declaration, bool](), time.time() + seconds
    played = 0
    with watchdog():
        while played < games and not (played and time.time() > deadline):
            for said in OpeningExplorer(trial, played, tried).last_words():
                # The same answer may do in an earlier turn, before anyone else could give it.
                for each in (said._replace(turn=turn) for turn in range(said.turn + 1)):
                    if each not in wins:
                        wins[each] = _wins_again(replace(trial, declares=each))
            played += 1
    return played, min((said for said in wins if wins[said]), default=None)


def _wins_again(trial: Trial) -> bool:
    assert trial.declares is not None
    for index in range(RETRIES):
        director = trial.seat(index)
        assert isinstance(director, Declaring)
        director.match.limit(director.match.turn_cap, MOST_DECISIONS)
        director.match.play(until_turn=max(trial.declares.turn, 1))
        if not director.won_on_the_spot:
            return False
    return True
