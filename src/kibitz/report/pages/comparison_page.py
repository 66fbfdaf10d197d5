"""A comparison as one HTML file that needs no network."""

from kibitz import __version__
from kibitz.lab.measures import formatting
from kibitz.lab.simulation.metrics import is_share, title_of
from kibitz.lab.study.trust import Trust
from kibitz.lab.variants.comparisons import Variant
from kibitz.report.charts import charts
from kibitz.report.charts.figures import Figure, numbers_of
from kibitz.report.pages.pages import TEMPLATES
from kibitz.report.results import variants
from kibitz.report.words import verdicts


def render_comparison(
    name: str, compared: list[Variant], trust: Trust, rerun: str, lab_link: str | None = None
) -> str:
    metrics = variants.metric_order(compared)
    return TEMPLATES.get_template("comparison.html").render(
        name=name,
        compared=compared,
        trust=trust,
        verdicts=verdicts,
        titles={metric: title_of(metric, compared[0].trial) for metric in metrics},
        metrics=metrics,
        figures=[figure for metric in metrics if (figure := _figure(metric, compared))],
        time_model=verdicts.time_model(compared[0].tally),
        rerun=rerun,
        lab_link=lab_link,
        version=__version__,
        is_share=is_share,
        variants=variants,
        wording=formatting,
    )


def _figure(metric: str, compared: list[Variant]) -> Figure | None:
    points = [charts.Point(v.label, "", v.metrics[metric]) for v in compared if metric in v.metrics]
    if not any(point.estimate.value for point in points):
        return None
    label, shares = title_of(metric, compared[0].trial), is_share(metric)
    svg = charts.variant_dots(points, "Share of games" if shares else "Average in a game", shares)
    return Figure(label, "", svg, numbers_of(points, shares))
