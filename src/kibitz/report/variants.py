"""A comparison, in words, as JSON and on a terminal."""

from typing import Any

from rich.table import Column, Table
from rich.text import Text

from kibitz.engine.base.wording import count
from kibitz.lab.measures.formatting import figure, listing, metric_label, percent, span
from kibitz.lab.measures.game_stats import REAL_TIME
from kibitz.lab.measures.milestones import REACHED, milestone_of
from kibitz.lab.simulation.metrics import is_share, worth_showing
from kibitz.lab.stats.estimates import Estimate, as_json
from kibitz.lab.variants.comparisons import Variant
from kibitz.report import verdicts
from kibitz.report.terminal import open_console, print_table

VARIANTS_ACROSS = 3
MILESTONES_TOLD = 2
_PHRASES = {
    "turns": ("games are {} turns longer", "games are {} turns shorter"),
    "minutes": ("games take {} minutes longer", "games take {} minutes less"),
    "stall_rate": ("{} points more games never end", "{} points fewer games never end"),
    "tie_rate": ("ties are {} points more common", "ties are {} points rarer"),
    "win_rate": ("{} points more games are won", "{} points fewer games are won"),
    "seat_gap": ("the seat gap is {} points wider", "the seat gap is {} points narrower"),
}


def value_text(metric: str, estimate: Estimate) -> str:
    return (percent if is_share(metric) else figure)(estimate.value)


def ranged_text(metric: str, estimate: Estimate) -> str:
    return f"{value_text(metric, estimate)} ({span(estimate, is_share(metric))})"


def metric_order(variants: list[Variant]) -> list[str]:
    return worth_showing([variant.metrics for variant in variants])


def verdict_of(variants: list[Variant]) -> list[str]:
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
            _phrase(n, variant.differences[n].estimate)
            for n in told
            if n in latest or not milestone_of(n)
        ]
        what = listing(clear) if clear else "these games show no clear difference"
        sentences.append(f"With {variant.label} in place of {variants[0].label}, {what}.")
    return sentences


def _phrase(metric: str, gap: Estimate) -> str:
    scale = 100 if is_share(metric) else 1
    ends = sorted(abs(end) * scale for end in gap.interval or ())
    usual = (f"{metric} is {{}} higher", f"{metric} is {{}} lower")
    if metric.startswith("wins:"):
        usual = (f"{metric[5:]} wins {{}} points more", f"{metric[5:]} wins {{}} points less")
    if milestone := milestone_of(metric):
        usual = (f"“{milestone}” comes {{}} turns later", f"“{milestone}” comes {{}} turns sooner")
        if metric.startswith(REACHED):
            usual = (
                f"{{}} points more games reach “{milestone}”",
                f"{{}} points fewer games reach “{milestone}”",
            )
    phrase = _PHRASES.get(metric, usual)[gap.value < 0].replace(
        "{}", figure(abs(gap.value) * scale)
    )
    return f"{phrase} ({' to '.join(map(figure, ends))})"


def comparison_data(variants: list[Variant]) -> dict[str, Any]:
    return {
        "games": variants[0].tally.games,
        "seed": variants[0].trial.seed,
        "verdict": " ".join(verdict_of(variants)),
        "variants": [
            {
                "game": variant.trial.game,
                "settings": variant.settings,
                "bots": variant.trial.names,
                "metrics": as_json(variant.metrics),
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


def show_comparison(name: str, variants: list[Variant], out: object, rerun: str) -> None:
    console = open_console()
    console.print(Text(f"{name}: {comparison_heading(variants)}", "bold"))
    for start in range(0, len(variants), VARIANTS_ACROSS):
        shown = variants[start : start + VARIANTS_ACROSS]
        table = Table("", *(Column(Text(v.label)) for v in shown), box=None, pad_edge=False)
        for metric in metric_order(variants):
            cells = [
                ranged_text(metric, v.metrics[metric]) if metric in v.metrics else "" for v in shown
            ]
            table.add_row(Text(metric_label(metric)), *cells)
        console.print()
        print_table(console, table)
    for sentence in verdict_of(variants):
        console.print(Text(f"\n{sentence}"))
    console.print(
        Text(f"\nBrackets are 95% intervals. {verdicts.time_model(variants[0].tally)}", "dim")
    )
    console.print(Text(f"\nCharts: {out}", "bold"), soft_wrap=True)
    console.print(Text(f"Repeat: {rerun}", "dim"), soft_wrap=True)
