"""Which tactics and cards deserve an experiment. A habit only nominates."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from kibitz.bots.learning.play.tactics import MATCHING, Habit, Tactic
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import ALWAYS, DEALT, NEVER, ONLY, Experiment, Study

MOSTLY, HARDLY = 0.8, 0.1
TACTICS_A_PROMPT, MATCHES_A_REQUEST = 3, 2

Habits = dict[Tactic, Habit]


def nominate(study: Study, asked: Sequence[str]) -> list[Experiment]:
    """What was asked about, and then the bot's firmest habits."""
    assert study.policy is not None and study.learned is not None
    games, told = study.learned.explore, study.policy.habits
    habits = {tactic: told[tactic] for tactic in told if not tactic.feature.startswith(MATCHING)}
    dealt = sorted(name for kind, name in games.measures if kind == Kind.HELD)
    tactics: list[Tactic] = []
    cards: list[str] = []
    for words in map(str.lower, asked):
        fitting = _distinct({t: habit for t, habit in habits.items() if words in t.feature.lower()})
        named = [name for name in dealt if words in name.lower()]
        if exact := [name for name in named if name.lower() == words]:
            fitting, named = {}, exact
        if not fitting and not named:
            study.skipped.append(
                f"the bot met no option or card with {words!r} in its description."
            )
        tactics += list(fitting)[:MATCHES_A_REQUEST]
        cards += named
    first = [
        *(_about(t, habits[t]) for t in dict.fromkeys(tactics)),
        *map(_dealing, dict.fromkeys(cards)),
    ]
    if study.why_not_experiment:
        return first
    return [*first, *(_about(t, habits[t]) for t in _firmest(habits) if t not in tactics)]


def _distinct(habits: Habits) -> Habits:
    """Most often offered first. Of features that split the options alike, the plainest stays."""

    def plainness(tactic: Tactic) -> tuple[int, bool, int, Tactic]:
        habit = habits[tactic]
        return -habit.offered, 2 * habit.taken < habit.offered, len(tactic.feature), tactic

    kept: dict[tuple[str, int, int, float], Tactic] = {}
    for tactic in sorted(habits, key=plainness):
        offered, taken, by_chance, *_ = habits[tactic]
        side = min((taken, round(by_chance, 3)), (offered - taken, round(offered - by_chance, 3)))
        kept.setdefault((tactic.prompt, offered, *side), tactic)
    return {tactic: habits[tactic] for tactic in kept.values()}


def _firmest(habits: Habits) -> list[Tactic]:
    """Each prompt's firmest habit, then each one's next."""

    def firmness(tactic: Tactic) -> float:
        offered, taken, by_chance, *_ = habits[tactic]
        mostly = taken >= MOSTLY * offered and by_chance <= 0.7 * offered
        hardly = taken <= HARDLY * offered and taken <= by_chance / 3
        return abs(taken - by_chance) / sqrt(offered) if mostly or hardly else 0.0

    ranks, ranked = Counter[str](), []
    for tactic in sorted(filter(firmness, _distinct(habits)), key=firmness, reverse=True):
        ranks[tactic.prompt] += 1
        ranked.append((ranks[tactic.prompt], tactic))
    ranked.sort(key=lambda entry: entry[0])
    return [tactic for rank, tactic in ranked if rank <= TACTICS_A_PROMPT]


def _about(tactic: Tactic, habit: Habit) -> Experiment:
    is_favourite = 2 * habit.taken >= habit.offered
    return Experiment(
        tactic=tactic, ways=[ALWAYS, NEVER, ONLY] if is_favourite else [ALWAYS, NEVER]
    )


def _dealing(card: str) -> Experiment:
    return Experiment(card=card, ways=[DEALT])
