"""An option is never worth it: forbidding it costs nothing, and forcing it loses."""

from collections.abc import Iterator
from functools import partial

from kibitz.lab.measures.formatting import points, prompt_text
from kibitz.lab.playtest.findings import FindingText, Hypothesis
from kibitz.lab.stats.estimates import Estimate
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import ALWAYS, NEVER, ONLY, Experiment, Sample, Study, edge

COSTLY = -0.15
NOT_MISSED = -0.12


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    for experiment in study.experiments:
        if experiment.tactic and ONLY not in experiment.arms:
            prompt, feature = experiment.tactic
            yield Hypothesis(
                "useless-option",
                f"At {prompt_text(prompt)}, is {feature} ever worth it?",
                [experiment.arms[ALWAYS]],
                edge,
                COSTLY,
                partial(_tell, experiment),
                below=True,
                nominated=True,
                also_above=(experiment.arms[NEVER], NOT_MISSED),
            )


def _tell(experiment: Experiment, sample: Sample, tally: Tally, cost: Estimate) -> FindingText:
    assert experiment.tactic is not None
    prompt, feature = experiment.tactic
    missed = edge(experiment.arms[NEVER].confirm)
    title = f"At {prompt_text(prompt)}, the bots find no use for {feature}."
    detail = (
        f"A player who must choose it whenever it is offered wins {points(cost.value)}. "
        f"One who may never choose it wins {points(missed.value)}."
    )
    return FindingText("note", title, detail, (Kind.DOMINANT, prompt))
