"""The figures of a report: which numbers each chart shows, and its caption."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kibitz.engine.rules.setups import stats_of
from kibitz.engine.state.outcomes import HORIZON
from kibitz.lab.measures.formatting import figure, percent, span
from kibitz.lab.measures.game_stats import LAST, LEADER, MILLISECONDS
from kibitz.lab.measures.growth import has_progress
from kibitz.lab.playtest.playtests import Playtest
from kibitz.lab.simulation.metrics import SHARE, metrics_of, seat_shares
from kibitz.lab.stats.estimates import Estimate, mean, rate
from kibitz.lab.stats.tallies import Tally, median_of, moments_of
from kibitz.lab.study.studies import Sample
from kibitz.lab.study.trends import STILL_PLAYING
from kibitz.report.charts import charts
from kibitz.report.charts.charts import Point
from kibitz.report.words.insights import bouts_of, ladder_of
from kibitz.report.words.learning import curve_caption, learning_curve_of, outlook_text
from kibitz.report.words.verdicts import time_model

FEWEST_GAMES = 10
MOST_BINS = 10
MOST_ENDINGS = 8


class Figure(NamedTuple):
    """`numbers` is the chart as a table: line-up, category, value and interval."""

    title: str
    caption: str
    svg: str
    numbers: list[tuple[str, str, str, str]]


def numbers_of(points: list[Point], as_percent: bool) -> list[tuple[str, str, str, str]]:
    show = percent if as_percent else figure
    return [
        (series, f"{x} {line}".strip(), show(estimate.value), span(estimate, as_percent))
        for series, x, estimate, line in points
    ]


class FigureSet:
    def __init__(self, playtest: Playtest) -> None:
        self.playtest, self.study = playtest, playtest.study
        tables = [sample for sample in self.study.tables if sample.confirm.games]
        self.tables = [s for s in tables if s.confirm.games >= FEWEST_GAMES] or tables
        self.duels = [duel for duel in self.study.duels if duel.confirm.games]
        # Only line-ups that played: a timed run and its --plan differ in those that did not.
        labels = [sample.label for sample in tables] + [duel.bot for duel in self.duels]
        self.bots = list(dict.fromkeys(labels))

    def colour_of(self, label: str) -> str:
        return charts.COLOURS[self.bots.index(label) % len(charts.COLOURS)]

    def figures(self) -> Iterator[Figure]:
        if not self.tables:
            return
        if any(sample.confirm.teams for sample in self.tables):
            yield self._teams()
        if self.study.trial.setup.competitive and any(sample.confirm.won for sample in self.tables):
            yield self._seats()
        some_end = any(set(sample.confirm.endings) != {HORIZON} for sample in self.tables)
        if some_end:
            yield self._length()
        if any(sample.confirm.measures[MILLISECONDS].count for sample in self.tables):
            yield self._minutes()
        if some_end:
            yield self._endings()
        if has_progress(self.study.trial.setup):  # That section has the scores.
            return
        series = [(sample.label, sample.confirm) for sample in self.tables]
        caption = (
            "Only games that ended are counted. The chart stops when three quarters of them are "
            "over."
        )
        if scores := self.scores("Scores over time", caption, series, (LEADER, LAST)):
            yield scores

    def _seats(self) -> Figure:
        points = [
            Point(sample.label, str(seat + 1), share)
            for sample in self.tables
            for seat, share in enumerate(seat_shares(sample.confirm, sample.trial))
        ]
        caption, fair = "Seat 1 goes first. Ties are split.", self._fair_share
        caption += " The dashed line is a fair share of all games." if fair else ""
        svg = charts.share_bars(points, self.bots, "Seat", fair)
        return Figure("Wins by seat", caption, svg, numbers_of(points, True))

    @property
    def _fair_share(self) -> float | None:
        return None if self.study.trial.setup.has_teams else 1 / self.study.trial.players

    def _teams(self) -> Figure:
        teams = sorted({team for sample in self.tables for team in sample.confirm.teams})
        points = [
            Point(sample.label, team, mean(sample.confirm.team_shares(team), SHARE))
            for team in teams
            for sample in self.tables
        ]
        svg = charts.share_bars(points, self.bots, None)
        return Figure("Wins by team", "Draws are split.", svg, numbers_of(points, True))

    def _minutes(self) -> Figure:
        lengths = [(s.label, metrics_of(s.confirm, s.trial).get("minutes")) for s in self.tables]
        points = [Point(label, "", minutes) for label, minutes in lengths if minutes]
        svg = charts.dots(points, self.bots, "Minutes, on average")
        return Figure(
            "Playing time", time_model(self.tables[0].confirm), svg, numbers_of(points, False)
        )

    def _length(self) -> Figure:
        lengths = sum((sample.confirm.turns for sample in self.tables), Counter[int]())
        points = [
            Point(sample.label, label, _share_within(sample.confirm, turns))
            for label, turns in _bins(min(lengths), median_of(lengths, 0.995), max(lengths))
            for sample in self.tables
        ]
        means = [(sample.label, mean(moments_of(sample.confirm.turns))) for sample in self.tables]
        averages = "; ".join(f"{bots} {figure(m.value)} ({span(m, False)})" for bots, m in means)
        svg = charts.share_bars(points, self.bots, "Turns")
        return Figure("Game length", f"Average turns: {averages}.", svg, numbers_of(points, True))

    def _endings(self) -> Figure:
        endings = sum((sample.confirm.endings for sample in self.tables), Counter[str]())
        points = [
            Point(sample.label, ending, rate(sample.confirm.endings[ending], sample.confirm.games))
            for ending, _ in endings.most_common()
            for sample in self.tables
        ]
        caption = "How games ended."
        if endings["stalled"]:
            caption += (
                f" Stalled games were stopped after {self.study.trial.config.max_turns:,} turns."
            )
        svg = charts.share_bars(points[: MOST_ENDINGS * len(self.tables)], self.bots, None)
        return Figure("Endings", caption, svg, numbers_of(points, True))

    def scores(
        self, title: str, caption: str, series: list[tuple[str, Tally]], lines: tuple[str, str]
    ) -> Figure | None:
        """None for a game in which nobody scores along the way."""
        points = [
            Point(label, turn, mean(moments), name)
            for label, tally in series
            for line, name in zip(
                lines[: self.study.trial.players], ("leader", "last place"), strict=False
            )
            for (which, turn), moments in sorted(tally.course.items())
            if which == line and moments.count >= STILL_PLAYING * tally.course[line, 1].count
        ]
        if not any(point.estimate.value for point in points) or len({p.x for p in points}) < 2:
            return None
        bots = list(dict.fromkeys([*self.bots, *(label for label, _ in series)]))
        return Figure(title, caption, charts.score_lines(points, bots), numbers_of(points, False))

    def ladder(self) -> Figure | None:
        rungs = ladder_of(self.study)
        if not rungs or self.study.trial.setup.endless:
            return None
        points = [Point(rung.bot, "", rung.wins) for rung in rungs]
        games = "; ".join(f"{rung.bot} {rung.games:,}" for rung in rungs)
        fair, how = None, "How often a table of each bot wins."
        if self.study.trial.setup.competitive:
            fair, how = self._fair_share, "One such bot among random ones, in every seat in turn."
        line = " If the game were pure luck, every bot would be on the dashed line." if fair else ""
        svg = charts.dots(points, self.bots, "Share of wins", shares=True, fair=fair)
        return Figure("The ladder", f"{how}{line} Games: {games}.", svg, numbers_of(points, True))

    def bouts(self) -> Figure | None:
        if not (rungs := bouts_of(self.study)) or self.study.trial.setup.endless:
            return None
        points, rival = [Point(r.bot, "", r.wins) for r in rungs], self.study.bouts[0].trial.bots[1]
        games = "; ".join(f"{rung.bot} {rung.games:,}" for rung in rungs)
        line = " A bot beyond the dashed line is the stronger." if self._fair_share else ""
        caption = f"One such bot among {rival} ones, in every seat in turn.{line} Games: {games}."
        svg = charts.dots(points, self.bots, "Share of wins", shares=True, fair=self._fair_share)
        return Figure("Head to head", caption, svg, numbers_of(points, True))

    def learning(self) -> Figure | None:
        if not (policy := self.study.policy) or not policy.curve:
            return None
        points = [Point("learned", games, result) for games, result in learning_curve_of(policy)]
        caption = f"{curve_caption(self.study.trial, policy)} {outlook_text(policy)}"
        svg = charts.learning_curve(points, self.bots, policy.counts_wins)
        return Figure(
            "How the learned bot improved", caption, svg, numbers_of(points, policy.counts_wins)
        )

    def stats(self) -> Iterator[Figure]:
        for name, stat in stats_of(self.playtest.folder.rules).items():
            counted = [sample for sample in self.tables if sample.confirm.stats[name].count]
            points = [Point(s.label, "", mean(s.confirm.stats[name])) for s in counted]
            if points:
                ranges = "; ".join(_usual_range(sample, name) for sample in counted)
                svg = charts.dots(points, self.bots, f"{name}, average in a game")
                caption = f"Four games in five lie within: {ranges}."
                yield Figure(stat.about or name, caption, svg, numbers_of(points, False))


def _usual_range(sample: Sample, stat: str) -> str:
    low, high = (median_of(sample.confirm.stat_values[stat], share) for share in (0.1, 0.9))
    return f"{sample.label} {figure(low)} to {figure(high)}"


def _share_within(tally: Tally, turns: range) -> Estimate:
    return rate(sum(games for length, games in tally.turns.items() if length in turns), tally.games)


def _bins(shortest: int, usual_longest: int, longest: int) -> list[tuple[str, range]]:
    """At most about MOST_BINS spans of a round width. The last takes in any stragglers."""
    widths = (step * 10**power for power in range(8) for step in (1, 2, 5))
    width = next(w for w in widths if usual_longest - shortest < w * MOST_BINS)
    starts = list(range((shortest - 1) // width * width + 1, usual_longest + 1, width))
    bins = [
        (f"{max(s, 0)}-{s + width - 1}" if width > 1 else str(s), range(s, s + width))
        for s in starts
    ]
    if longest not in bins[-1][1]:
        bins[-1] = (f"{starts[-1]}+", range(starts[-1], longest + 1))
    return bins
