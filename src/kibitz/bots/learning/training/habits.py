"""What a policy tends to choose, counted in its games against itself."""

from collections import Counter
from collections.abc import Iterable

from kibitz.bots.learning.encoding.encoder import encoder_for
from kibitz.bots.learning.encoding.traits import plain
from kibitz.bots.learning.play.learned import LearnedBot, Weighing
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.learning.play.tactics import MATCHING, STAGES, Habit, Tactic, phrases_of
from kibitz.bots.learning.training.self_play import HasSetup, is_stuck, play
from kibitz.engine.base.chance import Stream, derive_seed
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.decisions.questions import Question
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.rules.match import Match

FEWEST_SIGHTINGS = 10
WHOLE = 1_000_000  # Chances are added in these parts, so that the order does not matter.
OFFERED, TAKEN, BY_CHANCE, SUBJECT = range(4)

Counts = Counter[tuple[Tactic, int, int]]  # By what is counted, and the stage of the game.


class Diarist(LearnedBot):
    def __init__(self, policy: Policy) -> None:
        super().__init__(policy)
        self.picks: list[tuple[int, str, list[list[str]], set[str], int]] = []

    def draw(self, match: Match, question: Question, weighing: Weighing, random: Stream) -> int:
        at = super().draw(match, question, weighing, random)
        options = [option.traits for option in weighing.options]
        phrases, seen = phrases_of(options), observation_of(match, question.player.seat)
        named = {**seen.attributes()[0], **seen.redact(dict(question.values))}
        words: dict[object, str] = {
            word: plain(name) for name, word in named.items() if type(word) is str
        }
        for traits, said in zip(options, phrases, strict=True):
            said += [MATCHING + words[mark] for _, mark in traits.marks if mark in words]
        subjects = {subject for each in options for subject in each.subjects}
        self.picks.append((match.decisions, question.prompt, phrases, subjects, at))
        return at


def count_habits(source: HasSetup, policy: Policy, games: range) -> Counts:
    setup, counts = source.setup, Counts()
    with watchdog():
        for game in games:
            diarist, seed = Diarist(policy), derive_seed(policy.seed, f"habits {game}")
            match = play(setup, [diarist] * setup.players, seed, encoder_for(setup))
            if is_stuck(match):
                break
            for decision, prompt, phrases, subjects, at in diarist.picks:
                stage = min(STAGES * decision // max(match.decisions, 1), STAGES - 1)
                for phrase, holders in Counter(p for each in phrases for p in set(each)).items():
                    if holders < len(phrases):
                        tactic = Tactic(prompt, phrase)
                        counts[tactic, OFFERED, stage] += 1
                        counts[tactic, TAKEN, stage] += phrase in phrases[at]
                        counts[tactic, BY_CHANCE, 0] += WHOLE * holders // len(phrases)
                        counts[tactic, SUBJECT, 0] += phrase in subjects
    return counts


def habits_from(parts: Iterable[Counts]) -> dict[Tactic, Habit]:
    counts, habits = sum(parts, Counts()), {}
    for tactic in sorted({tactic for tactic, _, _ in counts}):
        by_stage = tuple(
            (counts[tactic, OFFERED, s], counts[tactic, TAKEN, s]) for s in range(STAGES)
        )
        offered, taken = map(sum, zip(*by_stage, strict=True))
        if offered >= FEWEST_SIGHTINGS:
            by_chance, is_a_subject = (
                counts[tactic, BY_CHANCE, 0] / WHOLE,
                counts[tactic, SUBJECT, 0],
            )
            habits[tactic] = Habit(offered, taken, by_chance, bool(is_a_subject), by_stage)
    return habits
