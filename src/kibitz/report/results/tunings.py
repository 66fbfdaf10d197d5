"""A tuning run, in words, as JSON and on a terminal."""

from typing import Any

from rich.table import Table
from rich.text import Text

from kibitz.engine.base.wording import count
from kibitz.lab.measures.formatting import listing, metric_label
from kibitz.lab.simulation.metrics import worth_showing
from kibitz.lab.stats.estimates import as_json
from kibitz.lab.variants.sweeps import settings_text
from kibitz.lab.variants.tuning import Tuning
from kibitz.report.results.terminal import open_console, print_table
from kibitz.report.results.variants import ranged_text, value_text
from kibitz.report.words import verdicts

SETTINGS_SHOWN = 5


def tuning_verdict(tuning: Tuning) -> str:
    best = tuning.best
    metrics = [goal.metric for goal in tuning.goals if goal.metric in best.metrics]
    results = [f"{metric} {ranged_text(metric, best.metrics[metric])}" for metric in metrics]
    found = f"{settings_text(best.settings)}, which gives {listing(results) or 'no figure'}"
    if tuning.reached:
        return f"The goal is met by {found}."
    if tuning.out_of_reach:
        tried = count(len(tuning.tried), "setting")
        return f"The goal is out of reach of the {tried} tried. The closest is {found}."
    return f"Too few games to tell whether the goal can be met. The closest is {found}."


def tuning_data(tuning: Tuning) -> dict[str, Any]:
    best = tuning.best
    return {
        "game": best.trial.game,
        "bots": best.trial.names,
        "games": best.tally.games,
        "reached": tuning.reached,
        "verdict": tuning_verdict(tuning),
        "best": {"settings": best.settings, "metrics": as_json(best.metrics)},
        "tried": [
            {
                "settings": entry.settings,
                "games": entry.tally.games,
                "metrics": as_json(entry.metrics),
            }
            for entry in tuning.tried
        ],
        "refused": tuning.refused,
    }


def show_tuning(name: str, tuning: Tuning, rerun: str) -> None:
    console, best = open_console(), tuning.best
    console.print(Text(f"{name}: {tuning_verdict(tuning)}", "bold"))
    fresh = f"{count(best.tally.games, 'fresh game')} by {verdicts.bots_text(best.trial)}"
    console.print(Text(f"\nIn {fresh}, with 95% intervals:"))
    table = Table.grid(padding=(0, 2))
    for metric in worth_showing([best.metrics]):
        table.add_row(Text(f"  {metric_label(metric)}"), ranged_text(metric, best.metrics[metric]))
    print_table(console, table)
    console.print(
        Text(f"\nThe nearest of {count(len(tuning.tried), 'setting')}, roughly measured:")
    )
    table = Table.grid(padding=(0, 2))
    for entry in tuning.tried[:SETTINGS_SHOWN]:
        goals = [goal.metric for goal in tuning.goals if goal.metric in entry.metrics]
        figures = [
            Text(f"{metric} {value_text(metric, entry.metrics[metric])}") for metric in goals
        ]
        table.add_row(Text(f"  {settings_text(entry.settings)}"), *figures)
    print_table(console, table)
    if tuning.refused:
        console.print(
            Text(
                f"\n{count(len(tuning.refused), 'setting')} could not be tried. {tuning.refused[0]}"
            )
        )
    console.print(Text(f"\nRepeat: {rerun}", "dim"), soft_wrap=True)
