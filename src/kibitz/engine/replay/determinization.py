"""Worlds that a seat cannot tell from the real one: how search thinks without peeking."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from kibitz.engine.base.chance import Stream
from kibitz.engine.base.errors import Over, Pause
from kibitz.engine.components.card_states import own_values, put
from kibitz.engine.components.cards import Card, Secret, back_of, face_of
from kibitz.engine.components.knowledge import Knowledge, mask_of
from kibitz.engine.components.values import key, keys
from kibitz.engine.components.walker import UNCHANGING, field_names, fields_of
from kibitz.engine.decisions.clock import Offer, Reply
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import Answered, Question, Shuffled
from kibitz.engine.decisions.shapes import Free, Picks
from kibitz.engine.replay.announcements import Announcements
from kibitz.engine.replay.redeals import Redeals, Stages
from kibitz.engine.replay.step_replay import AtTrailsEnd, Diverged, StepReplay
from kibitz.engine.rules.match import NO_CAP, Match
from kibitz.engine.state.snapshots import restore, take_snapshot
from kibitz.engine.state.state import Relabel


class Determinizer(AtTrailsEnd):
    """Plays on from a pending question, each time in a world that fits what its seat knows.

    With `tracks_knowledge`, it stays known in that world who has seen what.
    """

    tracks_knowledge = False

    def __init__(self, real: Match, question: Question, random: Stream) -> None:
        super().__init__(random, random)
        assert real.step_start is not None and real.trail is not None
        self.trail, self.seat = real.trail[:], question.player.seat
        recalled = real.knowledge.recall(seat_mask := mask_of(self.seat))
        cards = [card for zone in real.zones for card in zone]
        self.redeals = redeals = Redeals(recalled.belief, cards)
        self.deal: Callable[[], Relabel | None] = lambda: redeals.deal(random)
        if redeals and recalled.clues:
            self.deal = Announcements(real.setup, recalled, redeals, random).deal
        shuffles = [entry for entry in self.trail if isinstance(entry, Shuffled)]
        self._stages = Stages(shuffles, recalled.belief.places, seat_mask)
        has_secrets = any(isinstance(entry, Answered) and entry.private for entry in self.trail)
        equipment = real.setup.equipment
        self._screened = equipment.screened if equipment else []
        has_secrets |= bool(self._screened)
        self.uncertain = bool(redeals) or self._stages.are_uncertain or has_secrets
        self.expected = _sight(real, question) if self.uncertain else None
        self.world, self._known = Match(real.setup, self).keep(), Knowledge()
        restore(self.world, real.step_start)
        for card, own in [*self.world.card_states.items()]:
            if not (real.knowledge[card] | self.world.knowledge[card]) & seat_mask:
                for name in own_values(own):  # A card's state is as secret as the card.
                    put(self.world.card_states, card, name, None, None)
        self.start = take_snapshot(self.world)  # Its own snapshot is quicker to restore.
        self.dropped = 0
        self._arrived = False
        self._begin: Callable[[Match], Director] = lambda _: self

    def play_on(self, begin: Callable[[Match], Director]) -> bool:
        """Deal one world, and say whether it fitted.

        At the pending question `begin` gets the world, and returns its director from there on.
        That director ends the rollout by raising `Pause`, if the game does not end first.
        """
        self._arrived, self._begin = False, begin
        if (relabel := self.deal() if self.uncertain else {}) is not None:
            self._play(self._stages.of(relabel, self.bot_random))
        self.dropped += not self._arrived
        return self._arrived

    def _play(self, stages: Sequence[Relabel]) -> None:
        world = self.world
        world.known = self._known if self.uncertain or self.tracks_knowledge else None
        world.log = [] if self.uncertain else None
        world.quick_answers = world.quick_chance = world.quick_pick = None
        world.turn_cap = world.decision_cap = NO_CAP
        world.observers = ()
        restore(world, self.start, stages[0])
        for name in self._screened:
            for rival in world.game.others(own := world.players[self.seat]):
                # Worlds that do not fit show that the guesses must range more widely.
                getattr(rival, name)._guess(getattr(own, name), self.bot_random, self.dropped)
        world.clock.intents = {}  # What others are reaching for is their secret.
        world.director = self
        if self.trail:
            world.director = StepReplay(self.trail, self, stages, guess_for=~(1 << self.seat))
        try:
            world.run()
        except (Diverged, Pause, Over):
            pass
        except Exception:
            # Real games report crashes. This world may be one that no real game can reach.
            world.outcome = None

    def _arrive(self, questions: Sequence[Question]) -> Director:
        world = self.world
        for mine in questions:
            if mine.player.seat == self.seat:
                break
        else:
            raise Diverged
        if self.uncertain and _sight(world, mine) != self.expected:
            raise Diverged
        self._arrived = True
        world.known, world.log = world.known if self.tracks_knowledge else None, None
        world.relabel = {}
        world.direct(self._begin(world))
        return world.director

    def answer(self, question: Question) -> Picks:
        return self._arrive([question]).answer(question)

    def answer_all(self, questions: Sequence[Question]) -> list[Picks]:
        return self._arrive(questions).answer_all(questions)

    def reply(self, offer: Offer) -> Reply | None:
        return self._arrive(offer.questions).reply(offer)


def _sight(match: Match, question: Question) -> object:
    """A quick stand-in for the observation of the seat that is asked, fit only for comparing."""
    seat_mask, known, shape = 1 << question.player.seat, match.knowledge, question.shape

    def card_key(card: Card) -> Hashable:
        return face_of(card) if known[card] & seat_mask else (back_of(card),)

    return (
        question.prompt,
        keys(question.values.values(), card_key),
        keys(shape.options, card_key),
        shape.limits(),
        isinstance(shape, Free) and key(shape.for_widget(), card_key),
        [[card if known[card] & seat_mask else None for card in zone] for zone in match.zones],
        {
            card: key(own, card_key)
            for card, own in match.card_states.items()
            if known[card] & seat_mask
        },
        [supply.left for supply in match.supplies],
        [keys(holder.values(), card_key) for holder in match.attributes()],
        [
            (line.template, _without_cards(line.values))
            for line in (match.log or [])[match.step_log_start :]
            if line.is_said
        ],
    )


def _without_cards(value: Any) -> Any:
    """Cards in the log may have been forgotten since."""
    if type(value) in UNCHANGING:
        return value
    if isinstance(value, Card | Secret):
        return None
    if isinstance(value, tuple):
        return [_without_cards(part) for part in value]
    if field_names(type(value)) is None:
        return str(value)
    return _without_cards(tuple(fields_of(value).values()))
