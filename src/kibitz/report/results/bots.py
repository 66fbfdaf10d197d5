"""The results of a training and of a tournament, for a terminal and as JSON."""

from rich.table import Table
from rich.text import Text

from kibitz.bots.learning.play.policies import Policy
from kibitz.engine.base.data import Json
from kibitz.engine.base.wording import count
from kibitz.lab.measures.formatting import figure, listing, percent, span
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.study.tournaments import OBJECTIVE, ODDS, WINS, Tournament
from kibitz.report.results.data import trial_data
from kibitz.report.results.terminal import open_console, print_table
from kibitz.report.words.habits import habits_in_words
from kibitz.report.words.learning import curve_caption, curve_data, learning_curve_of, outlook_text
from kibitz.report.words.verdicts import setup_text

_RATINGS = {
    ODDS: (
        "Ratings are Elo points, and 0 is average. A bot that is 200 points above another beats "
        "it about three times in four."
    ),
    WINS: (
        "A rating is how much more often that bot wins than the average bot, when it fills every "
        "seat."
    ),
    OBJECTIVE: "A rating is how far that bot's final objective is above the average bot's.",
}


def training_data(trial: Trial, policy: Policy, plan: Plan) -> Json:
    return {
        **trial_data(trial),
        "bot": policy.name,
        "games": policy.games,
        **curve_data(policy),
        "habits": habits_in_words(policy),
        "plan": str(plan),
    }


def show_training(trial: Trial, policy: Policy, rerun: str) -> None:
    console, name = open_console(), policy.name
    title = f"{trial.load()[0].name}, {setup_text(trial)}"
    console.print(Text(f"{title}: {count(policy.games, 'game')} of training.", "bold"))
    if policy.weights is None:
        console.print(Text("It met no choice to learn from, so it plays at random."))
    if policy.curve:
        console.print(Text(f"\n{curve_caption(trial, policy)}"))
        table, show = (
            _table("After games", "", "95% interval"),
            percent if policy.counts_wins else figure,
        )
        for games, result in learning_curve_of(policy):
            table.add_row(
                f"{games:,}", show(result.value), Text(span(result, policy.counts_wins), "dim")
            )
        print_table(console, table)
    if outlook := outlook_text(policy):
        console.print(Text(outlook))
    if habits := habits_in_words(policy):
        console.print(
            Text(
                "\nHow it plays (each figure is how often it takes that choice when it can)", "bold"
            )
        )
        console.print(Text("\n".join(habits)))
    console.print(Text(f"\nFor this setup, `learned` and `expert` now use {name}.", "bold"))
    console.print(Text(f"Repeat: {rerun}", "dim"), soft_wrap=True)


def tournament_data(tournament: Tournament, plan: Plan) -> Json:
    return {
        **trial_data(tournament.trial),
        "scale": tournament.scale,
        "ratings": [{"bot": bot, **each.to_json()} for bot, each in tournament.ratings.items()],
        "pairs": [
            {"bot": bot, "rival": rival, "games": games, **result.to_json()}
            for bot, rival, games, result in tournament.pairs
        ],
        "strongest": tournament.strongest,
        "left_out": tournament.left_out,
        "plan": str(plan),
    }


def show_tournament(tournament: Tournament, rerun: str) -> None:
    console, trial, scale = open_console(), tournament.trial, tournament.scale
    games = count(sum(pair.games for pair in tournament.pairs), "game")
    title = f"{trial.load()[0].name}, {setup_text(trial)}: {games}."
    console.print(Text(f"{title} The strongest bot is {tournament.strongest}.\n", "bold"))
    table = _table("Bot", "Rating", "95% interval")
    for bot, rating in tournament.ratings.items():
        shown = (percent if scale == WINS else figure)(rating.value)
        table.add_row(Text(bot), shown, Text(span(rating, scale == WINS), "dim"))
    print_table(console, table)
    console.print(Text(f"{_RATINGS[scale]}\n", "dim"))
    heading = "One seat of" if trial.setup.competitive else "A table of"
    table = _table(heading, "Wins" if scale == ODDS else "Lead", "95% interval", "Against", "Games")
    for bot, rival, played, result in tournament.pairs:
        is_a_share = scale != OBJECTIVE
        shown, reach = (percent if is_a_share else figure)(result.value), span(result, is_a_share)
        table.add_row(Text(bot), shown, Text(reach, "dim"), Text(rival), f"{played:,}")
    print_table(console, table)
    if scale == ODDS and not trial.setup.has_teams:
        console.print(Text(f"A fair share is {percent(1 / trial.players)}.", "dim"))
    if left_out := tournament.left_out:
        console.print(Text(f"\nToo slow for this --time: {listing(left_out)}."))
    console.print(Text(f"\nRepeat: {rerun}", "dim"), soft_wrap=True)


def _table(*headings: str) -> Table:
    table = Table(*headings, box=None, pad_edge=False, header_style="dim")
    table.columns[1].justify = "right"
    return table
