"""Hypotheses, and the findings that survive fresh games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kibitz.bots.base.specs import BotKind
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.estimates import Estimate, holm, rate
from kibitz.lab.stats.tallies import Example, Tally
from kibitz.lab.stats.topics import Topic
from kibitz.lab.study.studies import CONFIRM, EXPLORE, Sample, Study
from kibitz.lab.study.trust import with_training_noise

Severity = Literal["broken", "warning", "note"]
Verdict = Literal["holds", "does not hold", "too few games to tell", "not tested"]

SEVERITIES: tuple[Severity, ...] = ("broken", "warning", "note")
HEADLINE_GAMES = 30
# What these find is only as true as the bots are good.
ABOUT_PLAY = ("dominant-strategy", "luck", "seat-advantage", "role-advantage")


class FindingText(NamedTuple):
    """A finding in words. The witness is the first game of `topic`, unless another is given."""

    severity: Severity
    title: str
    detail: str
    topic: Topic
    example: Example | None = None
    example_from: Trial | None = None


@dataclass(frozen=True)
class Hypothesis:
    """That `measure` lies above `threshold`, or with `below` under it, for one of `samples`.

    With a threshold of 0, one game is proof enough, and no correction is needed. A `nominated`
    hypothesis was suggested by other games. `also_above` is a second test that it must pass.
    `shown_for` are the line-ups to list as evidence, if not just those tested.
    """

    kind: str
    question: str
    samples: Sequence[Sample]
    measure: Callable[[Tally], Estimate]
    threshold: float
    tell: Callable[[Sample, Tally, Estimate], FindingText]
    below: bool = False
    nominated: bool = False
    shown_for: Sequence[Sample] = ()
    also_above: tuple[Sample, float] | None = None

    def leans(self, estimate: Estimate) -> bool:
        return estimate.value < self.threshold if self.below else estimate.value > self.threshold

    def p_value(self, estimate: Estimate) -> float:
        p_value = (estimate.p_below if self.below else estimate.p_above)(self.threshold)
        if self.also_above is None:
            return p_value
        sample, threshold = self.also_above
        return max(p_value, self.measure(sample.confirm).p_above(threshold))

    def is_suggested_by(self, sample: Sample) -> bool:
        if self.nominated or not self.threshold:
            return self.nominated
        estimate = self.measure(sample.explore) if sample.explore.games else None
        return estimate is not None and estimate.observations > 0 and self.leans(estimate)

    def is_open_after(self, sample: Sample) -> bool:
        """Whether the fresh games failed to rule it out."""
        estimate = self.measure(sample.confirm) if sample.confirm.games else None
        has_enough = self.nominated or sample.confirm.games >= HEADLINE_GAMES
        if has_enough and not (estimate and self.leans(estimate)):
            return False
        if self.also_above and self.measure(self.also_above[0].confirm).value < self.also_above[1]:
            return False
        return self.verdict(estimate) != "does not hold"

    def would_warn(self, sample: Sample) -> bool:
        tally = sample.latest
        if not (self.nominated or self.measure(tally).observations):
            tally = sample.explore  # A few fresh games may have shown nothing either way.
        return self.tell(sample, tally, self.measure(tally)).severity != "note"

    def verdict(self, estimate: Estimate | None) -> Verdict:
        if estimate is None or estimate.interval is None:
            return "too few games to tell"
        low, high = estimate.interval
        if low > self.threshold:
            return "does not hold" if self.below else "holds"
        if high < self.threshold:
            return "holds" if self.below else "does not hold"
        return "too few games to tell"


def share_of(topic: Topic) -> Callable[[Tally], Estimate]:
    return lambda tally: rate(tally.events[topic], tally.games)


class Evidence(NamedTuple):
    bots: str
    games: int
    estimate: Estimate


@dataclass(frozen=True)
class Finding:
    kind: str
    question: str
    topic: Topic
    severity: Severity
    title: str
    detail: str
    trial: Trial
    tally: Tally
    estimate: Estimate
    example: Example
    witness_trial: Trial
    evidence: list[Evidence]
    strongest: str
    under_strongest: Verdict


class OpenQuestion(NamedTuple):
    """Something that the first games suggested and the fresh ones could not settle.

    `seemed` is what these bots found, if they are too weak for that to be a warning.
    """

    kind: str
    question: str
    could_warn: bool = False
    seemed: str = ""


class Test(NamedTuple):
    hypothesis: Hypothesis
    sample: Sample
    stage: str
    tally: Tally
    estimate: Estimate


def judge(study: Study, hypotheses: list[Hypothesis]) -> tuple[list[Finding], list[OpenQuestion]]:
    """Confirm on fresh games what exploring suggested, with Holm's correction over them all."""
    suggested = [
        (hypothesis, sample)
        for hypothesis in hypotheses
        for sample in hypothesis.samples
        if hypothesis.is_suggested_by(sample)
    ]
    tests = [
        Test(hypothesis, sample, CONFIRM, sample.confirm, hypothesis.measure(sample.confirm))
        for hypothesis, sample in suggested
        if sample.confirm.games
    ]
    passes = holm([test.hypothesis.p_value(test.estimate) for test in tests])
    passed = [
        test
        for test, passing in zip(tests, passes, strict=True)
        if passing and test.hypothesis.verdict(test.estimate) == "holds"
    ]
    findings, open_questions = [], []
    for hypothesis in hypotheses:
        own = [test for test in passed if test.hypothesis is hypothesis] or _sightings(hypothesis)
        if own:
            findings.append(_publish(study, own))
        elif unsettled := [s for h, s in suggested if h is hypothesis and h.is_open_after(s)]:
            could_warn = any(map(hypothesis.would_warn, unsettled))
            open_questions.append(OpenQuestion(hypothesis.kind, hypothesis.question, could_warn))
    findings = _without_repeats(findings)
    findings.sort(key=lambda finding: SEVERITIES.index(finding.severity))
    return findings, open_questions


def _without_repeats(findings: list[Finding]) -> list[Finding]:
    """One tactic that is always best says all there is to say about its question."""
    best: dict[Topic, Finding] = {}
    for finding in sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity)):
        if finding.kind == "dominant-strategy":
            best.setdefault(finding.topic, finding)
    return [finding for finding in findings if best.get(finding.topic, finding) is finding]


def _sightings(hypothesis: Hypothesis) -> list[Test]:
    if hypothesis.threshold:
        return []
    for stage in (CONFIRM, EXPLORE):
        tallies = [(sample, getattr(sample, stage)) for sample in hypothesis.samples]
        tests = [
            Test(hypothesis, s, stage, t, hypothesis.measure(t)) for s, t in tallies if t.games
        ]
        if seen := [test for test in tests if test.estimate.value]:
            return seen
    return []


def _publish(study: Study, tests: list[Test]) -> Finding:
    """Of the line-ups with enough games, the worst result speaks; among equals, the strongest.

    For what is broken a quick bot comes first, since its games are played again to find a fix.
    """

    def claim_to_speak(test: Test) -> tuple[float, ...]:
        severity = test.hypothesis.tell(test.sample, test.tally, test.estimate).severity
        return (
            min(test.tally.games, HEADLINE_GAMES),
            -SEVERITIES.index(severity),
            not test.sample.trial.rotate,
            severity != "broken" or test.sample.kind not in (BotKind.LEARNED, BotKind.SEARCH),
            study.strength(test.sample.bot),
        )

    hypothesis, sample, stage, tally, estimate = max(tests, key=claim_to_speak)
    severity, title, detail, topic, example, example_from = hypothesis.tell(sample, tally, estimate)
    measured = [
        (other, tally if other is sample else other.confirm)
        for other in hypothesis.shown_for or hypothesis.samples
        if other is sample or other.confirm.games
    ]
    evidence = [
        Evidence(other.label.replace(", ", " against "), games.games, hypothesis.measure(games))
        for other, games in measured
    ]
    strongest = [
        row.estimate
        for row, (other, _) in zip(evidence, measured, strict=True)
        if other.bot.partition(" (")[0] == study.strongest
        and (other is sample or not other.trial.rotate)
    ]
    verdict = _under_strongest(hypothesis, estimate, strongest[0]) if strongest else "not tested"
    if sample is study.learned and (again := study.retrained) and again.confirm.games:
        estimate = with_training_noise(estimate, hypothesis.measure(again.confirm))
    if severity == "warning" and verdict == "does not hold" and hypothesis.kind in ABOUT_PLAY:
        severity = "note"
    return Finding(
        kind=hypothesis.kind,
        question=hypothesis.question,
        topic=topic,
        severity=severity,
        title=title,
        detail=detail,
        trial=sample.trial.at_stage(stage),
        tally=tally,
        estimate=estimate,
        example=example or tally.examples.get(topic, Example(0)),
        witness_trial=example_from or sample.trial.at_stage(stage),
        evidence=evidence,
        strongest=study.strongest,
        under_strongest=verdict,
    )


def _under_strongest(hypothesis: Hypothesis, published: Estimate, own: Estimate) -> Verdict:
    # Nothing can be shown to be 0, but it can be shown to be rarer than what was published.
    never_seen = not hypothesis.threshold and not own.value
    if (
        never_seen
        and own.interval
        and published.interval
        and own.interval[1] < published.interval[0]
    ):
        return "does not hold"
    return hypothesis.verdict(own)
