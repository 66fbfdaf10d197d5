"""Charts with intervals, as SVG."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import altair as alt

from kibitz.lab.stats.estimates import Estimate
from kibitz.report.charts.chart_process import svg_of

# From Okabe and Ito's palette, which readers with colour blindness can tell apart.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7a7a7a")
WIDTH, HEIGHT = 360, 190
_INK, _FAINT = "#3d4451", "#e6e3dc"


class Point(NamedTuple):
    series: str
    x: str | int
    estimate: Estimate
    line: str = ""


def _rows(points: Sequence[Point]) -> alt.Chart:
    rows = []
    for series, x, estimate, line in points:
        low, high = estimate.interval or (estimate.value, estimate.value)
        rows.append(
            {"bots": series, "x": x, "line": line, "y": estimate.value, "low": low, "high": high}
        )
    return alt.Chart({"values": rows})


def _colour(bots: Sequence[str]) -> alt.Color:
    scale = alt.Scale(domain=list(bots), range=list(COLOURS))
    return alt.Color("bots:N", scale=scale, legend=None)


def _dashed(level: float) -> Any:
    return alt.Chart({"values": [{"y": level}]}).mark_rule(strokeDash=[4, 4], color=_INK)


def _svg(chart: Any, height: int = HEIGHT, width: int = WIDTH) -> str:
    spec = chart.to_dict(validate=False) | {"width": width, "height": height, "background": None}
    labels = {"labelFontSize": 12, "titleFontSize": 12, "labelColor": _INK, "titleColor": _INK}
    spec["config"] = {
        "font": "Helvetica, Arial, Liberation Sans, sans-serif",
        "view": {"stroke": None},
        "axis": labels
        | {
            "titleFontWeight": 400,
            "gridColor": _FAINT,
            "domain": False,
            "ticks": False,
            "labelPadding": 6,
        },
        "legend": labels | {"orient": "top", "title": None},
    }
    return svg_of(spec)


def share_bars(
    points: Sequence[Point], bots: Sequence[str], title: str | None, fair: float | None = None
) -> str:
    """A bar a line-up in each category, with a dashed line at `fair`."""
    order = list(dict.fromkeys(str(point.x) for point in points))
    crowded = sum(map(len, order)) > 44
    base = _rows(points).encode(
        x=alt.X("x:N", sort=order, title=title, axis=alt.Axis(labelAngle=-40 if crowded else 0)),
        xOffset=alt.XOffset("bots:N", sort=list(bots)),
    )
    share = alt.Y("y:Q", title="Share of games", axis=alt.Axis(format="%", tickCount=5))
    layers = [
        base.mark_bar().encode(y=share, color=_colour(bots)),
        base.mark_rule(color="#1d2330", strokeWidth=1.3).encode(y="low:Q", y2="high:Q"),
    ]
    if fair is not None:
        layers.append(_dashed(fair).encode(y="y:Q"))
    return _svg(alt.layer(*layers))


def dots(
    points: Sequence[Point],
    bots: Sequence[str],
    title: str,
    shares: bool = False,
    fair: float | None = None,
) -> str:
    """A dot and its interval for each line-up, with a dashed line at `fair`."""
    base = _rows(points).encode(
        y=alt.Y("bots:N", sort=[p.series for p in points], title=None), color=_colour(bots)
    )
    x = alt.X("y:Q", title=title, axis=alt.Axis(tickCount=6))
    if shares:
        x = alt.X(
            "y:Q",
            title=title,
            axis=alt.Axis(format="%", tickCount=5),
            scale=alt.Scale(domain=[0, 1]),
        )
    layers = [
        base.mark_circle(size=110, opacity=1).encode(x=x),
        base.mark_rule(strokeWidth=2).encode(x="low:Q", x2="high:Q"),
    ]
    if fair is not None:
        layers.append(_dashed(fair).encode(x="y:Q"))
    return _svg(alt.layer(*layers), height=30 * len(points))


def timeline(points: Sequence[Point], bots: Sequence[str]) -> str:
    """A row for each event, with a dot at the turn on which each line-up gets there."""
    events = list(dict.fromkeys(str(point.x) for point in points))
    base = _rows(points).encode(
        y=alt.Y("x:N", sort=events, title=None, axis=alt.Axis(grid=True, labelLimit=140)),
        yOffset=alt.YOffset("bots:N", sort=list(bots)),
        color=_colour(bots),
    )
    turn = alt.X("y:Q", title="Turn", axis=alt.Axis(tickCount=6, tickMinStep=1))
    dot = base.mark_circle(size=55, opacity=1).encode(x=turn)
    reach = base.mark_rule(strokeWidth=1.5).encode(x="low:Q", x2="high:Q")
    return _svg(alt.layer(dot, reach), height=max(28 * len(events), 60))


def score_lines(
    points: Sequence[Point],
    bots: Sequence[str],
    title: str = "Average score",
    multiplying: bool = False,
) -> str:
    turn = alt.X(
        "x:Q",
        title="Turn",
        axis=alt.Axis(tickMinStep=1, tickCount=6, grid=False),
        scale=alt.Scale(nice=False),
    )
    base = _rows(points).encode(x=turn, color=_colour(bots), detail="line:N")
    lines = list(dict.fromkeys(point.line for point in points))
    dash = alt.StrokeDash("line:N", sort=lines, legend=alt.Legend() if any(lines) else None)
    score = alt.Y("y:Q", title=title, axis=alt.Axis(tickCount=5))
    if multiplying:
        powers = len(f"{max(point.estimate.value for point in points):.0f}")
        ticks = [0, *(10.0**power for power in range(powers - 1, 0, -(powers // 5 + 1)))]
        axis = alt.Axis(values=ticks, format="~g" if powers > 12 else "~s")
        score = alt.Y("y:Q", title=title, axis=axis, scale=alt.Scale(type="symlog"))
    band = base.mark_area(opacity=0.18).encode(y="low:Q", y2="high:Q")
    return _svg(alt.layer(band, base.mark_line().encode(y=score, strokeDash=dash)))


def learning_curve(points: Sequence[Point], bots: Sequence[str], shares: bool) -> str:
    games = alt.X("x:Q", title="Games of training", axis=alt.Axis(tickCount=5, grid=False))
    base = _rows(points).encode(x=games, color=_colour(bots))
    axis = alt.Axis(format="%" if shares else ",", tickCount=5)
    result = alt.Y("y:Q", title="Share of wins" if shares else "Objective", axis=axis)
    band = base.mark_area(opacity=0.18).encode(y="low:Q", y2="high:Q")
    return _svg(alt.layer(band, base.mark_line(point=True).encode(y=result)))


def variant_dots(points: Sequence[Point], title: str, shares: bool) -> str:
    """A dot and its interval for each variant, in their own order."""
    base = _rows(points).encode(y=alt.Y("bots:N", sort=[p.series for p in points], title=None))
    x = alt.X("y:Q", title=title, axis=alt.Axis(format="%" if shares else ",", tickCount=5))
    dot = base.mark_circle(size=90, opacity=1, color=COLOURS[0]).encode(x=x)
    reach = base.mark_rule(strokeWidth=2, color=COLOURS[0]).encode(x="low:Q", x2="high:Q")
    return _svg(alt.layer(dot, reach), height=24 * len(points))


def strength_against_cost(cards: Sequence[tuple[Point, float]], verdicts: Sequence[str]) -> str:
    """A dot and its interval for each card at its cost. A point's `line` is its label, if any."""
    chart = _rows([point for point, _ in cards])
    alike = Counter[float]()
    for row, (_, cost) in zip(chart.data["values"], cards, strict=True):
        # Cards of one cost stand a little apart, to either side.
        alike[cost] += 1
        row["x"] = cost + min(alike[cost] // 2 * 0.09, 0.4) * (-1) ** alike[cost]
    colours = alt.Scale(domain=list(verdicts), range=[COLOURS[at] for at in (5, 1, 2, 0, 6)])
    base = chart.encode(
        x=alt.X(
            "x:Q",
            title="Cost",
            axis=alt.Axis(tickMinStep=1, grid=False),
            scale=alt.Scale(zero=False, padding=24),
        ),
        color=alt.Color("bots:N", scale=colours),
    )
    worth = alt.Y("y:Q", title="Wins gained", axis=alt.Axis(format="+%", tickCount=6))
    layers = [
        _dashed(0).encode(y="y:Q"),
        base.mark_rule(opacity=0.35).encode(y="low:Q", y2="high:Q"),
        base.mark_circle(size=70, opacity=1).encode(y=worth),
        base.mark_text(align="left", dx=8, fontSize=12).encode(y="y:Q", text="line:N"),
    ]
    return _svg(alt.layer(*layers), height=280, width=800)
