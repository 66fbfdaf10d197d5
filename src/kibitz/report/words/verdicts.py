"""Sentences that the terminal and the HTML report share."""

from collections import Counter

from kibitz.bots.base.specs import BotKind
from kibitz.engine.base.wording import count
from kibitz.engine.decisions.reactions import REACTION_MODEL, SKILL_MODEL
from kibitz.lab.measures.formatting import listing, percent, span
from kibitz.lab.measures.game_stats import (
    ATTEMPTED,
    COMPOSED,
    HANDLING_MS,
    RACED,
    REAL_TIME,
    THINKING_MS,
)
from kibitz.lab.playtest.findings import Finding, OpenQuestion
from kibitz.lab.playtest.playtests import Playtest
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.study.trust import Level, Trust
from kibitz.report.base.commands import changed_options

TRUST = {Level.GOOD: "good", Level.WEAK_BOTS: "weak bots", Level.TOO_FEW_GAMES: "too few games"}
FIGURES = {
    "difficulty": "Games won",
    "seat-advantage": "The gap in wins",
    "role-advantage": "The gap in wins",
    "luck": "What thinking adds to wins",
    "runaway-leader": "Wins by the early leader",
    "empty-turns": "Empty turns",
    "dead-rule": "Games that got there",
    "dominant-strategy": "The change in wins without it",
    "useless-option": "The change in wins",
    **dict.fromkeys(["card-imbalance", "action-imbalance"], "The change in wins"),
    **dict.fromkeys(["broken-pair", "free-loop"], "The change in wins"),
}
LOOKED_FOR = {
    "crash": "crashes",
    "stall": "games that do not end",
    "shortage": "shortages",
    "seat-advantage": "unfair seats and roles",
    "ties": "ties",
    "luck": "luck",
    "dominant-strategy": "tactics that are always best",
    "card-imbalance": "cards and actions that are too good or too poor",
    "runaway-leader": "runaway leaders",
    "empty-turns": "empty turns",
    "dead-rule": "dead rules",
}


def time_model(tally: Tally) -> str:
    """The assumptions behind a length in minutes."""
    thinking = f"an assumed {THINKING_MS // 1000} s for each decision"
    if tally.events[REAL_TIME]:
        models = [REACTION_MODEL] if tally.events[RACED] else []
        if tally.events[ATTEMPTED]:
            models.append(SKILL_MODEL)
        return (
            f"{' '.join(models)} Minutes are the game's clock, plus {thinking} that is not timed."
        )
    return f"Minutes are an estimate: {thinking}, and {HANDLING_MS // 1000} s more for each turn."


def blind_spot(playtest: Playtest) -> str:
    guesses = sum(sample.confirm.guesses for sample in playtest.study.samples)
    spots = [guesses_text(guesses)] if guesses else []
    if any(sample.confirm.events[COMPOSED] for sample in playtest.study.tables):
        spots.append(
            "Players write or make things in this game. Bots use the game's stand-ins, and cannot "
            "judge words or art, so these figures say nothing of that part."
        )
    return " ".join(spots)


def guesses_text(guesses: int) -> str:
    return (
        f"Search made {count(guesses, 'move')} at random. It does that when it cannot guess the "
        "hidden cards in a way that fits what it has seen, or when one step has hundreds of "
        "answers."
    )


def headline(playtest: Playtest) -> str:
    found = Counter(finding.severity for finding, _ in playtest.findings)
    parts = []
    if found["broken"]:
        parts.append(
            f"{count(found['broken'], 'thing')} {'is' if found['broken'] == 1 else 'are'} broken"
        )
    parts += [count(found[kind], kind) for kind in ("warning", "note") if found[kind]]
    if found["broken"]:
        return f"{parts[0]}{', with ' + listing(parts[1:]) if parts[1:] else ''}."
    if playtest.trust.level is Level.TOO_FEW_GAMES:
        rest = f", though the bots have {listing(parts)}" if parts else ""
        return f"Too few games to tell what is broken{rest}."
    return f"The bots found nothing broken{', but have ' + listing(parts) if parts else ''}."


def trust_text(trust: Trust) -> str:
    return f"Trust: {TRUST[trust.level]}. {trust.why}"


def question_text(question: OpenQuestion) -> str:
    seemed = f" These bots saw signs of it: {question.seemed}" if question.seemed else ""
    return question.question + seemed


def looked_for(playtest: Playtest) -> str:
    return listing([what for kind, what in LOOKED_FOR.items() if kind not in playtest.unchecked])


def setup_text(trial: Trial) -> str:
    edition = [] if trial.config.edition == "default" else [f"edition {trial.config.edition}"]
    return ", ".join([count(trial.players, "player"), *edition, *changed_options(trial)])


def bots_text(trial: Trial) -> str:
    names = [bot.kind.value if bot.kind is BotKind.LEARNED else bot.name for bot in trial.bots]
    is_ambiguous = len(set(names)) < len(set(trial.names))
    return f"{listing([*dict.fromkeys(trial.names if is_ambiguous else names)])} bots"


def evidence_text(finding: Finding) -> str:
    games = count(finding.tally.games, "game")
    value = f"{percent(finding.estimate.value)} (95% interval {span(finding.estimate)})"
    is_a_sure_win = finding.kind == "dominant-strategy" and finding.severity == "broken"
    label = "Games won on the spot" if is_a_sure_win else FIGURES.get(finding.kind, "Such games")
    return f"{label}: {value} in {games} by {bots_text(finding.trial)}."


def strongest_text(finding: Finding) -> str:
    return f"Under the strongest bot, {finding.strongest}: {finding.under_strongest}."


def bots_explained(playtest: Playtest) -> list[tuple[str, str]]:
    casts = [sample.trial.cast for sample in playtest.study.samples if sample.explore.games]
    return list({name.name: bot.about for cast in casts for name, bot in cast.items()}.items())
