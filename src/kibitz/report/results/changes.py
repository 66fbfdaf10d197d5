"""What changed between the summaries of two rules versions."""

from collections.abc import Mapping, Sequence
from math import hypot
from statistics import NormalDist
from typing import NamedTuple

from kibitz.engine.base.data import Json
from kibitz.engine.base.wording import count
from kibitz.lab.measures.formatting import figure, metric_label, span
from kibitz.lab.simulation.metrics import is_share
from kibitz.lab.stats.estimates import ALPHA, Estimate, holm
from kibitz.report.results.variants import value_text

FAR_FEWER = 0.25
NEED_EXPERIMENTS = ("dominant-strategy", "useless-option", "card-imbalance")
_NORMAL = NormalDist()


class Shift(NamedTuple):
    series: str
    metric: str
    before: Estimate
    after: Estimate

    @property
    def gap(self) -> Estimate:
        """Its interval is built from the two others, by Newcombe's square-and-add."""
        old, new = self.before, self.after
        value = new.value - old.value
        if old.interval is None or new.interval is None:
            return Estimate(value, None, 0)
        down = hypot(new.value - new.interval[0], old.interval[1] - old.value)
        up = hypot(new.interval[1] - new.value, old.value - old.interval[0])
        return Estimate(value, (value - down, value + up), 0)

    @property
    def p_value(self) -> float:
        gap = self.gap
        if gap.interval is None or not gap.value:
            return 1.0
        reach = abs(gap.value - gap.interval[gap.value < 0])
        z = _NORMAL.inv_cdf(ALPHA / 2) * abs(gap.value)
        return _NORMAL.cdf(z / reach) if reach else 0.0


def changes_since(earlier: Sequence[Json], summary: Json) -> Json | None:
    """Against the latest report of other rules with the same setup, if there is one."""
    alike = (each for each in earlier if each["setup"] == summary["setup"])
    before = next((each for each in alike if each["fingerprint"] != summary["fingerprint"]), None)
    if before is None:
        return None
    if before.get("play") and before["play"] == summary.get("play"):
        return {"since": before["fingerprint"], "came": [], "went": [], "tables": [], "same": True}
    return {
        "since": before["fingerprint"],
        "came": _only_in(summary, before, "It may have been there before"),
        "went": _only_in(before, summary, "It may still be there"),
        "tables": _tables(before, summary),
    }


def _identity(finding: Json) -> tuple[str, str | None]:
    """Titles hold figures and line numbers, which move."""
    return finding["question"], finding["fault"] and finding["fault"]["source"]


def _only_in(one: Json, other: Json, doubt: str) -> list[Json]:
    shared = set(map(_identity, other["findings"]))
    return [
        {
            "severity": finding["severity"],
            "title": finding["title"],
            "doubt": f"{doubt}: {why}." if (why := _why_missed(finding, one, other)) else "",
        }
        for finding in one["findings"]
        if _identity(finding) not in shared
    ]


def _why_missed(finding: Json, found_by: Json, run: Json) -> str | None:
    """Why `run`'s silence about a finding may mean nothing."""
    games, theirs = (sum(series["games"] for series in s["series"]) for s in (run, found_by))
    if any(each["kind"] == "crash" for each in run["findings"]):
        return "a crash could hide it"
    if finding["question"] in run["unsettled"] or games < FAR_FEWER * theirs:
        return "too few games to tell"
    if finding["kind"] in (run.get("unchecked") or ()):
        return "that check was not done"
    if (
        run.get("unchecked") is None
        and finding["kind"] in NEED_EXPERIMENTS
        and not run["experimented"]
    ):
        return "no experiments were made"
    return None


def _tables(before: Json, after: Json) -> list[Json]:
    """One for each line-up that both played. Holm's correction runs over them all."""
    olds = {series["label"]: series for series in before["series"]}
    pairs = [(olds[new["label"]], new) for new in after["series"] if new["label"] in olds]
    shifts = [
        Shift(new["label"], name, _estimate(old["metrics"][name]), _estimate(now))
        for old, new in pairs
        for name, now in new["metrics"].items()
        if name in old["metrics"]
    ]
    judged = list(zip(shifts, holm([shift.p_value for shift in shifts]), strict=True))
    return [
        {
            "heading": new["label"],
            "columns": [
                f"Before: {count(old['games'], 'game')}",
                f"Now: {count(new['games'], 'game')}",
                "Change",
            ],
            "rows": [
                _row(shift, clear, new.get("titles", {}))
                for shift, clear in judged
                if shift.series == new["label"]
            ],
            "notes": (
                ["Learned bots were trained afresh. The intervals allow for that."]
                if "learned" in new["label"]
                else []
            ),
        }
        for old, new in pairs
    ]


def _estimate(stored: Json) -> Estimate:
    return Estimate(stored["estimate"], stored["interval"] and tuple(stored["interval"]), 0)


def _row(shift: Shift, clear: bool, titles: Mapping[str, str]) -> Json:
    name, gap = shift.metric, shift.gap
    cells: list[Json] = [
        {"value": value_text(name, side), "detail": span(side, is_share(name))}
        for side in (shift.before, shift.after)
    ]
    scale, unit = (100, " points") if is_share(name) else (1, "")
    ends = " to ".join(_signed(end * scale) for end in gap.interval or ())
    change = _signed(gap.value * scale) + unit if clear else "Within noise"
    if gap.interval is None:
        cells.append({"value": "Too few games", "detail": "", "clear": False})
    else:
        cells.append({"value": change, "detail": ends + unit, "clear": clear})
    return {"label": titles.get(name) or metric_label(name), "cells": cells}


def _signed(value: float) -> str:
    return f"+{figure(value)}" if value > 0 else figure(value)
