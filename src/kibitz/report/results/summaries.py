"""A report in brief, to be kept, listed, and set against the next version's."""

from pathlib import Path

from kibitz.engine.base.data import Json
from kibitz.engine.base.wording import count
from kibitz.lab.balance.wording import pair_title
from kibitz.lab.playtest.findings import Finding
from kibitz.lab.playtest.playtests import Playtest, Witness
from kibitz.lab.simulation.metrics import metrics_of, title_of
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.estimates import Estimate, as_json
from kibitz.lab.study.studies import Sample, Study
from kibitz.lab.study.trust import Trust, with_training_noise
from kibitz.lab.variants.comparisons import Variant
from kibitz.report.results.balances import BalanceReport
from kibitz.report.results.variants import comparison_heading, verdict_of
from kibitz.report.words import verdicts


def playtest_summary(playtest: Playtest, records: list[Path]) -> Json:
    """Reports with the same `setup` can be set against each other. The strongest bots lead."""
    study, trial = playtest.study, playtest.study.trial
    samples = sorted(study.tables, key=lambda sample: -study.strength(sample.bot))
    return {
        "setup": verdicts.setup_text(trial),
        "extent": count(playtest.games, "bot game"),
        "verdict": [verdicts.headline(playtest)],
        "trust": verdicts.trust_text(playtest.trust),
        "findings": [
            _finding(finding, witness, record)
            for (finding, witness), record in zip(playtest.findings, records, strict=True)
        ],
        "unsettled": [each.question for each in playtest.open_questions],
        "not_done": study.skipped,
        "unchecked": playtest.unchecked,
        "experimented": any(tried.arms for tried in study.experiments),
        "series": [
            _series(f"{s.label} bots", s.confirm.games, _metrics(study, s), trial)
            for s in samples
            if s.confirm.games
        ],
    }


def _metrics(study: Study, table: Sample) -> dict[str, Estimate]:
    """The next version's bots will be trained afresh, so the luck of that is allowed for."""
    metrics, again = metrics_of(table.confirm, table.trial), study.retrained
    if table is not study.learned or not (again and again.confirm.games):
        return metrics
    others = metrics_of(again.confirm, again.trial)
    return {name: with_training_noise(each, others.get(name)) for name, each in metrics.items()}


def balance_summary(report: BalanceReport) -> Json:
    flawed = [row for row in report.rows if row.is_flawed]
    told = [f"{report.title_of(row)} {report.advice_for(row)}".strip() for row in flawed]
    return {
        "setup": f"{verdicts.setup_text(report.trial)}, every card",
        "extent": count(report.balance.games, "bot game"),
        "verdict": [report.headline, *told, *(pair_title(p) for p in report.pairs if p.is_broken)],
        "trust": verdicts.trust_text(report.balance.trust),
        "findings": [],
        "unsettled": [],
        "series": [],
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


def comparison_summary(variants: list[Variant], trust: Trust) -> Json:
    first, varied = variants[0].trial, variants[0].settings
    setup = [count(first.players, "player")] if "players" not in varied else []
    if "edition" not in varied and first.config.edition != "default":
        setup.append(f"edition {first.config.edition}")
    return {
        "setup": ", ".join([*setup, *(f"varying {name}" for name in varied)]),
        "extent": comparison_heading(variants),
        "verdict": verdict_of(variants, trust),
        "trust": verdicts.trust_text(trust),
        "findings": [],
        "unsettled": [],
        "series": [
            _series(f"{v.label}, {verdicts.bots_text(v.trial)}", v.tally.games, v.metrics, v.trial)
            for v in variants
        ],
    }


def _series(label: str, games: int, metrics: dict[str, Estimate], trial: Trial) -> Json:
    titles = {name: title_of(name, trial) for name in metrics}
    return {"label": label, "games": games, "metrics": as_json(metrics), "titles": titles}
