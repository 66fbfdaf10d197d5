"""A comparison, in words, as JSON and on a terminal."""

from collections.abc import Iterator
from math import hypot
from typing import Any

from rich.table import Column, Table
from rich.text import Text

from kibitz.engine.base.wording import count
from kibitz.lab.balance.figures.measuring import DEALT, Measured
from kibitz.lab.measures.formatting import (
    figure,
    listing,
    metric_label,
    percent,
    ranged_points,
    signed_points,
    span,
)
from kibitz.lab.measures.game_stats import REAL_TIME
from kibitz.lab.measures.milestones import REACHED, milestone_of
from kibitz.lab.simulation.metrics import is_share, title_of, worth_showing
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.estimates import Estimate, Mean, as_json
from kibitz.lab.study.trust import Level, Trust
from kibitz.lab.variants.comparisons import Variant
from kibitz.report.results.terminal import open_console, print_table, show_trust
from kibitz.report.words import verdicts
from kibitz.report.words.subjects import measured_data

VARIANTS_ACROSS = 3
MILESTONES_TOLD = 2
CLEAR_ERRORS, NOTICEABLY, FEWEST_OFFERS = 2.6, 0.25, 100
_PHRASES = {
    "turns": ("games are {} turns longer", "games are {} turns shorter"),
    "minutes": ("games take {} minutes longer", "games take {} minutes less"),
    "stall_rate": ("{} more games in 100 never end", "{} fewer games in 100 never end"),
    "tie_rate": ("{} more games in 100 are tied", "{} fewer games in 100 are tied"),
    "win_rate": ("{} more games in 100 are won", "{} fewer games in 100 are won"),
    "seat_gap": (
        "the gap between the best and worst seats grows by {} wins in 100",
        "the gap between the best and worst seats shrinks by {} wins in 100",
    ),
}


def value_text(metric: str, estimate: Estimate) -> str:
    return (percent if is_share(metric) else figure)(estimate.value)


def ranged_text(metric: str, estimate: Estimate) -> str:
    return f"{value_text(metric, estimate)} ({span(estimate, is_share(metric))})"


def metric_order(variants: list[Variant]) -> list[str]:
    return worth_showing([variant.metrics for variant in variants])


def verdict_of(variants: list[Variant], trust: Trust) -> list[str]:
    """A sentence for each variant but the first, with only the differences that are clear."""
    sentences = []
    for variant in variants[1:]:
        # Without a clock, minutes only repeat what the turns say.
        told = [
            name
            for name in variant.differences
            if name != "minutes" or variant.tally.events[REAL_TIME]
        ]
        told = [name for name in told if variant.differences[name].clear]
        latest = [name for name in told if milestone_of(name)][-MILESTONES_TOLD:]
        clear = [
            _phrase(n, variant.differences[n].estimate, variant.trial)
            for n in told
            if n in latest or not milestone_of(n)
        ]
        what = listing([*_of_the_cards(variants[0], variant), *clear])
        if not what:
            is_few = trust.level is Level.TOO_FEW_GAMES
            what = (
                "there were too few games to tell"
                if is_few
                else "these games show no clear difference"
            )
        sentences.append(f"With {variant.label} in place of {variants[0].label}, {what}.")
    return sentences


def _worth(card: Measured) -> Mean | None:
    edge, dealt = card.edge, card.effects.get(DEALT)
    return edge if edge and card.usage.taken is not None else dealt


def _of_the_cards(first: Variant, variant: Variant) -> Iterator[str]:
    for before, after in zip(first.cards, variant.cards, strict=False):
        name, old, new = after.subject.name, _worth(before), _worth(after)
        if old and new and abs(new.value - old.value) > CLEAR_ERRORS * hypot(old.error, new.error):
            sizes = f"its edge goes from {signed_points(old.value)} to {signed_points(new.value)}"
            yield f"{name} is {'stronger' if new.value > old.value else 'weaker'} ({sizes})"
        was, now = before.usage.taken or 0, after.usage.taken or 0
        if (
            abs(now - was) > NOTICEABLY
            and min(before.usage.offers, after.usage.offers) >= FEWEST_OFFERS
        ):
            yield f"{name} is taken {percent(now)} of the time instead of {percent(was)}"


def card_rows(variants: list[Variant]) -> list[tuple[str, list[str]]]:
    rows = []
    for cards in zip(*(variant.cards for variant in variants), strict=False):
        name, worths = cards[0].subject.name, map(_worth, cards)
        taken = ["" if card.usage.taken is None else percent(card.usage.taken) for card in cards]
        rows.append((f"{name}: players offered it", [percent(c.usage.offered) for c in cards]))
        rows.append((f"{name}: offers taken", taken))
        rows.append((f"{name}: edge", [ranged_points(each) if each else "" for each in worths]))
    return rows


def _phrase(metric: str, gap: Estimate, trial: Trial) -> str:
    scale = 100 if is_share(metric) else 1
    ends = sorted(abs(end) * scale for end in gap.interval or ())
    name = f"“{title_of(metric, trial)}”" if metric in trial.setup.stats else metric
    usual = (f"{name} is {{}} higher", f"{name} is {{}} lower")
    if metric.startswith("wins:"):
        usual = (
            f"{metric[5:]} wins {{}} more games in 100",
            f"{metric[5:]} wins {{}} fewer games in 100",
        )
    if milestone := milestone_of(metric):
        usual = (f"“{milestone}” comes {{}} turns later", f"“{milestone}” comes {{}} turns sooner")
        if metric.startswith(REACHED):
            usual = (
                f"{{}} more games in 100 reach “{milestone}”",
                f"{{}} fewer games in 100 reach “{milestone}”",
            )
    phrase = _PHRASES.get(metric, usual)[gap.value < 0].replace(
        "{}", figure(abs(gap.value) * scale)
    )
    return f"{phrase} ({' to '.join(map(figure, ends))})"


def comparison_data(variants: list[Variant], trust: Trust) -> dict[str, Any]:
    return {
        "games": variants[0].tally.games,
        "seed": variants[0].trial.seed,
        "verdict": " ".join(verdict_of(variants, trust)),
        "trust": trust.to_json(),
        "variants": [
            {
                "game": variant.trial.game,
                "settings": variant.settings,
                "bots": variant.trial.names,
                "metrics": as_json(variant.metrics),
                "cards": [measured_data(card) for card in variant.cards],
                "differences": {
                    name: {**gap.to_json(), "clear": clear}
                    for name, (gap, clear) in variant.differences.items()
                },
            }
            for variant in variants
        ],
    }


def comparison_heading(variants: list[Variant]) -> str:
    first = variants[0]
    games = count(first.tally.games, "game")
    return f"{games} of each by {verdicts.bots_text(first.trial)}, on the same seeds"


def show_comparison(
    name: str, variants: list[Variant], trust: Trust, out: object, rerun: str
) -> None:
    console = open_console()
    console.print(Text(f"{name}: {comparison_heading(variants)}", "bold"))
    show_trust(console, trust)
    for start in range(0, len(variants), VARIANTS_ACROSS):
        shown = variants[start : start + VARIANTS_ACROSS]
        table = Table("", *(Column(Text(v.label)) for v in shown), box=None, pad_edge=False)
        for metric in metric_order(variants):
            cells = [
                ranged_text(metric, v.metrics[metric]) if metric in v.metrics else "" for v in shown
            ]
            table.add_row(Text(metric_label(metric)), *cells)
        for label, cells in card_rows(shown):
            table.add_row(Text(label), *cells)
        console.print()
        print_table(console, table)
    for sentence in verdict_of(variants, trust):
        console.print(Text(f"\n{sentence}"))
    console.print(
        Text(f"\nBrackets are 95% intervals. {verdicts.time_model(variants[0].tally)}", "dim")
    )
    console.print(Text(f"\nCharts: {out}", "bold"), soft_wrap=True)
    console.print(Text(f"Repeat: {rerun}", "dim"), soft_wrap=True)
