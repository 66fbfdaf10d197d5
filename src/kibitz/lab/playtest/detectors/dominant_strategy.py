"""One tactic is always best: forcing it costs nothing, and forbidding it is ruinous.

At its worst, it is an answer that wins on the spot in the first round.
"""

from collections.abc import Iterator
from functools import partial

from kibitz.lab.measures.formatting import percent, points, prompt_text
from kibitz.lab.playtest.findings import FindingText, Hypothesis, share_of
from kibitz.lab.simulation.forced_answer import Declaration
from kibitz.lab.stats.estimates import Estimate
from kibitz.lab.stats.tallies import Tally
from kibitz.lab.stats.topics import Kind
from kibitz.lab.study.studies import ALWAYS, NEVER, ONLY, Experiment, Sample, Study, edge
from kibitz.lab.study.trust import stronger_than_learned

RUINOUS = -0.2
HARMLESS = -0.15
SURE = 0.9


def hypotheses(study: Study) -> Iterator[Hypothesis]:
    if study.declarations and (said := study.declarations[0].trial.declares):
        yield Hypothesis(
            "dominant-strategy",
            f"At {prompt_text(said.prompt)}, does “{said.answer}” win on the spot?",
            study.declarations[:1],
            share_of(said.topic),
            SURE,
            partial(_tell_of_a_sure_win, said),
            nominated=True,
            shown_for=study.declarations,
        )
    for experiment in study.experiments:
        if experiment.tactic and ONLY in experiment.arms:
            prompt, feature = experiment.tactic
            yield Hypothesis(
                "dominant-strategy",
                f"At {prompt_text(prompt)}, is {feature} always best?",
                [experiment.arms[NEVER]],
                edge,
                RUINOUS,
                partial(_tell, experiment, stronger_than_learned(study)),
                below=True,
                nominated=True,
                also_above=(experiment.arms[ALWAYS], HARMLESS),
            )


def _tell_of_a_sure_win(
    said: Declaration, sample: Sample, tally: Tally, won: Estimate
) -> FindingText:
    when = f"in turn {said.turn}" if said.turn else "before the first turn"
    title = f"At {prompt_text(said.prompt)}, choosing “{said.answer}” wins on the spot, {when}."
    detail = (
        f"A player who was made to choose it then won {percent(won.value)} of games, before "
        "anybody else could reply. Forbid it, or make it something that must be earned."
    )
    return FindingText("broken", title, detail, said.topic)


def _tell(
    experiment: Experiment, better: str | None, sample: Sample, tally: Tally, cost: Estimate
) -> FindingText:
    assert experiment.tactic is not None
    prompt, feature = experiment.tactic
    alone = edge(experiment.arms[ONLY].confirm)
    is_all_it_takes = not better and alone.interval is not None and alone.interval[0] > RUINOUS
    title = f"At {prompt_text(prompt)}, it is always best to choose {feature}"
    title += ", and nothing else matters." if is_all_it_takes else "."
    always = edge(experiment.arms[ALWAYS].confirm)
    detail = (
        f"After the bots adapt, a player who may never choose it wins {points(cost.value)}, and "
        f"one who must always choose it wins {points(always.value)}. One who does that and "
        f"otherwise plays at random wins {points(alone.value)}."
    )
    if better:
        detail += f" But {better} plays clearly better than these bots, so more than this matters."
    topic = (Kind.DOMINANT, prompt)
    return FindingText("warning" if is_all_it_takes else "note", title, detail, topic)
