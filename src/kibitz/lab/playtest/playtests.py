"""A playtest: the study, its findings, their witnesses and their fixes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from kibitz.bots.base.specs import BotKind
from kibitz.engine.base.processes import Workers, result_of
from kibitz.engine.replay.records import Record
from kibitz.engine.replay.resume import ReplayedRecord, replay
from kibitz.engine.state.faults import Place, place_of
from kibitz.folder.loading import GameFolder
from kibitz.lab.balance.judging.passes import STAGES, BalancePass, run_pass
from kibitz.lab.balance.judging.screening import FIRST_ROUND
from kibitz.lab.experiments.coverage import run_coverage
from kibitz.lab.experiments.instant_wins import run_openings
from kibitz.lab.experiments.interventions import run_experiments
from kibitz.lab.playtest import imbalances
from kibitz.lab.playtest.detectors import crash, dead_end, stall
from kibitz.lab.playtest.detectors.difficulty import looks_lopsided
from kibitz.lab.playtest.findings import Finding, OpenQuestion, judge
from kibitz.lab.playtest.fixes import Fix, suggest_fixes
from kibitz.lab.playtest.weighing import weigh
from kibitz.lab.simulation.plans import Plan
from kibitz.lab.simulation.trials import Trial, record_game, with_policies
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.ladder import Ladder
from kibitz.lab.study.scheduler import Scheduler
from kibitz.lab.study.studies import Progress, Study
from kibitz.lab.study.trust import Level, Trust, doubts_about, trust_in

# Shares of a playtest's time.
OPENINGS, EXPERIMENTS, COVERAGE, FIXES, TABLES = 0.015, 0.07, 0.02, 0.14, 0.13
ASKED_EXPERIMENTS = 0.2
UNHURRIED_SECONDS = 120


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
    trust: Trust
    balance: BalancePass | None

    @property
    def games(self) -> int:
        return self.study.games + (self.balance.games if self.balance else 0)

    @property
    def unchecked(self) -> list[str]:
        """The kinds of finding that were not looked for."""
        study, has_experiments = self.study, any(each.arms for each in self.study.experiments)
        kinds = [] if self.balance else [*imbalances.KINDS]
        kinds += [] if has_experiments else [Kind.DOMINANT]
        kinds += [] if study.coverage else [Kind.DEAD_RULE]
        has_searched = any(d.kind is BotKind.SEARCH and d.latest.games for d in study.duels)
        return kinds + ([] if has_searched else ["luck"])

    @property
    def is_settled(self) -> bool:
        """Whether more time is unlikely to change what a designer does next."""
        if any(finding.severity == "broken" for finding, _ in self.findings):
            return True
        is_open = any(question.could_warn for question in self.open_questions)
        return self.trust.level is Level.GOOD and not is_open

    @property
    def crashed(self) -> bool:
        return any(finding.kind == "crash" for finding, _ in self.findings)


def run_until_settled(
    workers: Workers,
    trial: Trial,
    plan: Plan,
    chosen_bots: bool = False,
    asked: Sequence[str] = (),
    progress: Progress = lambda _what, _share: None,
    alert: Callable[[str], None] = lambda _: None,
) -> Playtest:
    """One playtest within the `plan` and, if that leaves things open, another that is longer.

    The second goes on from the first one's training, and its plan alone repeats the result.
    """
    first = run_playtest(workers, trial, plan, chosen_bots, asked, progress, alert)
    left = UNHURRIED_SECONDS - plan.elapsed
    if first.is_settled or left < plan.seconds:
        return first
    alert("Some results are still unclear, so the bots play on. --time sets a limit.")
    return run_playtest(workers, trial, Plan(left), chosen_bots, asked, progress, alert)


def run_playtest(
    workers: Workers,
    trial: Trial,
    plan: Plan,
    chosen_bots: bool = False,
    asked: Sequence[str] = (),
    progress: Progress = lambda _what, _share: None,
    alert: Callable[[str], None] = lambda _: None,
) -> Playtest:
    """With `chosen_bots`, only the trial's own line-up plays. `asked` names things to try out.

    `alert` is told what is broken as soon as that is known.
    """
    stage = Scheduler(workers, plan, progress)
    before, study = plan.elapsed, Study(with_policies(trial, workers, stage.tell))
    plan.began += plan.elapsed - before  # Training a bot that was named must leave time to play.
    ladder = Ladder(stage, study)
    stage.warm_up(trial)
    (ladder.explore_chosen if chosen_bots else ladder.look_first)()
    for title in _already_broken(study):
        alert(f"Already seen: {title}")
    if not chosen_bots:
        ladder.explore_thinkers()
    balance = _go_on(ladder, asked, chosen_bots)
    trust = trust_in(study, chosen_bots)
    findings, open_questions = weigh(study, balance, trust)
    records = [
        workers.executor.submit(record_game, f.witness_trial, f.example.game) for f in findings
    ]
    fixes = suggest_fixes(stage, study, findings)
    if not stage.looped:
        plan.refuse_unused(STAGES)
    witnessed = [
        (f, _witness(f, result_of(record))) for f, record in zip(findings, records, strict=True)
    ]
    results = witnessed, fixes, open_questions, plan, chosen_bots, asked, trust, balance
    return Playtest(trial.load()[0], study, *results)


def _already_broken(study: Study) -> list[str]:
    """One game is proof of these, so they need no fresh ones."""
    proofs = [h for detector in (crash, dead_end, stall) for h in detector.hypotheses(study)]
    return [finding.title for finding in judge(study, proofs)[0] if finding.severity == "broken"]


def _go_on(ladder: Ladder, asked: Sequence[str], chosen_bots: bool) -> BalancePass | None:
    """All the games after the first look at each line-up."""
    stage, study, plan, trial = ladder.stage, ladder.study, ladder.plan, ladder.study.trial
    if not (chosen_bots or ladder.is_too_slow):
        run_openings(stage, study, plan.share(OPENINGS))
    to_fix = (study.why_not_experiment or looks_lopsided(study)) and trial.config.options
    fixing, balance = plan.share(FIXES if to_fix else FIXES / 7), None
    pairs = [words for words in asked if " + " in words]
    singles = [words for words in asked if words not in pairs]
    run_coverage(stage, study, min(plan.share(COVERAGE), plan.left / 4))
    if trial.setup.only_scored:
        study.skipped.append("experiments count wins, and this game has none.")
    elif study.learned and study.policies and (asked or not study.why_not_experiment):
        # A weak bot's habits would only be open questions.
        if singles or plan.given or not any(doubts_about(study)):
            seconds = plan.share(ASKED_EXPERIMENTS if singles else EXPERIMENTS)
            run_experiments(stage, study, singles, min(seconds, plan.left / 2))
        else:
            study.skipped.append(
                "the bots' habits were not tested, because the bots are not yet strong enough."
            )
        if (pairs or not study.why_not_experiment) and not stage.looped:
            seconds = plan.left - fixing - plan.share(TABLES)
            balance = run_pass(stage, trial, study.policies, max(seconds, 0), pairs)
            if not balance and plan.was_asked(FIRST_ROUND):
                study.skipped.append("there was no time to judge each card and option.")
    elif study.why_not_experiment and (study.learned or study.declarations):
        study.skipped.append(study.why_not_experiment)
    ladder.confirm_all(reserve=fixing)
    return balance


def _witness(finding: Finding, record: Record) -> Witness:
    setup, fault = finding.witness_trial.setup, finding.example.fault
    again = replay(setup, record)
    stuck_at = again.last_asked if finding.kind in (Kind.STALL, "dead-end") else None
    return Witness(record, again, fault.place if fault else stuck_at or place_of(setup.rules))
