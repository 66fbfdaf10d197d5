"""Games run without a crash, a silent loop or a question that has no options."""

from kibitz.bots.base.specs import RANDOM
from kibitz.engine.state.faults import Fault
from kibitz.lab.checks.cases import Case
from kibitz.lab.measures.game_stats import vet


def check(case: Case) -> Fault | None:
    for bot in (RANDOM, *case.personas):
        match = case.match([bot]).keep(answers=True, log=True)
        if fault := vet(match, match.play()).fault:
            return fault
    return None
