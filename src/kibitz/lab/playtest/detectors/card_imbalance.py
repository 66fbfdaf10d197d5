"""Being dealt one card changes a player's chances a lot."""

from collections.abc import Iterator
from functools import partial

from kibitz.lab.measures.formatting import points
from kibitz.lab.playtest.findings import FindingText, Hypothesis, Severity
from kibitz.lab.stats.estimates import Estimate
from kibitz.lab.stats.tallies import Example, Tally
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import CONFIRM, DEALT, EXPLORE, Sample, Study, edge

THRESHOLD = 0.1
WARNING_ABOVE = 0.4


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    for experiment in study.experiments:
        if (card := experiment.card) and study.learned:
            is_weak = study.learned.explore.measures[Kind.HELD, card].total < 0
            yield Hypothesis(
                "card-imbalance",
                f"Is {card} much {'weaker' if is_weak else 'stronger'} than other cards?",
                [experiment.arms[DEALT]],
                edge,
                -THRESHOLD if is_weak else THRESHOLD,
                partial(_tell, card, study.learned),
                below=is_weak,
                nominated=True,
            )


def _tell(card: str, learned: Sample, sample: Sample, tally: Tally, lead: Estimate) -> FindingText:
    title = (
        f"{card} is {'strong' if lead.value > 0 else 'weak'}: "
        f"a player who is dealt it wins {points(lead.value)}."
    )
    detail = "In these games it took the place of the first card that one player would have got."
    # A rigged game cannot be replayed from its seed, so the witness is an honest one.
    stage = CONFIRM if (Kind.HELD, card) in learned.confirm.examples else EXPLORE
    example = getattr(learned, stage).examples.get((Kind.HELD, card), Example(0))
    severity: Severity = "warning" if abs(lead.value) > WARNING_ABOVE else "note"
    return FindingText(
        severity, title, detail, (Kind.HELD, card), example, learned.trial.at_stage(stage)
    )
