"""Looking among a game's options for one change that mends a broken finding."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import comb

from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.wording import count
from kibitz.engine.components.declarations import Option, Setting
from kibitz.engine.rules.setups import options_of
from kibitz.lab.measures.formatting import percent, setting_text, span
from kibitz.lab.playtest.findings import Finding
from kibitz.lab.simulation.batches import BatchOptions, play_batch
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.estimates import ALPHA, Estimate, rate
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.studies import Study, fares

MOST_CHANGES = 32
FINALISTS, FINAL_EFFORT, CONFIRM_EFFORT = 4, 3, 8
MOST_GAMES = 2000

Change = tuple[str, Setting]


@dataclass(frozen=True)
class Fix:
    """`change` is None if nothing was confirmed to help. `text` says so either way."""

    text: str
    change: Change | None = None
    estimate: Estimate | None = None


def suggest_fixes(stage: Scheduler, study: Study, findings: list[Finding]) -> dict[int, Fix]:
    """A fix for each broken finding, by its position. Findings of one family share a search."""
    families: dict[tuple[str, tuple[str, ...]], list[int]] = {}
    for position, finding in enumerate(findings):
        if finding.severity == "broken":
            family = "ending" if finding.kind in (Kind.STALL, "dead-end") else finding.kind
            families.setdefault((family, tuple(finding.trial.names)), []).append(position)
    fixes: dict[int, Fix] = {}
    for number, positions in enumerate(families.values(), start=1):
        seconds = stage.plan.left / (len(families) - number + 1)
        related = [findings[position] for position in positions]
        found = _search(stage, study, related, f"fix-{number}", seconds)
        fixes |= dict(zip(positions, found, strict=True))
    return fixes


def _search(
    stage: Scheduler, study: Study, findings: list[Finding], name: str, seconds: float
) -> list[Fix]:
    first = findings[0]
    changes = list(_changes(first.trial))[:MOST_CHANGES]
    if not changes:
        return [Fix("The game has no options to try: the rules themselves must change.")] * len(
            findings
        )
    decisions = stage.plan.fixed(name)
    if decisions is None:
        game_seconds = next(
            s.game_seconds for s in study.samples if s.trial.bots == first.trial.bots
        )
        effort = len(changes) + FINALISTS * FINAL_EFFORT + CONFIRM_EFFORT
        # Each try finishes the game that it is in, which costs about one game more.
        games = seconds * stage.workers.count / game_seconds / effort - 1
        games = min(games, MOST_GAMES / CONFIRM_EFFORT)
        decisions = (
            int(games * (first.tally.decisions / first.tally.games + 1)) if games >= 0.5 else 0
        )
    if stage.looped or not decisions:
        return [Fix("There was no time to try the game's options.")] * len(findings)
    stage.plan.counts[name] = decisions
    badness = _badness(first)

    def rank(tried: list[Change], round_name: str, effort: int) -> list[tuple[Change, Tally]]:
        trials = [_changed(first.trial, change).at_stage(round_name) for change in tried]
        futures = [
            stage.workers.executor.submit(_try, t, MOST_GAMES, decisions * effort) for t in trials
        ]
        results = zip(
            tried, [stage.wait_for("trying fixes", future) for future in futures], strict=True
        )
        return sorted(
            ((c, t) for c, t in results if t.games), key=lambda result: badness(result[1])
        )

    finalists = rank(
        [change for change, _ in rank(changes, "fix", 1)[:FINALISTS]], "final", FINAL_EFFORT
    )
    if not finalists:
        return [Fix("The game refuses every change that was tried.")] * len(findings)
    best, sample = finalists[0]
    games = min(sample.games * CONFIRM_EFFORT // FINAL_EFFORT, MOST_GAMES)
    # The finding's own seeds: paired with its figure, and fresh to the search for the change.
    confirming = stage.workers.executor.submit(_try, _changed(first.trial, best), games, None)
    after = stage.wait_for("confirming a fix", confirming)
    return [_judge(finding, best, after, len(changes), badness) for finding in findings]


def _changes(trial: Trial) -> Iterator[Change]:
    """The boldest step for every option first, then smaller ones."""
    steps = {
        name: _steps(option, trial.config.options[name])
        for name, option in options_of(trial.setup.rules).items()
    }
    for position in range(max(map(len, steps.values()), default=0)):
        yield from ((name, values[position]) for name, values in steps.items() if values[position:])


def _steps(option: Option, now: Setting) -> list[Setting]:
    values: list[Setting] = []
    if option.among or isinstance(now, bool):
        values = list(option.among or (True, False))
    elif not isinstance(now, str):
        low, high = option.between or (min(now, 0), float("inf"))
        near = [now - 1, now + 1] if isinstance(now, int) and abs(now) <= 10 else []
        values = [type(now)(min(max(value, low), high)) for value in (now / 2, now * 2, *near)]
    return [value for value in dict.fromkeys(values) if value != now]


def _changed(trial: Trial, change: Change) -> Trial:
    return trial.configured(options=trial.config.options | dict([change]))


def _try(trial: Trial, games: int, decisions: int | None) -> Tally:
    try:
        wanted = BatchOptions(closely=True, past_crashes=True, most_decisions=decisions)
        return play_batch(trial, range(games), wanted).tally
    except BadInput:
        return Tally()


def _badness(finding: Finding) -> Callable[[Tally], tuple[float, float]]:
    """Shrunk towards the worst, so that a change is not favoured for one lucky game."""

    def badness(tally: Tally) -> tuple[float, float]:
        broken = (tally.unended + tally.crashes + 1) / (tally.games + 1)
        if finding.trial.declares:
            return broken + tally.events[finding.topic] / tally.games, 0.0
        if finding.kind != "difficulty":
            return broken, 0.0
        broken = (tally.unended + tally.crashes) / tally.games
        return broken + 2 * abs(tally.won / tally.games - 0.5), -fares(tally)

    return badness


def _judge(
    finding: Finding,
    change: Change,
    after: Tally,
    tried: int,
    badness: Callable[[Tally], tuple[float, float]],
) -> Fix:
    before = finding.tally
    if finding.kind == "difficulty":
        hits = [
            tally.won if finding.estimate.value > 0.5 else tally.games - tally.won
            for tally in (before, after)
        ]
        estimate = rate(after.won, after.games)
    else:
        hits = [tally.events[finding.topic] for tally in (before, after)]
        estimate = rate(hits[1], after.games)
    by_chance = _fisher(hits[0], before.games, hits[1], after.games)
    if by_chance > ALPHA / 2 or badness(after) >= badness(before):
        return Fix(f"None of {count(tried, 'change')} to one option was confirmed to help.")
    text = (
        f"With {setting_text(*change)}, this goes from {percent(finding.estimate.value)} to "
        f"{percent(estimate.value)} ({span(estimate)}, {count(after.games, 'game')}). "
        f"It was the best of {count(tried, 'change')} to one option."
    )
    return Fix(text, change, estimate)


def _fisher(hits_before: int, before: int, hits_after: int, after: int) -> float:
    """The chance of so few hits after the change, if it changed nothing."""
    hits = hits_before + hits_after
    ways = sum(
        comb(hits, k) * comb(before + after - hits, after - k) for k in range(hits_after + 1)
    )
    return ways / comb(before + after, after)
