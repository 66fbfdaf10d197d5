"""A balance pass's results in a designer's words."""

from kibitz.lab.balance.figures.measuring import DEALT, FORBIDDEN, FORCED
from kibitz.lab.balance.games.subjects import Subject, SubjectKind
from kibitz.lab.balance.judging.pairs import Pair
from kibitz.lab.balance.judging.passes import Judged
from kibitz.lab.balance.judging.verdicts import Verdict
from kibitz.lab.measures.formatting import figure, games_in_100, listing, percent
from kibitz.lab.stats.estimates import Estimate


def more_or_less(effect: Estimate) -> str:
    """To follow "wins"."""
    return games_in_100(effect.value)


def called(subject: Subject) -> str:
    is_a_name = subject.kind is SubjectKind.CARD or subject.name[:1].isupper()
    return subject.name if is_a_name else subject.name.replace(subject.word, f"“{subject.word}”", 1)


def claim_title(judged: Judged) -> str:
    assert judged.claim
    name, size = called(judged.measured.subject), more_or_less(judged.claim.figure)
    if judged.reason.is_by_the_deal:
        return (
            f"{name} is {judged.verdict.replace('-', ' ')}: a player who is dealt it wins {size}."
        )
    if judged.verdict is Verdict.TOO_WEAK:
        return f"{name} is too weak: a player who must take it wins {size}."
    return f"{name} is too strong: a player who may take it wins {size} than one who may not."


def claim_detail(judged: Judged) -> str:
    usage, effects, told = judged.measured.usage, judged.measured.effects, [str(judged.reason)]
    if usage.taken is not None and not judged.reason.is_by_the_deal:
        taken = f"The bots take it {percent(usage.taken)} of the times that it is offered"
        if judged.measured.beats_dearer_cards:
            taken += ", often in place of a card of twice its price"
        told.append(f"{taken}.")
        told.append(
            f"A player who is forbidden to take it wins {more_or_less(effects[FORBIDDEN])}, "
            f"and one who must always take it wins {more_or_less(effects[FORCED])}."
        )
    elif DEALT in effects:
        told.append("That is the effect of getting one copy instead of another card from its deck.")
    return " ".join(told)


def pair_title(pair: Pair) -> str:
    if pair.loop:
        steps = zip(pair.names, pair.loop.steps.values(), strict=True)
        told = listing([f"“{name}”" + (f" {n} times" if n > 1 else "") for name, n in steps])
        gains = listing([f"{name} by {figure(gain)}" for name, gain in pair.loop.profit.items()])
        return f"A loop makes something from nothing: {told}, in one turn, raise {gains}."
    names = listing(pair.names)
    if pair.is_broken:
        size = more_or_less(pair.together)
        return f"{names} are too strong together: a player who may take them wins {size}."
    if pair.is_real:
        return f"{names} are worth more together than apart."
    return f"{names} were not shown to be worth more together than apart."


def pair_detail(pair: Pair) -> str:
    told = (
        f"A player who may take them wins {more_or_less(pair.together)} than one who may take none."
    )
    if pair.synergy and pair.is_real:
        told += (
            f" Together they win {more_or_less(pair.synergy)} than their separate effects add up "
            "to."
        )
    return told
