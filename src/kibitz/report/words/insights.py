"""What a playtest learned besides its findings, in words and tables."""

from typing import NamedTuple

from kibitz.lab.measures.formatting import prompt_text
from kibitz.lab.measures.turn_stats import (
    COMEBACK,
    DECIDED,
    EMPTY_SHARE,
    LEAD_CHANGES,
)
from kibitz.lab.simulation.metrics import DIFFERENCE, SHARE
from kibitz.lab.stats.estimates import Estimate, mean, rate
from kibitz.lab.stats.tallies import Tally, median_of
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import ALWAYS, DEALT, NEVER, Experiment, Study, edge

SMALL_EFFECT = 0.1
FEWEST_HOLDERS = 30


class Rung(NamedTuple):
    bot: str
    games: int
    wins: Estimate


def ladder_of(study: Study) -> list[Rung]:
    """Weakest first: each bot's wins among random ones, or if all play together with its kind."""
    if study.trial.setup.only_scored:
        return []
    if study.trial.setup.competitive:
        played = [duel for duel in study.duels if duel.confirm.games]
        rungs = [
            Rung(d.bot, d.confirm.games, mean(d.confirm.bot_shares[d.bot], SHARE)) for d in played
        ]
    else:
        played = [table for table in study.tables if table.confirm.games]
        rungs = [
            Rung(t.label, t.confirm.games, rate(t.confirm.won, t.confirm.games)) for t in played
        ]
    return sorted(rungs, key=lambda rung: rung.wins.value)


def bouts_of(study: Study) -> list[Rung]:
    """Weakest first: each bot's wins in one seat among the bouts' rival."""
    played = [bout for bout in study.bouts if bout.confirm.games]
    rungs = [Rung(b.bot, b.confirm.games, mean(b.confirm.bot_shares[b.bot], SHARE)) for b in played]
    return sorted(rungs, key=lambda rung: rung.wins.value)


class ExperimentRow(NamedTuple):
    """`effects` is the restricted seat's edge in each arm, with the number of games."""

    subject: str
    effects: dict[str, tuple[Estimate, int]]
    verdict: str


def experiments_of(study: Study) -> list[ExperimentRow]:
    return list(map(_tried, study.experiments))


def _tried(experiment: Experiment) -> ExperimentRow:
    effects = {way: (edge(arm.confirm), arm.confirm.games) for way, arm in experiment.arms.items()}
    signs = {way: _sign(estimate) for way, (estimate, _) in effects.items()}
    if experiment.tactic is None:
        words = {"+": "helps", "-": "hurts", "0": "makes little difference"}
        return ExperimentRow(
            f"Being dealt {experiment.card}",
            effects,
            words.get(signs[DEALT], "too few games to tell"),
        )
    subject = f"At {prompt_text(experiment.tactic.prompt)}, {experiment.tactic.feature}"
    reading = _verdict(signs[ALWAYS], signs[NEVER])
    gap = effects[ALWAYS][0].value - effects[NEVER][0].value
    if (reading == "pays" and gap < SMALL_EFFECT / 2) or (
        reading == "does not pay" and gap > -SMALL_EFFECT / 2
    ):
        reading = "too few games to tell"
    return ExperimentRow(subject, effects, reading)


def _sign(effect: Estimate) -> str:
    low, high = effect.interval or (-1, 1)
    if low > -SMALL_EFFECT and high < SMALL_EFFECT:
        return "0"
    return "+" if low > 0 else "-" if high < 0 else "?"


def _verdict(always: str, never: str) -> str:
    if always == never == "-":
        return "depends on the position"
    if always == never == "+":
        return "the bots chose badly: both “always” and “never” beat their own play"
    if never == "-" or always == "+":
        return "pays"
    if always == "-" or never == "+":
        return "does not pay"
    return "makes little difference" if always == never == "0" else "too few games to tell"


class Usage(NamedTuple):
    name: str
    supply: int
    typical: int
    most: int
    games: int


def usage_of(study: Study) -> list[Usage]:
    """Each supply's and deck's peak use, at the strongest table that was watched."""
    if (tally := _best_surveyed(study)) is None:
        return []
    return [
        Usage(
            name, max(tally.details[Kind.STOCK, name]), median_of(peaks), max(peaks), peaks.total()
        )
        for (kind, name), peaks in sorted(tally.details.items())
        if kind == Kind.PEAK
    ]


class Held(NamedTuple):
    card: str
    holders: int
    lead: Estimate


def cards_of(study: Study) -> list[Held]:
    """How much more than their share the early holders of each card won, best card first."""
    if (tally := _best_surveyed(study)) is None or not study.trial.setup.competitive:
        return []
    held = [
        Held(name, leads.count, mean(leads, DIFFERENCE))
        for (kind, name), leads in tally.measures.items()
        if kind == Kind.HELD and leads.count >= FEWEST_HOLDERS
    ]
    return sorted(held, key=lambda entry: (-entry.lead.value, entry.card))


class Role(NamedTuple):
    role: str
    games: int
    wins: Estimate


def roles_of(study: Study) -> list[Role]:
    """The win share of a seat in each role, best role first."""
    if (tally := _best_surveyed(study)) is None:
        return []
    roles = [
        Role(name, shares.count, mean(shares, SHARE))
        for (kind, name), shares in tally.measures.items()
        if kind == Kind.ROLE_SHARE and shares.count
    ]
    return sorted(roles, key=lambda entry: (-entry.wins.value, entry.role))


def _best_surveyed(study: Study) -> Tally | None:
    tables = [table for table in study.surveyed if table.confirm.games]
    best = max(
        tables, key=lambda t: (min(t.confirm.games, 30), study.strength(t.bot)), default=None
    )
    return best.confirm if best else None


class Flow(NamedTuple):
    bots: str
    lead_changes: Estimate | None
    comebacks: Estimate | None
    empty_turns: Estimate


def flow_of(study: Study) -> list[Flow]:
    flows = []
    for table in study.surveyed:
        tally = table.confirm
        changes, decided = tally.measures[LEAD_CHANGES], tally.events[DECIDED]
        if tally.measures[EMPTY_SHARE].count:
            comebacks = rate(tally.events[COMEBACK], decided) if decided else None
            empty = mean(tally.measures[EMPTY_SHARE], SHARE)
            flows.append(
                Flow(table.label, mean(changes) if changes.count else None, comebacks, empty)
            )
    return flows
