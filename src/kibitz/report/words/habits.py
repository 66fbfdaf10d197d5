"""How the learned bot plays, told from what it took in its own games."""

from collections import defaultdict
from collections.abc import Iterator

from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.learning.play.tactics import MATCHING, Habit
from kibitz.lab.measures.formatting import listing, percent, prompt_text

MOST_PROMPTS, MOST_FAVOURITES, MOST_SHUNNED, MOST_TRAITS = 5, 4, 6, 2
FEWEST_OFFERS, OFFERS_FOR_NEVER = 15, 40
NOTABLE, SHIFT, HARDLY_EVER = 0.15, 0.2, 0.01
MANY_SUBJECTS = 40  # With more, each is seldom seen, and what they share tells more.

Habits = dict[str, Habit]


def habits_in_words(policy: Policy | None) -> list[str]:
    """For the prompts at which it strays furthest from chance."""
    by_prompt = defaultdict[str, Habits](dict)
    for (prompt, phrase), habit in policy.habits.items() if policy else ():
        by_prompt[prompt][phrase] = habit
    told = []
    for prompt in sorted(by_prompt, key=lambda each: -max(map(_stray, by_prompt[each].values()))):
        habits = by_prompt[prompt]
        subjects = {name: habit for name, habit in habits.items() if habit.is_a_subject}
        parts = [*_of_subjects(subjects)] if len(subjects) <= MANY_SUBJECTS else []
        matches = {name: habit for name, habit in habits.items() if name.startswith(MATCHING)}
        if parts := [*_of_traits(matches if parts else habits), *parts]:
            told.append(f"At {prompt_text(prompt)}: {' '.join(parts)}")
    return told[:MOST_PROMPTS]


def _stray(habit: Habit) -> float:
    return abs(habit.taken - habit.by_chance)


def _of_subjects(subjects: Habits) -> Iterator[str]:
    early, late = (_favourites(subjects, stage) for stage in (0, -1))
    if early and late and (early.keys() != late.keys() or _has_shifted(early, late)):
        yield f"Early in a game it takes {_with_rates(early)}."
        yield f"Late in a game it takes {_with_rates(late)}."
    elif steady := _favourites(subjects, None):
        yield f"It takes {_with_rates(steady)}."
    shunned = [
        name
        for name, habit in sorted(subjects.items(), key=lambda entry: -entry[1].offered)
        if habit.offered >= OFFERS_FOR_NEVER and habit.taken <= HARDLY_EVER * habit.offered
    ]
    if shunned:
        how = "hardly ever" if any(subjects[name].taken for name in shunned) else "never"
        rest = len(shunned) - MOST_SHUNNED
        names = [*shunned[:MOST_SHUNNED], f"{rest} others"] if rest > 1 else shunned
        yield f"It {how} takes {' or '.join(listing(names).rsplit(' and ', len(names) > 1))}."


def _favourites(subjects: Habits, stage: int | None) -> dict[str, float]:
    """How often each was taken when it was on offer, for those well above chance."""
    rates = {}
    for name, habit in subjects.items():
        offered, taken = habit[:2] if stage is None else habit.by_stage[stage]
        if (
            offered >= FEWEST_OFFERS
            and taken / offered > habit.by_chance / habit.offered + NOTABLE / 2
        ):
            rates[name] = taken / offered
    return dict(sorted(rates.items(), key=lambda entry: -entry[1])[:MOST_FAVOURITES])


def _has_shifted(early: dict[str, float], late: dict[str, float]) -> bool:
    return any(abs(early[name] - late[name]) > SHIFT for name in early)


def _with_rates(rates: dict[str, float]) -> str:
    return listing([f"{name} ({percent(rate)})" for name, rate in rates.items()])


def _of_traits(habits: Habits) -> Iterator[str]:
    def interest(phrase: str) -> tuple[float, int]:
        habit = habits[phrase]
        return -round(_stray(habit) * (1 if habit.taken > habit.by_chance else 0.9)), len(phrase)

    told: list[Habit] = []
    for phrase in sorted(habits, key=interest):
        habit = habits[phrase]
        is_new = not any(_alike(habit, other) for other in told)
        if len(told) < MOST_TRAITS and is_new and _stray(habit) > NOTABLE * habit.offered:
            told.append(habit)
            verb = "favours" if habit.taken > habit.by_chance else "avoids"
            taken, by_chance = (percent(n / habit.offered) for n in (habit.taken, habit.by_chance))
            yield f"It {verb} {phrase} ({taken}, where chance would give {by_chance})."


def _alike(one: Habit, other: Habit) -> bool:
    """Whether two habits are most likely the same one, or each other's opposite."""
    near = 0.1 * max(one.offered, other.offered)
    gaps = (abs(one.taken - other.taken), abs(one.offered - one.taken - other.taken))
    return abs(one.offered - other.offered) <= near and min(gaps) <= near
