"""All of a playtest's findings together, with what weak bots cannot show left as questions."""

import re
from collections.abc import Callable, Iterable

from kibitz.lab.balance.judging.passes import BalancePass
from kibitz.lab.playtest import imbalances
from kibitz.lab.playtest.detectors import hypotheses_about
from kibitz.lab.playtest.findings import ABOUT_PLAY, SEVERITIES, Finding, OpenQuestion, judge
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import Study
from kibitz.lab.study.trust import Level, Trust, stronger_than_learned

SOMETIMES_WON = 0.01


def weigh(
    study: Study, balance: BalancePass | None, trust: Trust
) -> tuple[list[Finding], list[OpenQuestion]]:
    findings, open_questions = judge(study, hypotheses_about(study))
    doubted = [*ABOUT_PLAY] if trust.level is not Level.GOOD else []
    doubted += [imbalances.ACTION] if stronger_than_learned(study) else []

    def is_doubted(finding: Finding) -> bool:
        if finding.kind == "difficulty":  # Better players would win what these bots sometimes do.
            return bool(doubted) and SOMETIMES_WON < finding.estimate.value < 0.5
        return finding.kind in doubted and finding.severity == "warning"

    if balance:
        findings = _merged(findings, imbalances.findings_in(balance, study), is_doubted)
        open_questions += imbalances.open_questions_in(balance)
    open_questions += [
        OpenQuestion(f.kind, f.question, True, f.title) for f in findings if is_doubted(f)
    ]
    kept = [finding for finding in findings if not is_doubted(finding)]
    return sorted(kept, key=lambda finding: SEVERITIES.index(finding.severity)), open_questions


def _merged(
    findings: list[Finding], more: Iterable[Finding], is_doubted: Callable[[Finding], bool]
) -> list[Finding]:
    """An experiment or a role may have found the same thing. The graver of the two speaks."""
    for new in more:
        name = re.compile(rf"(?<!\w){re.escape(new.topic[1])}(?!\w)")
        kinds = (Kind.DOMINANT, "role-advantage", imbalances.CARD, imbalances.USELESS)
        others = [f for f in findings if f.kind in kinds and f.topic[0] is not Kind.SUBJECT]
        same = [f for f in others if name.search(f.title.rpartition("”, ")[2])]
        rank = SEVERITIES.index(new.severity)
        is_news = all(SEVERITIES.index(f.severity) > rank or is_doubted(f) for f in same)
        if is_news or new.kind in (imbalances.PAIR, imbalances.LOOP):
            findings = [*(f for f in findings if f not in same), new]
    return findings
