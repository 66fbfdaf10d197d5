"""A balance pass's confirmed results, as findings."""

from collections.abc import Iterator

from kibitz.bots.base.specs import LEARNED
from kibitz.lab.balance.figures.measuring import NEARLY_ALWAYS
from kibitz.lab.balance.games.subjects import SubjectKind
from kibitz.lab.balance.judging.passes import BalancePass, Judged
from kibitz.lab.balance.judging.verdicts import Reason, Verdict, Yardstick
from kibitz.lab.balance.wording import claim_detail, claim_title, pair_detail, pair_title
from kibitz.lab.playtest.findings import Evidence, Finding, OpenQuestion, Severity
from kibitz.lab.stats.estimates import Estimate
from kibitz.lab.stats.tallies import Example, Tally
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import Study

CARD, ACTION, USELESS = "card-imbalance", "action-imbalance", "useless-option"
PAIR, LOOP = "broken-pair", "free-loop"
KINDS = (CARD, ACTION, USELESS, PAIR, LOOP)
COMMON = 0.6


def findings_in(found: BalancePass, study: Study) -> Iterator[Finding]:
    """What a broken pair or loop explains is not reported again by itself."""
    subjects = found.screening.design.catalogue.subjects
    games = found.confirming.results.games if found.confirming else 0

    def finding(
        kind: str, members: tuple[int, ...], severity: Severity, words: list[str], figure: Estimate
    ) -> Finding:
        question, title, detail = words
        first = subjects[members[0]]
        return Finding(
            kind=kind,
            question=question,
            topic=(Kind.SUBJECT, first.word or first.name),
            severity=severity,
            title=title,
            detail=detail,
            trial=found.witnesses,
            tally=Tally(games=games),
            estimate=figure,
            example=Example(found.census.wins.get(first.word or first.name, 0)),
            witness_trial=found.witnesses,
            evidence=[Evidence(LEARNED.name, games, figure)],
            strongest=study.strongest,
            under_strongest="holds" if study.strongest == LEARNED.name else "not tested",
        )

    for pair in found.pairs:
        if pair.is_broken or pair.loop:
            names = " + ".join(pair.names)
            question = f"Is {names} {'a loop that pays' if pair.loop else 'too strong together'}?"
            words = [question, pair_title(pair), pair_detail(pair)]
            severity: Severity = "warning" if pair.is_broken else "note"
            yield finding(LOOP if pair.loop else PAIR, pair.members, severity, words, pair.together)
    explained = {at for pair in found.pairs if pair.is_broken for at in pair.members}
    for judged in found.judged:
        measured, is_strong = judged.measured, judged.verdict is Verdict.TOO_STRONG
        if judged.claim and measured.number not in explained:
            is_a_card = measured.subject.kind is SubjectKind.CARD
            kind = CARD if is_a_card else ACTION if is_strong else USELESS
            question = f"Is {measured.subject.name} too {'strong' if is_strong else 'weak'}?"
            words = [question, claim_title(judged), claim_detail(judged)]
            severity = "warning" if is_strong and _is_grave(judged, found.yardstick) else "note"
            yield finding(kind, (measured.number,), severity, words, judged.claim.figure)


def _is_grave(judged: Judged, yardstick: Yardstick) -> bool:
    """A sound game has a best card too, which is always taken by those who can pay for it.

    A smaller edge matters if most players meet the thing, and no high price goes with it.
    """
    assert judged.claim
    measured = judged.measured
    is_no_choice = measured.subject.cost is None and (measured.usage.taken or 0) >= NEARLY_ALWAYS
    is_a_bargain = is_no_choice or measured.beats_dearer_cards
    if judged.reason.is_by_the_deal or (is_a_bargain and measured.usage.offered >= COMMON):
        return True
    return judged.claim.figure.value >= yardstick.overwhelming


def open_questions_in(found: BalancePass) -> Iterator[OpenQuestion]:
    for measured, _, reason, *_ in found.judged:
        edge, subject = measured.edge, measured.subject
        if reason is Reason.NOT_CONFIRMED and edge and edge.value > found.yardstick.large:
            kind = CARD if subject.kind is SubjectKind.CARD else ACTION
            yield OpenQuestion(kind, f"Is {subject.name} too strong?", could_warn=True)
