"""The charts of a progress report."""

from collections.abc import Iterator

from kibitz.lab.measures.growth import SCORE
from kibitz.lab.measures.milestones import reaching, thinned
from kibitz.lab.simulation.metrics import final_score
from kibitz.lab.stats.estimates import Estimate
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.trends import curve_of
from kibitz.report.charts import charts
from kibitz.report.charts.charts import Point
from kibitz.report.charts.figures import Figure, numbers_of
from kibitz.report.words.progress import ProgressReport

MOST_NUMBERS, MOST_MILESTONES = 10, 16


def progress_figures(progress: ProgressReport, bots: list[str]) -> Iterator[Figure]:
    """`bots` fixes the colours, as in the rest of the report."""
    if SCORE in progress.numbers:
        yield _final_scores(progress, bots)
    if progress.milestones:
        yield _milestones(progress, bots)
    judged = [verdict.trends[0].number for verdict in progress.verdicts]
    first = sorted(progress.numbers, key=lambda name: name != SCORE and name not in judged)
    for number in first[:MOST_NUMBERS]:
        if figure := _over_time(progress, number, bots):
            yield figure


def milestone_rows(
    progress: ProgressReport,
) -> list[tuple[str, list[tuple[Estimate, Estimate | None]]]]:
    return [
        (name, [reaching(table.confirm, name) for table in progress.tables])
        for name in thinned(progress.milestones, MOST_MILESTONES)
    ]


def _runs_away(progress: ProgressReport, number: str) -> bool:
    return any(v.kind == Kind.RUNAWAY and v.trends[0].number == number for v in progress.verdicts)


def _final_scores(progress: ProgressReport, bots: list[str]) -> Figure:
    points = [Point(table.label, "", final_score(table.confirm)) for table in progress.tables]
    title = _capital(f"{progress.label(SCORE)} {progress.at_the_end}")
    caption = "If good choices matter, the other bots do much better than random."
    return Figure(title, caption, charts.dots(points, bots, "Average"), numbers_of(points, False))


def _milestones(progress: ProgressReport, bots: list[str]) -> Figure:
    points = [
        Point(table.label, name, turn)
        for name, arrivals in milestone_rows(progress)
        for table, (_, turn) in zip(progress.tables, arrivals, strict=True)
        if turn
    ]
    caption = "In the games that get there. The table below says how many do."
    svg = charts.timeline(points, bots)
    return Figure("Time to each milestone", caption, svg, numbers_of(points, False))


def _over_time(progress: ProgressReport, number: str, bots: list[str]) -> Figure | None:
    points = [
        Point(table.label, turn, level)
        for table in progress.tables
        for turn, level in curve_of(table, number)
    ]
    if len({point.x for point in points}) < 2:
        return None
    steep = _runs_away(progress, number)
    notes = ["Each step up the scale multiplies the number."] * steep
    if not progress.setup.endless:
        notes.append("The chart stops when three quarters of the games are over.")
    svg = charts.score_lines(points, bots, "Average", multiplying=steep)
    title = _capital(f"{progress.label(number)} over time")
    return Figure(title, " ".join(notes), svg, numbers_of(points, False))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
