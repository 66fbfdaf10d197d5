"""A balance run in words, as JSON, as CSV and on a terminal."""

from collections import Counter
from pathlib import Path

from rich.table import Column, Table
from rich.text import Text

from kibitz.engine.base.data import Json
from kibitz.engine.base.wording import count
from kibitz.lab.balance.balances import Balance
from kibitz.lab.balance.judging.verdicts import Verdict
from kibitz.lab.balance.wording import claim_title, more_or_less, pair_detail, pair_title
from kibitz.lab.measures.formatting import (
    figure,
    listing,
    percent,
    ranged_points,
    signed_points,
)
from kibitz.lab.stats.estimates import as_json
from kibitz.lab.study.trust import Level
from kibitz.report.base.commands import plan_command
from kibitz.report.results.data import trial_data
from kibitz.report.results.terminal import open_console, print_table, show_trust
from kibitz.report.words import verdicts
from kibitz.report.words.subjects import SubjectRow, pair_data, row_data, subject_rows
from kibitz.sheets.formats.writing import csv_file

AS_A_ROLE = "played"
ROWS_ON_A_TERMINAL = 40
STYLES = {Verdict.TOO_STRONG: "bold red", Verdict.TOO_WEAK: "bold yellow", Verdict.UNSURE: "dim"}
LEGEND = (
    "Edge is how many more games in 100 a player wins when they are allowed to take it. If the "
    "bots avoid it, the edge is the effect of being made to take it. If it is dealt, the edge is "
    "the effect of getting it."
)
ONE_PATH = "The bots found only one way to win."
MEDIAN_WINS = (
    "These games are hardly ever won, or hardly ever lost, so here a game counts as won if it "
    "went better than half of all the games."
)


class BalanceReport:
    """`game` is as the user wrote it."""

    def __init__(self, balance: Balance, game: str) -> None:
        self.balance, self.trial, found = balance, balance.study.trial, balance.found
        self.folder, self.pairs = self.trial.load()[0], found.pairs if found else []
        self.judged = {each.measured.number: each for each in (found.judged if found else ())}
        roles = [
            SubjectRow(
                name, "role", None, played, None, None, None, lead, {AS_A_ROLE: lead}, verdict, why
            )
            for name, played, lead, verdict, why in balance.roles
        ]
        self.rows = sorted([*subject_rows(self.judged.values()), *roles], key=lambda r: r.rank)
        self.note = MEDIAN_WINS if found and not found.screening.counts_wins else ""
        tries = [part for words in balance.asked for part in ("--try", words)]
        self.rerun = plan_command("balance", game, self.trial, balance.plan, tries)

    @property
    def headline(self) -> str:
        found = Counter(row.verdict for row in self.rows)
        parts = []
        for verdict in (Verdict.TOO_STRONG, Verdict.TOO_WEAK):
            if names := [*dict.fromkeys(row.name for row in self.rows if row.verdict is verdict)]:
                named = listing(names) if len(names) <= 3 else f"{len(names)} things"
                parts.append(f"{verdict.replace('-', ' ').capitalize()}: {named}.")
        if broken := sum(pair.is_broken for pair in self.pairs):
            parts.append(f"{count(broken, 'combination')} {'is' if broken == 1 else 'are'} broken.")
        if parts:
            return " ".join(parts)
        if self.balance.trust.level is Level.TOO_FEW_GAMES or 2 * found[Verdict.UNSURE] > len(
            self.rows
        ):
            return "Too few games to tell what is too strong or too weak."
        if not self.rows:
            return "The players never choose among cards, actions or places."
        unsure = (
            f", though {found[Verdict.UNSURE]} could not be settled"
            if found[Verdict.UNSURE]
            else ""
        )
        return f"Nothing was shown to be too strong or too weak{unsure}."

    def title_of(self, row: SubjectRow) -> str:
        if row.number is not None:
            return claim_title(self.judged[row.number])
        assert row.worth
        return f"Whoever plays {row.name} wins {more_or_less(row.worth)} than the other roles."

    def suggestion_for(self, row: SubjectRow) -> Json | None:
        if row.number is None or not (price := self.balance.prices.get(row.number)):
            return None
        column, size = (
            price.setting.rpartition(".")[2].replace("_", " "),
            more_or_less(price.figure),
        )
        who = "who may take it then wins"
        if self.judged[row.number].reason.is_by_the_deal:
            who = "who is dealt it then wins"
        elif row.verdict is Verdict.TOO_WEAK:
            who = "who must take it then wins"
        taken = (
            "" if price.taken is None else f", and it is taken {percent(price.taken)} of the time"
        )
        low, high = map(signed_points, price.figure.interval or (-1, 1))
        text = (
            f"Change its {column} from {figure(price.before)} to {figure(price.value)}. The bots "
            f"practised with that change, and played {count(price.games, 'new game')}. A player "
            f"{who} {size} "
            f"({low} to {high}){taken}."
        )
        return {"text": text, "settings": {price.setting: price.value}, **price.figure.to_json()}

    def advice_for(self, row: SubjectRow) -> str:
        if suggestion := self.suggestion_for(row):
            return str(suggestion["text"])
        if row.number in self.balance.prices:
            return (
                "The lab tried changing one of its numbers, but found no value that makes it fair."
            )
        has_a_row = (
            row.number is not None
            and self.judged[row.number].measured.subject.printing in self.folder.entries
        )
        return "A longer run would look for a fair price." if has_a_row and row.is_flawed else ""

    def to_json(self) -> Json:
        paths = [
            {
                "name": path.name,
                "subjects": [*path.names],
                "players": path.players,
                "share": path.share.to_json(),
                "against": as_json(path.against),
            }
            for path in self.balance.paths
        ]
        return {
            **trial_data(self.trial),
            "games": self.balance.games,
            "plan": str(self.balance.plan),
            "verdict": self.headline,
            "trust": self.balance.trust.to_json(),
            "counts_wins": not self.note,
            "subjects": [row_data(row, self.suggestion_for(row)) for row in self.rows],
            "pairs": [*map(pair_data, self.pairs)],
            "paths": paths,
        }

    def flat_rows(self) -> list[Json]:
        """Each effect has three columns, so that a spreadsheet can sort and chart by them."""
        names, flat = dict.fromkeys(name for row in self.rows for name in row.effects), []
        for row in self.rows:
            data = row_data(row)
            cells = {n: v for n, v in data.items() if n not in ("effects", "suggestion")}
            for name in names:
                effect = row.effects.get(name)
                ends = (effect and effect.interval) or (None, None)
                cells |= {
                    name: effect and effect.value,
                    f"{name}_low": ends[0],
                    f"{name}_high": ends[1],
                }
            flat.append(cells | {"suggestion": self.advice_for(row)})
        return flat

    def to_csv(self) -> bytes:
        rows = self.flat_rows()
        cells = [
            ["" if v is None else round(v, 4) if isinstance(v, float) else v for v in row.values()]
            for row in rows
        ]
        return csv_file([[*rows[0]] if rows else ["name"], *cells])

    def show(self, out: Path) -> None:
        console = open_console()
        title = f"{self.folder.name}, {verdicts.setup_text(self.trial)}"
        console.print(
            Text(f"{title}: {count(self.balance.games, 'bot game')}. {self.headline}", "bold")
        )
        show_trust(console, self.balance.trust)
        if self.rows:
            console.print()
            print_table(console, self._table())
            console.print(Text(f"{LEGEND} Brackets are 95% intervals. {self.note}".strip(), "dim"))
        for row in self.rows:
            if row.is_flawed:
                console.print(Text(f"\n{self.title_of(row)} {row.reason}"))
                if advice := self.advice_for(row):
                    console.print(Text(advice, "green" if self.suggestion_for(row) else ""))
        for pair in self.pairs:
            if pair.is_real or self.balance.asked:
                console.print(Text(f"\n{pair_title(pair)} {pair_detail(pair)}"))
        if self.balance.paths:
            console.print(Text("\nWays to win", "bold"))
        if len(self.balance.paths) > 1:
            print_table(console, self._paths())
        elif self.balance.paths:
            console.print(Text(ONE_PATH))
        console.print(Text(f"\nReport: {out}", "bold"), soft_wrap=True)
        console.print(Text(f"Repeat: {self.rerun}", "dim"), soft_wrap=True)

    def _paths(self) -> Table:
        paths = self.balance.paths
        rivals = (f"Against {at + 1}" for at in range(len(paths)) if any(p.against for p in paths))
        table = Table(
            "Players who take more of",
            "Players",
            "Wins",
            *rivals,
            box=None,
            pad_edge=False,
            header_style="dim",
        )
        for at, path in enumerate(paths, start=1):
            met = [
                percent(path.against[p.name].value) if p.name in path.against else "" for p in paths
            ]
            shares = percent(path.players), percent(path.share.value)
            table.add_row(Text(f"{at}. {path.name}"), *shares, *met[: len(table.columns) - 3])
        return table

    def _table(self) -> Table:
        numbers = (Column(name, justify="right") for name in ("Cost", "Offered", "Taken", "Used"))
        table = Table(
            "",
            "",
            *numbers,
            "When",
            "Edge",
            "Verdict",
            box=None,
            pad_edge=False,
            header_style="dim",
        )
        for row in self.rows[:ROWS_ON_A_TERMINAL]:
            table.add_row(
                Text(row.name),
                Text(row.kind, "dim"),
                "" if row.cost is None else figure(row.cost),
                *(
                    "" if share is None else f"{share:.0%}"
                    for share in (row.offered, row.taken, row.used)
                ),
                row.stage,
                ranged_points(row.worth) if row.worth else "",
                Text(row.verdict.replace("-", " "), STYLES.get(row.verdict, "")),
            )
        if rest := self.rows[ROWS_ON_A_TERMINAL:]:
            table.add_row(Text(f"The report has {len(rest)} more.", "dim"))
        return table
