"""The progress of a solo or endless game, in words, as JSON and on a terminal."""

from itertools import groupby
from typing import Any, NamedTuple

from rich.table import Column, Table
from rich.text import Text

from kibitz.engine.base.wording import count
from kibitz.lab.measures.formatting import figure, listing, percent, span
from kibitz.lab.measures.growth import MILESTONES, SCORE, has_progress
from kibitz.lab.measures.milestones import milestones_in, reaching, thinned
from kibitz.lab.playtest.playtests import Playtest
from kibitz.lab.simulation.metrics import final_score
from kibitz.lab.stats.estimates import Estimate
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import Sample
from kibitz.lab.study.trends import Trend, curve_of, numbers_in, tables_of, trends_in

GAMES_TO_SHOW, GAMES_TO_TELL = 3, 10
MILESTONES_ON_A_TERMINAL = 8
DEFINITIONS = {
    Kind.PLATEAU: (
        "A plateau means that the last quarter of the game adds less than a tenth as much as an "
        "average earlier quarter."
    ),
    Kind.RUNAWAY: (
        "Runaway growth means that the gain more than doubles from the second quarter of the "
        "game to the third, and again from the third to the last."
    ),
}


class Verdict(NamedTuple):
    """One shape of one number, with the line-ups that show it, weakest first."""

    kind: Kind
    title: str
    trends: list[Trend]

    @property
    def definition(self) -> str:
        return DEFINITIONS[self.kind]

    @property
    def evidence(self) -> str:
        best = self.trends[-1]
        return (
            f"{percent(best.share.value)} (95% interval {span(best.share)}) of "
            f"{count(best.games, 'game')} by {best.bots} bots."
        )


class ProgressReport:
    def __init__(self, playtest: Playtest) -> None:
        self.look, self.setup = playtest.folder.look, playtest.study.trial.setup
        tables = tables_of(playtest.study) if has_progress(self.setup) else []
        self.tables = [table for table in tables if table.confirm.games >= GAMES_TO_SHOW] or tables
        self.numbers = numbers_in(self.tables)
        self.milestones = milestones_in(table.confirm for table in self.tables)
        shapes = groupby(trends_in(self.tables), key=lambda trend: (trend.kind, trend.number))
        self.verdicts = [self._verdict(list(trends)) for _, trends in shapes]

    def __bool__(self) -> bool:
        return bool(self.numbers or self.milestones)

    def label(self, number: str) -> str:
        """A number's name at the table."""
        if number == SCORE:
            return self.look.score
        return self.look.labels.get(number, number.replace("_", " "))

    def _verdict(self, trends: list[Trend]) -> Verdict:
        best = trends[-1]
        what = f"Growth in {self.label(best.number)}"
        bots = listing([trend.bots for trend in trends])
        who = "every bot" if len(trends) == len(self.tables) > 1 else bots
        if best.kind == Kind.RUNAWAY:
            return Verdict(best.kind, f"{what} runs away, for {who}.", trends)
        soonest, *_, latest = sorted(trend.turn or 0 for trend in trends * 2)
        when = f"turn {soonest:,}" if soonest == latest else f"turns {soonest:,} to {latest:,}"
        stops = "New milestones dry up" if best.number == MILESTONES else f"{what} all but stops"
        return Verdict(best.kind, f"{stops} by about {when}, for {who}.", trends)

    @property
    def all_clear(self) -> str:
        """What to say when there is no verdict."""
        judged = max(table.confirm.events[Kind.JUDGED, SCORE] for table in self.tables)
        if judged < GAMES_TO_TELL:
            return "The games are too short or too few to tell a plateau or runaway growth."
        return "These games show no plateau and no runaway growth."

    @property
    def at_the_end(self) -> str:
        return (
            f"after {count(self.setup.max_turns, 'turn')}" if self.setup.endless else "at the end"
        )

    def on_a_terminal(self) -> Table:
        """The weakest bot beside the strongest."""
        ends = thinned(self.tables, 2)
        headings = [Column(Text(f"{t.label}, {count(t.confirm.games, 'game')}")) for t in ends]
        table = Table("", *headings, box=None, pad_edge=False, header_style="dim")
        if SCORE in self.numbers:
            scores = [_ranged(final_score(sample.confirm)) for sample in ends]
            table.add_row(Text(f"{self.look.score} {self.at_the_end}"), *scores)
        for name in thinned(self.milestones, MILESTONES_ON_A_TERMINAL):
            table.add_row(Text(name), *(_arrival(*reaching(t.confirm, name)) for t in ends))
        return table

    def to_json(self) -> dict[str, Any]:
        return {
            "trends": [
                {
                    "kind": trend.kind,
                    "title": verdict.title,
                    "definition": verdict.definition,
                    **{name: getattr(trend, name) for name in ("number", "bots", "games", "turn")},
                    **trend.share.to_json(),
                }
                for verdict in self.verdicts
                for trend in verdict.trends
            ],
            "tables": list(map(self._table_data, self.tables)),
        }

    def _table_data(self, table: Sample) -> dict[str, Any]:
        arrivals = {name: reaching(table.confirm, name) for name in self.milestones}
        return {
            "bots": table.label,
            "games": table.confirm.games,
            "score": final_score(table.confirm).to_json(),
            "numbers": {
                name: [{"turn": turn, **level.to_json()} for turn, level in curve_of(table, name)]
                for name in self.numbers
            },
            "milestones": [
                {"name": name, "reached": share.to_json(), "turn": turn and turn.to_json()}
                for name, (share, turn) in arrivals.items()
            ],
        }


def _ranged(estimate: Estimate) -> str:
    return figure(estimate.value) + (f" ({span(estimate, False)})" if estimate.interval else "")


def _arrival(share: Estimate, turn: Estimate | None) -> str:
    if turn is None:
        return "never"
    return f"turn {_ranged(turn)}" + (f", in {percent(share.value)}" if share.value < 1 else "")
