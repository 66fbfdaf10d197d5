"""A report in brief, to be kept, listed, and set against the next version's."""

from pathlib import Path

from kibitz.engine.base.data import Json
from kibitz.engine.base.wording import count
from kibitz.lab.playtest.findings import Finding
from kibitz.lab.playtest.playtests import Playtest, Witness
from kibitz.lab.simulation.metrics import metrics_of
from kibitz.lab.stats.estimates import Estimate, as_json
from kibitz.lab.variants.comparisons import Variant
from kibitz.report import verdicts
from kibitz.report.variants import comparison_heading, verdict_of


def playtest_summary(playtest: Playtest, records: list[Path]) -> Json:
    """Reports with the same `setup` can be set against each other. The strongest bots lead."""
    study, trial = playtest.study, playtest.study.trial
    samples = sorted(study.tables, key=lambda sample: -study.strength(sample.bot))
    return {
        "setup": verdicts.setup_text(trial),
        "extent": count(study.games, "bot game"),
        "verdict": [verdicts.headline(playtest)],
        "findings": [
            _finding(finding, witness, record)
            for (finding, witness), record in zip(playtest.findings, records, strict=True)
        ],
        "unsettled": [question for _, question in playtest.open_questions],
        "experimented": any(tried.arms for tried in study.experiments),
        "series": [
            _series(f"{s.label} bots", s.confirm.games, metrics_of(s.confirm, s.trial))
            for s in samples
            if s.confirm.games
        ],
    }


def _finding(finding: Finding, witness: Witness, record: Path) -> Json:
    place, fault = witness.place, finding.example.fault
    error = {"file": Path(place.file).name, "line": place.line, "source": place.source}
    return {
        "kind": finding.kind,
        "question": finding.question,
        "severity": finding.severity,
        "title": finding.title,
        "evidence": verdicts.evidence_text(finding),
        "record": record.stem,
        "fault": error | {"message": fault.message} if fault and finding.kind == "crash" else None,
    }


def comparison_summary(variants: list[Variant]) -> Json:
    first, varied = variants[0].trial, variants[0].settings
    setup = [count(first.players, "player")] if "players" not in varied else []
    if "edition" not in varied and first.config.edition != "default":
        setup.append(f"edition {first.config.edition}")
    return {
        "setup": ", ".join([*setup, *(f"varying {name}" for name in varied)]),
        "extent": comparison_heading(variants),
        "verdict": verdict_of(variants),
        "findings": [],
        "unsettled": [],
        "series": [
            _series(f"{v.label}, {verdicts.bots_text(v.trial)}", v.tally.games, v.metrics)
            for v in variants
        ],
    }


def _series(label: str, games: int, metrics: dict[str, Estimate]) -> Json:
    return {"label": label, "games": games, "metrics": as_json(metrics)}
