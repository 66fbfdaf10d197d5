"""Worlds that a seat cannot tell from the real one: how search thinks without peeking."""

from collections.abc import Callable, Iterable, Sequence

from kibitz.engine.base.chance import Stream, shuffle
from kibitz.engine.base.errors import Over, Pause
from kibitz.engine.components.cards import Card, back_of, identity
from kibitz.engine.decisions.clock import Offer, Reply
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import Answered, Question, Shuffled, TrailEntry
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.observation.json_view import sight
from kibitz.engine.replay.step_replay import AtTrailsEnd, Diverged, StepReplay
from kibitz.engine.rules.match import NO_CAP, Match
from kibitz.engine.state.snapshots import restore, take_snapshot


def unknown_cards(match: Match, seat_mask: int) -> list[Card]:
    """The cards that `seat_mask` cannot know, in their present order."""
    known = match.known or {}
    return [card for zone in match.zones for card in zone if not known[card] & seat_mask]


class Pools:
    """Some cards, to be dealt among their own places again, deck by deck."""

    def __init__(self, cards: Iterable[Card]) -> None:
        decks: dict[str, list[Card]] = {}
        for card in cards:
            decks.setdefault(back_of(card), []).append(card)
        # Each pool is sorted, or the true order would steer the deal.
        self.decks = [(lying, sorted(lying, key=identity)) for _, lying in sorted(decks.items())]

    def relabelling(self, random: Stream) -> dict[Card, Card]:
        relabel: dict[Card, Card] = {}
        for lying, pool in self.decks:
            dealt = pool.copy()
            shuffle(dealt, random)
            relabel.update(zip(lying, dealt, strict=True))
        return relabel


class Dealer:
    """Deals a step's past afresh, as far as `seat_mask` cannot know it.

    Cards that were mixed face down and then shown are known now, but not where each came from.
    So those also trade places in all that went before their shuffle.
    """

    def __init__(
        self, unknown: Sequence[Card], trail: Sequence[TrailEntry], seat_mask: int
    ) -> None:
        self.unknown = Pools(unknown)
        self.mixes: list[Pools] = []
        for event in trail:
            if isinstance(event, Shuffled):
                blind = [card for card, seats in zip(*event, strict=True) if not seats & seat_mask]
                self.mixes.append(Pools(() if set(blind) <= set(unknown) else blind))

    def __bool__(self) -> bool:
        return any(pools.decks for pools in (self.unknown, *self.mixes))

    def relabellings(self, random: Stream) -> list[dict[Card, Card]]:
        """One for the start of the step, and one for after each of its shuffles."""
        stages = [self.unknown.relabelling(random)]
        for mix in reversed(self.mixes):
            later, swaps = stages[0], mix.relabelling(random)
            stages.insert(0, later | {card: later.get(new, new) for card, new in swaps.items()})
        return stages


class Determinizer(AtTrailsEnd):
    """Plays on from a pending question, each time in a world that fits what its seat knows."""

    def __init__(self, real: Match, question: Question, random: Stream) -> None:
        super().__init__(random, random)
        assert real.step_start is not None and real.trail is not None
        self.trail = real.trail[:]
        self.seat = question.player.seat
        self.dealer = Dealer(unknown_cards(real, 1 << self.seat), self.trail, 1 << self.seat)
        self.uncertain = bool(self.dealer) or any(
            isinstance(event, Answered) and event.private for event in self.trail
        )
        self.expected = sight(real, question) if self.uncertain else None
        self.world = Match(real.setup, self).keep()
        restore(self.world, real.step_start)
        self.start = take_snapshot(self.world)  # Its own snapshot is quicker to restore.
        self.dropped = 0
        self._arrived = False
        self._begin: Callable[[Match], Director] = lambda _: self

    def play_on(self, begin: Callable[[Match], Director]) -> bool:
        """Deal one world, and say whether it fitted.

        At the pending question `begin` gets the world, and returns its director from there on.
        That director ends the playout by raising `Pause`, if the game does not end first.
        """
        world, relabellings = self.world, self.dealer.relabellings(self.bot_random)
        world.known, world.log = ({}, []) if self.uncertain else (None, None)
        world.quick_answers = world.quick_chance = world.quick_pick = world.on_step = None
        world.turn_cap = world.decision_cap = NO_CAP
        restore(world, self.start, relabellings[0])
        world.clock.intents = {}  # What others are reaching for is their secret.
        world.director = self
        if self.trail:
            world.director = StepReplay(self.trail, self, relabellings, guess_for=~(1 << self.seat))
        self._arrived, self._begin = False, begin
        try:
            world.run()
        except (Diverged, Pause, Over):
            pass
        except Exception:
            # Real games report crashes. This world may be one that no real game can reach.
            world.outcome = None
        self.dropped += not self._arrived
        return self._arrived

    def _arrive(self, questions: Sequence[Question]) -> Director:
        world = self.world
        for mine in questions:
            if mine.player.seat == self.seat:
                break
        else:
            raise Diverged
        if self.uncertain and sight(world, mine) != self.expected:
            raise Diverged
        self._arrived = True
        world.known = world.log = None
        world.relabel = {}
        world.director = self._begin(world)
        return world.director

    def answer(self, question: Question) -> Picks:
        return self._arrive([question]).answer(question)

    def answer_all(self, questions: Sequence[Question]) -> list[Picks]:
        return self._arrive(questions).answer_all(questions)

    def reply(self, offer: Offer) -> Reply | None:
        return self._arrive(offer.questions).reply(offer)
