"""A playtest: the study, its findings, their witnesses and their fixes."""

from collections.abc import Sequence
from dataclasses import dataclass

from kibitz.engine.base.processes import Workers
from kibitz.engine.replay.records import Record
from kibitz.engine.replay.resume import ReplayedRecord, replay
from kibitz.engine.state.faults import Place, place_of
from kibitz.folder.loading import GameFolder
from kibitz.lab.experiments.coverage import run_coverage
from kibitz.lab.experiments.instant_wins import run_openings
from kibitz.lab.experiments.interventions import run_experiments
from kibitz.lab.playtest.detectors import hypotheses_about
from kibitz.lab.playtest.detectors.difficulty import looks_lopsided
from kibitz.lab.playtest.findings import Finding, OpenQuestion, judge
from kibitz.lab.playtest.fixes import Fix, suggest_fixes
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.trials import Trial, record_game, with_policies
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.ladder import Ladder
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.studies import Progress, Study

# Shares of a playtest's time.
OPENINGS, EXPERIMENTS, COVERAGE, FIXES = 0.015, 0.3, 0.05, 0.14


@dataclass(frozen=True)
class Witness:
    """A game that shows a finding, and the line of the rules that it points to."""

    record: Record
    replay: ReplayedRecord
    place: Place


@dataclass(frozen=True)
class Playtest:
    """`fixes` are by the position of their finding."""

    folder: GameFolder
    study: Study
    findings: list[tuple[Finding, Witness]]
    fixes: dict[int, Fix]
    open_questions: list[OpenQuestion]
    plan: Plan
    chosen_bots: bool
    asked: Sequence[str]

    @property
    def crashed(self) -> bool:
        return any(finding.kind == "crash" for finding, _ in self.findings)


def run_playtest(
    workers: Workers,
    trial: Trial,
    plan: Plan,
    chosen_bots: bool = False,
    asked: Sequence[str] = (),
    progress: Progress = lambda _what, _share: None,
) -> Playtest:
    """With `chosen_bots`, only the trial's own line-up plays. `asked` names things to try out."""
    stage = Scheduler(workers, plan, progress)
    study = _study(stage, with_policies(trial, workers, stage.tell), chosen_bots, asked)
    findings, open_questions = judge(study, hypotheses_about(study))
    records = [
        workers.executor.submit(record_game, f.witness_trial, f.example.game) for f in findings
    ]
    fixes = suggest_fixes(stage, study, findings)
    if not stage.looped:
        plan.refuse_unused()
    witnessed = [
        (f, _witness(f, record.result())) for f, record in zip(findings, records, strict=True)
    ]
    return Playtest(
        trial.load()[0], study, witnessed, fixes, open_questions, plan, chosen_bots, asked
    )


def _study(stage: Scheduler, trial: Trial, chosen_bots: bool, asked: Sequence[str]) -> Study:
    study, plan = Study(trial), stage.plan
    ladder = Ladder(stage, study)
    stage.warm_up(trial)
    if chosen_bots:
        ladder.explore_chosen()
    else:
        ladder.explore_all()
        run_openings(stage, study, plan.share(OPENINGS))
    to_fix = (study.why_not_experiment or looks_lopsided(study)) and trial.config.options
    fixing = plan.share(FIXES) if to_fix else plan.share(FIXES / 4)
    if trial.setup.only_scored:
        study.skipped.append("experiments count wins, and this game has none.")
    elif study.learned and (asked or not study.why_not_experiment):
        seconds = min(plan.share(EXPERIMENTS), plan.left / 2)
        run_experiments(stage, study, asked, seconds)
    elif study.why_not_experiment and (study.learned or study.declarations):
        study.skipped.append(study.why_not_experiment)
    run_coverage(stage, study, min(plan.share(COVERAGE), plan.left / 4))
    ladder.confirm_all(reserve=fixing)
    return study


def _witness(finding: Finding, record: Record) -> Witness:
    setup, fault = finding.witness_trial.setup, finding.example.fault
    again = replay(setup, record)
    stuck_at = again.last_asked if finding.kind in (Kind.STALL, "dead-end") else None
    return Witness(record, again, fault.place if fault else stuck_at or place_of(setup.rules))
