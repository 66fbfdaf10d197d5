"""Change only what a seat cannot know, and nothing that it is shown or chooses changes.

Each step is run again in a twin match where the cards that the seat never saw have traded places.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import isqrt
from typing import Any

from kibitz.bots.base.bot import Bot
from kibitz.bots.base.specs import persona_specs, search_spec
from kibitz.bots.registry import make_bot
from kibitz.engine.base.chance import BOTS, CHANCE, PROBES, stream
from kibitz.engine.components.cards import Card
from kibitz.engine.components.knowledge import Glimpses, mask_of
from kibitz.engine.decisions.clock import Offer, Reply
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import Question, Shuffled
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.replay.redeals import Redeals, Stages
from kibitz.engine.rules.match import Match
from kibitz.engine.state.faults import Fault, Place, caller
from kibitz.engine.state.state import Relabel
from kibitz.lab.checks.cases import Case
from kibitz.lab.checks.tracing import Changes, changes, first_difference
from kibitz.lab.checks.twins import Twin
from kibitz.lab.stats.estimates import rate

FIRST_VISITS = 8
BOTS_EVERY = 8
TRIES_AT_AN_ANNOUNCEMENT = 30
SEARCH_PAIRS, FALSE_ALARM = 60, 1e-5
_FIX = (
    "Keep a secret as a card, never as a value copied from one. "
    "If players are meant to learn it, `reveal` the card, or tell them with `announce`."
)


def _worth_a_look(visit: int) -> bool:
    """The first few visits to each step or question, and then ever fewer."""
    return visit <= FIRST_VISITS or isqrt(visit) ** 2 == visit


class Inspector(Director):
    """Plays at random, and compares twins at its questions and after its steps."""

    def __init__(self, case: Case) -> None:
        super().__init__(stream(case.seed, CHANCE), stream(case.seed, BOTS))
        self.case = case
        self.random = stream(case.seed, PROBES)
        self.glimpses = Glimpses()
        self.match = Match(case.setup, self).keep(self.glimpses, trail=True)
        self.fault: Fault | None = None
        self.questions = 0
        self.visits = Counter[Place | None]()
        self.shuffles: list[Shuffled] = []
        self.asked_at: dict[int, Place | None] = {}
        self._as_it_is: Twin | None = None  # One serves every seat that looks at this moment.

    def inspect(self) -> Fault | None:
        readers = [None, *range(self.case.setup.players)]
        steps = Counter[str]()
        while not (self.fault or self.match.outcome):
            self.glimpses.ever, self.asked_at, self.shuffles = dict(self.glimpses), {}, []
            steps[name := (self.match.upcoming or ("turn",))[0]] += 1
            self.match.step()
            if not self.match.outcome and _worth_a_look(step := steps[name]):
                self._as_it_is = None
                for seat in readers if step == 1 else [None, readers[step % len(readers)]]:
                    self.fault = self.fault or self._compare(seat)
        return self.fault

    def answer(self, question: Question) -> Picks:
        return self.answer_all([question])[0]

    def answer_all(self, questions: Sequence[Question]) -> list[Picks]:
        self._inspect_at(question.player.seat for question in questions)
        return [question.shape.at_random(self.bot_random) for question in questions]

    def reply(self, offer: Offer) -> Reply | None:
        self._inspect_at(offer.seats)
        return super().reply(offer)

    def shuffled(self, cards: Sequence[Card]) -> list[Card]:
        mixed = super().shuffled(cards)
        self.shuffles.append(Shuffled(tuple(mixed), tuple(self.glimpses.ever[c] for c in mixed)))
        return mixed

    def _inspect_at(self, seats: Iterable[int]) -> None:
        self._as_it_is = None
        for seat in seats:
            self.asked_at[seat] = place = caller()
            self.visits[place] += 1
            if _worth_a_look(self.visits[place]):
                self.questions += 1
                self.fault = self.fault or self._compare(seat)

    def _compare(self, seat: int | None) -> Fault | None:
        if (twins := self._twins_for(seat)) is None:
            return None
        same, other, relabel = twins
        who = "a spectator" if seat is None else f"Player {seat + 1}"
        if odd := same.seats_asked() ^ other.seats_asked():
            asked = min(odd & self._never_asked_in_one(relabel) or odd)
            return self.case.fault(
                f"Whether Player {asked + 1} is asked here tells {who} about hidden cards. "
                "Always ask the player, even when all they can do is decline.",
                self.asked_at.get(asked) or other.asked_at,
            )
        if other.retrace.left or bool(same.asked_at) != bool(other.asked_at):
            return None
        if leak := _difference(same.shown(seat), other.shown(seat)):
            place = first_difference(self._trace([{}], seat), self._trace(relabel, seat))
            message = f"{leak} tells {who} about hidden cards. {_FIX}"
            return self.case.fault(message, place or same.asked_at)
        return self._compare_bots(same, other, seat) if self.questions % BOTS_EVERY == 1 else None

    def _twins_for(self, seat: int | None) -> tuple[Twin, Twin, Sequence[Relabel]] | None:
        """The step as it went, and on a redeal in which the rules announce just the same."""
        match, seat_mask, memory = self.match, mask_of(seat), self.glimpses.memory
        assert memory is not None
        belief = memory.recall(seat_mask, self.glimpses.ever).belief
        redeals = Redeals(belief, [card for zone in match.zones for card in zone])
        stages = Stages(self.shuffles, belief.places, seat_mask)
        if not (redeals or stages.are_uncertain):
            return None
        same = self._as_it_is = self._as_it_is or Twin(match, [{}]).run()
        for _ in range(TRIES_AT_AN_ANNOUNCEMENT if same.announced(seat_mask) else 1):
            if same.is_comparable and (dealt := redeals.deal(self.random)) is not None:
                other = Twin(match, relabel := stages.of(dealt, self.random)).run()
                if other.is_comparable and other.announced(seat_mask) == same.announced(seat_mask):
                    return same, other, relabel
        return None

    def _never_asked_in_one(self, relabel: Sequence[Relabel]) -> set[int]:
        """Tells the seat whose question was skipped from the one whose question only came later."""
        one, two = (
            Twin(self.match, each).run_to_the_steps_end(self.random).seats_asked()
            for each in ([{}], relabel)
        )
        return one ^ two

    def _trace(self, relabel: Sequence[Relabel], seat: int | None) -> Changes:
        twin = Twin(self.match, relabel)
        return changes(twin.run, lambda: twin.shown(seat))

    def _compare_bots(self, same: Twin, other: Twin, seat: int | None) -> Fault | None:
        personas = self.case.folder.personas
        asked = [
            (twin.match, q) for twin in (same, other) for q in twin.pending if q.player.seat == seat
        ]
        if len(asked) == 2:
            for bot in (search_spec(2), *persona_specs(personas)):
                name = bot.name
                one, two = _choices(make_bot(bot, personas), asked, self.questions)
                if one != two and (name in personas or _search_leans(asked)):
                    code = personas[name].decide.__code__ if name in personas else None
                    return self.case.fault(
                        f"The bot {name} chooses differently when cards that it cannot see are "
                        "changed. Let it read nothing but its arguments.",
                        Place(code.co_filename, code.co_firstlineno) if code else same.asked_at,
                    )
        return None


def _choices(bot: Bot, asked: Sequence[tuple[Match, Question]], seed: int) -> list[Picks]:
    return [bot.choose(match, question, stream(seed, BOTS)) for match, question in asked]


def _search_leans(asked: Sequence[tuple[Match, Question]]) -> bool:
    """Whether search gives some answer more often in one twin, by a sign test over many seeds.

    One seed proves nothing: of cards mixed and then shown, it deals the same worlds with the same
    chances in both twins, but in another order.
    """
    bot = make_bot(search_spec(8), {})
    pairs = [_choices(bot, asked, seed) for seed in range(SEARCH_PAIRS)]
    first, second = (Counter(p[twin] for p in pairs if p[0] != p[1]) for twin in (0, 1))
    either = first + second
    return any(
        rate(max(first[picks], second[picks]), times).p_above(0.5) < FALSE_ALARM / len(either)
        for picks, times in either.items()
    )


def _difference(one: dict[str, Any], other: dict[str, Any]) -> str | None:
    holders = zip([one["game"], *one["players"]], [other["game"], *other["players"]], strict=True)
    for mine, theirs in holders:
        for name in mine | theirs:
            if mine.get(name) != theirs.get(name):
                return f"`{name}` is public, and it"
    parts = {"log": "The log", "question": "The question", "zones": "Where cards lie"}
    return next((parts.get(part, "A supply") for part in one if one[part] != other[part]), None)


def check(case: Case) -> Fault | None:
    return Inspector(case).inspect()
