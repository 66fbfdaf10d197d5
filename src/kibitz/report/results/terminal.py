"""Results for a terminal. Everything goes through `Text`, so a game's words are never markup."""

from pathlib import Path
from textwrap import indent

from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from kibitz.engine.base.wording import count
from kibitz.folder.loading import GameFolder
from kibitz.folder.played_games import People
from kibitz.lab.balance.wording import pair_detail, pair_title
from kibitz.lab.checks.suite import PROMISES, Checkup
from kibitz.lab.measures.formatting import figure, metric_label, percent, span
from kibitz.lab.measures.game_stats import REAL_TIME
from kibitz.lab.playtest.playtests import Playtest
from kibitz.lab.simulation.metrics import (
    is_share,
    metrics_of,
    seat_shares,
    team_shares,
    worth_showing,
)
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.estimates import Estimate, by_seed, rate
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.study.trust import Level, Trust
from kibitz.report.base.commands import replay_command
from kibitz.report.results.data import checkup_data, game_data
from kibitz.report.words import verdicts
from kibitz.report.words.crashes import crash_text
from kibitz.report.words.insights import experiments_of
from kibitz.report.words.people import tables_for
from kibitz.report.words.progress import ProgressReport

STYLES = {"broken": "bold red", "warning": "bold yellow", "note": "bold cyan"}
STYLES |= {"failed": "bold red", "passed": "green", "not run": "dim"}
WIDEST = 100
MOST_GROUPS_OF_PEOPLE = 3
_UNDER_A_TITLE = " " * 9


def open_console() -> Console:
    console = Console(highlight=False, markup=False, emoji=False)
    console.width = min(console.width, WIDEST) if console.is_terminal else WIDEST
    return console


def print_table(console: Console, table: Table) -> None:
    for line in console.render_lines(table, pad=False):
        text = Text.assemble(*((part.text, part.style or "") for part in line))
        text.rstrip()
        console.print(text, soft_wrap=True)


def show_games(folders: list[GameFolder]) -> None:
    table = Table("Game", "Players", "", box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for game in map(game_data, folders):
        low, high = game["players"]
        players = f"{low}-{high}" if low < high else str(low)
        table.add_row(Text(game["id"], "bold"), players, Text(game["summary"]))
    print_table(open_console(), table)


def show_playtest(
    playtest: Playtest, people: People, report: Path, records: list[Path], rerun: str
) -> None:
    console = open_console()
    title = f"{playtest.folder.name}, {verdicts.setup_text(playtest.study.trial)}"
    games = count(playtest.games, "bot game")
    console.print(Text(f"{title}: {games}. {verdicts.headline(playtest)}", "bold"))
    show_trust(console, playtest.trust)
    for position, record in enumerate(records):
        _show_finding(console, playtest, position, record)
    if playtest.asked:
        _show_what_was_asked(console, playtest)
    if playtest.open_questions:
        console.print(Text("\nOpen questions, which more --time may settle", "bold"))
    for question in playtest.open_questions:
        console.print(Padding(Text(verdicts.question_text(question)), (0, 0, 0, 2), expand=False))
    if progress := ProgressReport(playtest):
        _show_progress(console, progress)
    _show_real_time(console, playtest)
    if blind_spot := verdicts.blind_spot(playtest):
        console.print(Text(f"\n{blind_spot}"))
    _show_people(console, playtest, people)
    console.print(Text(f"\nReport: {report}", "bold"), soft_wrap=True)
    console.print(Text(f"Repeat: {rerun}", "dim"), soft_wrap=True)


def show_trust(console: Console, trust: Trust) -> None:
    console.print(
        Text(verdicts.trust_text(trust), "dim" if trust.level is Level.GOOD else "yellow")
    )


def _show_finding(console: Console, playtest: Playtest, position: int, record: Path) -> None:
    finding, witness = playtest.findings[position]
    table = Table.grid(padding=(0, 2))
    table.add_column(width=7)
    table.add_row(Text(finding.severity.upper(), STYLES[finding.severity]), Text(finding.title))
    console.print()
    if finding.severity == "note":  # The report has the rest.
        print_table(console, table)
        return
    table.add_row("", Text(verdicts.evidence_text(finding), "dim"))
    table.add_row("", Text(verdicts.strongest_text(finding), "dim"))
    if fix := playtest.fixes.get(position):
        table.add_row("", Text(f"Fix: {fix.text}", "green" if fix.change else ""))
    print_table(console, table)
    if finding.kind == "crash" and finding.example.fault:
        crash = crash_text(finding.example.fault, witness.record, witness.replay)
        console.print(Text(indent(crash, _UNDER_A_TITLE)), soft_wrap=True)
    console.print(Text(_UNDER_A_TITLE + replay_command(record), "dim"), soft_wrap=True)


def _show_what_was_asked(console: Console, playtest: Playtest) -> None:
    for tried in experiments_of(playtest.study):
        if any(words.lower() in tried.subject.lower() for words in playtest.asked):
            arms = "; ".join(
                f"{way}: {percent(e.value)} ({span(e)})" for way, (e, _) in tried.effects.items()
            )
            console.print(Text(f"\n{tried.subject}: {tried.verdict}. Its edge, {arms}."))
    for pair in playtest.balance.pairs if playtest.balance else ():
        if not pair.is_broken and any(" + " in words for words in playtest.asked):
            console.print(Text(f"\n{pair_title(pair)} {pair_detail(pair)}"))
    for reason in playtest.study.skipped:
        console.print(Text(f"Not done: {reason}", "dim"))


def _show_real_time(console: Console, playtest: Playtest) -> None:
    if timed := [sample for sample in playtest.study.tables if sample.confirm.events[REAL_TIME]]:
        sample = max(timed, key=lambda sample: playtest.study.strength(sample.bot))
        minutes = metrics_of(sample.confirm, sample.trial)["minutes"]
        length = f"lasts {figure(minutes.value)} minutes ({span(minutes, False)})"
        model = verdicts.time_model(sample.confirm)
        console.print(Text(f"\nA game by {sample.label} bots {length}. {model}"))


def _show_progress(console: Console, progress: ProgressReport) -> None:
    if (figures := progress.on_a_terminal()).rows:
        console.print(Text("\nProgress, with 95% intervals", "bold"))
        print_table(console, figures)
    table = Table.grid(padding=(0, 2))
    for verdict in progress.verdicts:
        table.add_row(Text(verdict.kind.upper(), STYLES["note"]), Text(verdict.title))
        table.add_row("", Text(verdict.evidence, "dim"))
    for definition in dict.fromkeys(verdict.definition for verdict in progress.verdicts):
        table.add_row("", Text(definition, "dim"))
    console.print()
    if progress.verdicts:
        print_table(console, table)
    else:
        console.print(Text(progress.all_clear))


def _show_people(console: Console, playtest: Playtest, people: People) -> None:
    if people.trouble:
        console.print(Text(f"\nPeople's games are left out. {people.trouble}"), soft_wrap=True)
    if groups := tables_for(playtest, people):
        console.print(
            Text("\nPeople's games, with 95% intervals. The findings above do not use them", "bold")
        )
    for group in groups[:MOST_GROUPS_OF_PEOPLE]:
        console.print(Text(f"\n{group.heading}"))
        table = Table(
            "",
            *(Column(Text(name)) for name in group.columns),
            box=None,
            pad_edge=False,
            header_style="dim",
        )
        for label, cells in group.rows:
            table.add_row(
                Text(label), *(Text(c.value and f"{c.value} ({c.detail})") for c in cells)
            )
        print_table(console, table)
        if group.notes:
            console.print(Text(" ".join(group.notes), "dim"))
    if rest := groups[MOST_GROUPS_OF_PEOPLE:]:
        console.print(Text(f"\nThe report has {count(len(rest), 'more group')} of people's games."))


def show_summary(folder: GameFolder, trial: Trial, tally: Tally, out: Path | None) -> None:
    console = open_console()
    games = f"{count(tally.games, 'game')} by {verdicts.bots_text(trial)}"
    console.print(Text(f"{folder.name}, {verdicts.setup_text(trial)}: {games}\n", "bold"))
    table = Table("", "", "95% interval", box=None, pad_edge=False, header_style="dim")
    table.columns[1].justify = "right"

    def add(name: str, estimate: Estimate, as_share: bool = True) -> None:
        value = (percent if as_share else figure)(estimate.value)
        table.add_row(Text(name), value, Text(span(estimate, as_share), "dim"))

    for seat, share in enumerate(seat_shares(tally, trial) if trial.setup.competitive else ()):
        add(f"Seat {seat + 1} wins", share)
    for team, share in team_shares(tally, trial).items():
        add(f"Team {team} wins, draws split", share)
    for ending, games_ended in sorted(tally.endings.items()):
        add(f"Ending: {ending}", by_seed(rate(games_ended, tally.games), trial.group, 1))
    metrics = metrics_of(tally, trial)
    for name in worth_showing([metrics]):
        add(metric_label(name), metrics[name], is_share(name))
    print_table(console, table)
    console.print(Text(f"\n{verdicts.time_model(tally)}", "dim"))
    for name, policy in trial.policies.items():
        if ":" not in name:
            console.print(Text(f"{name} used the policy {policy.name}.", "dim"))
    if tally.guesses:
        console.print(Text(f"\n{verdicts.guesses_text(tally.guesses)}", STYLES["warning"]))
    if out:
        console.print(Text(f"\nRows: {out}"), soft_wrap=True)


def show_checkup(game: str, checkup: Checkup) -> None:
    console = open_console()
    for name, result in checkup_data(game, checkup)["checks"].items():
        console.print(Text.assemble((f"{result:8} ", STYLES[result]), PROMISES[name]))
    for warning in checkup.warnings:
        console.print(Text.assemble(("warning  ", STYLES["warning"]), warning), soft_wrap=True)
    for _, fault, where in checkup.problems:
        console.print(
            Text(f"\n{fault} (Seen with {where}.)" if where else f"\n{fault}"), soft_wrap=True
        )
    if not checkup.problems:
        setups = count(checkup.setups, "combination")
        console.print(Text(f"\n{game} passes, in {setups} of players and edition.", "bold"))
