"""What is done to a seat: a subject is forbidden, forced, rushed or favoured, at random."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from kibitz.bots.learning.encoding.traits import Traits
from kibitz.bots.learning.play.tactics import BARRED
from kibitz.engine.decisions.questions import Question
from kibitz.engine.rules.match import Match
from kibitz.lab.balance.games.subjects import Catalogue, SubjectKind

FORBID, FORCE = 2 * BARRED, -BARRED  # What is forbidden stays so, even along with what is forced.
RUSH = FORCE - 1  # Forced only early in the game, and in step with the others that are rushed.
MOST_AHEAD = 2  # In copies of one rushed card over another.

Treatment = Mapping[int, float]  # By subject, what is added to the scores of its options.


class Trigger(Enum):
    """When a seat's lot is drawn. Until then a treatment would have changed nothing."""

    WANTED = auto()  # It is about to take a subject for the first time.
    DECLINED = auto()  # It is about to leave one for the first time.
    OFFERED = auto()
    START = auto()


class Factor(NamedTuple):
    """Each of its `arms` falls to a seat with this `chance`. A placebo's one arm is empty."""

    trigger: Trigger
    subjects: tuple[int, ...]
    arms: tuple[Treatment, ...]
    chance: float = 0.0


def forbidding(subject: int) -> Factor:
    return Factor(Trigger.WANTED, (subject,), ({subject: FORBID},))


def forcing(subject: int) -> Factor:
    return Factor(Trigger.DECLINED, (subject,), ({subject: FORCE},))


PLACEBO = Factor(Trigger.START, (), ({},))


@dataclass(frozen=True)
class Steering:
    """A seat's treatments, as the learned bot is told of them and held to them."""

    catalogue: Catalogue
    leanings: Treatment
    takes: Mapping[int, int] = field(default_factory=dict)

    @property
    def told(self) -> list[str]:
        return [
            f"{'always' if leaning > 0 else 'never'} {self.catalogue.subjects[at].name}"
            for at, leaning in self.leanings.items()
            if leaning in (FORBID, FORCE, RUSH)
        ]

    def bars(
        self, match: Match, question: Question, offered: Sequence[Any], _: Sequence[Traits]
    ) -> list[float] | None:
        leanings = self._in_a_rush(match) if RUSH in self.leanings.values() else self.leanings
        marks = self.catalogue.marks(match, question, offered)
        sums = [min(sum(leanings.get(at, 0.0) for at in each), FORCE) for each in marks]
        enders = self.catalogue.enders
        if any(leanings.get(at) == FORCE for each in marks for at in enders.intersection(each)):
            # To force a way of ending the turn is not to end it early.
            sums = [
                s if enders.intersection(each) else s + FORCE
                for s, each in zip(sums, marks, strict=True)
            ]
        return sums if any(sums) else None

    def _in_a_rush(self, match: Match) -> Treatment:
        """Or the cheaper card of two would use up all the money, and the last turns be wasted."""
        subjects, leanings = self.catalogue.subjects, dict(self.leanings)
        rushed = [at for at in leanings if leanings[at] == RUSH]
        copies = {
            at: self.takes.get(at, 0) for at in rushed if subjects[at].kind is SubjectKind.CARD
        }
        for at in rushed:
            ahead = copies[at] - min(copies.values()) if at in copies else 0
            is_on = ahead < MOST_AHEAD and match.decisions < self.catalogue.midgame_ends
            leanings[at] = FORCE / (1 + ahead) if is_on else 0.0
        return leanings
