from typing import NamedTuple

from events import EVENTS, FIRST_SLIP, Event, playable

from kibitz import Game, Player, Zone, option, some, stat, zone
from kibitz.kit import COLOUR_DECK, ColourCard

DRAW, STAY = "draw", "keep my hand"
EXTRA_EVENT, STEAL, TRADE, NO_RULE = "an extra event", "steal a card", "trade hands", "no rule"
CLOCKWISE, COUNTERCLOCKWISE = "clockwise", "counterclockwise"


class GiveUp(NamedTuple):
    penalty: str

    def __str__(self) -> str:
        return f"give up, and {self.penalty}"


class Guest(Player):
    """The score is a player's event points."""

    hand: Zone[ColourCard] = zone(seen_by="owner")
    skipped = False


class GetOut(Game[Guest]):
    """Escape one odd room after another, with the right cards from a colour deck."""

    title = "getOUT"
    player_count = 2, 10
    default_players = 4

    editions = {"first": {"target": 15, "card_effects": False}, "revised": {"last_chance": True}}

    target = option(10, "Event points that win", between=(1, 100))
    hand_size = option(7, "Cards dealt, and the size that a hand refills to", between=(1, 54))
    refill_below = option(5, "A hand smaller than this is running low", between=(1, 54))
    card_effects = option(True, "Reverses, Skips, draw cards and Wilds affect other players")
    draw_two_cards = option(2, "Cards that a Draw Two costs the next player", between=(0, 50))
    draw_four_cards = option(4, "Cards that a Draw Four costs the next player", between=(0, 50))
    last_chance = option(False, "Once the target is reached, each later seat has one more turn")

    escapes = stat("Events completed")
    failures = stat("Events failed or given up")
    refills = stat("Times that a player drew cards")
    turns_missed = stat("Turns skipped or missed")
    wild_rules = stat("Custom rules used")

    event_deck: Zone[Event] = zone(seen_by="nobody")
    event: Zone[Event] = zone()
    past_events: Zone[Event] = zone()
    played: Zone[ColourCard] = zone()
    deck: Zone[ColourCard] = zone(seen_by="nobody")
    discard_pile: Zone[ColourCard] = zone()

    direction = CLOCKWISE
    last_turns: list[Guest] | None = None  # Those who have yet to take their last chance.

    def setup(self) -> None:
        self.require(
            self.hand_size * len(self.players) <= len(COLOUR_DECK),
            f"{len(COLOUR_DECK)} cards are too few to deal {len(self.players)} hands of "
            f"{self.hand_size}. Lower hand_size.",
        )
        self.require(not FIRST_SLIP, FIRST_SLIP)
        self.event_deck.add(EVENTS)
        self.event_deck.shuffle()
        self.deck.add(COLOUR_DECK)
        self.deck.shuffle()
        for player in self.players:
            self.deck.deal(self.hand_size, to=player.hand)

    def turn(self, player: Guest) -> None:
        """The draw phase."""
        self.draw_an_event(player)
        if len(player.hand) < min(self.refill_below, self.hand_size):
            self.refill(player)
        self.then(self.event_phase, player)

    def draw_an_event(self, player: Guest) -> None:
        self.event.move_all(to=self.past_events)
        self.played.move_all(to=self.discard_pile)
        if not self.event_deck:
            self.past_events.move_all(to=self.event_deck)
            self.event_deck.shuffle()
        event = self.event_deck.draw(to=self.event)
        need = [want.words for want in event.wants]
        self.say(
            "{player} meets the {event}: it needs {need}", player=player, event=event, need=need
        )

    def refill(self, player: Guest) -> None:
        choice = self.ask(player, "Running low. Draw back to {n}?", [DRAW, STAY], n=self.hand_size)
        if choice == STAY:
            return
        self.refills += 1
        while len(player.hand) < self.hand_size and (self.deck or self.discard_pile):
            if not self.deck:
                self.discard_pile.move_all(to=self.deck)
                self.deck.shuffle()
            self.deck.draw(to=player.hand)
        self.say("{player} draws back to {n}", player=player, n=len(player.hand))

    # The event phase

    def event_phase(self, player: Guest) -> None:
        if not self.attempt(player):
            return self.then(self.pass_the_turn, player)
        points = self.event.top.points
        player.score += points
        self.say("{player} gets out, and scores {points}", player=player, points=points)
        if player.score >= self.target and self.last_turns is None:
            self.reach_the_target(player)
        self.then(self.effects if self.card_effects else self.pass_the_turn, player)

    def attempt(self, player: Guest) -> bool:
        """The cards go down one by one. Only a player who can finish may start."""
        event = self.event.top
        for want in event.wants:
            cards = playable(event, player.hand, self.played)
            prompt = "{event}: play {want}" if cards else "{event}: your cards offer no way out"
            choices: list[ColourCard | GiveUp] = [*cards]
            if not self.played:
                choices.append(GiveUp(event.penalty_words))
            card = self.ask(player, prompt, choices, event=event, want=want.words)
            if isinstance(card, GiveUp):
                self.failures += 1
                self.suffer_the_penalty(player, event)
                return False
            player.hand.move(card, to=self.played)
        self.escapes += 1
        self.say("{player} plays {cards}", player=player, cards=list(self.played))
        return True

    def suffer_the_penalty(self, player: Guest, event: Event) -> None:
        self.say("{player} fails. The penalty: {event.penalty_words}", player=player, event=event)
        if event.penalty == "discard":
            self.discard(player, event.amount)
        elif event.penalty == "drop":
            self.take_at_random(player, event.amount, to=self.discard_pile)
        elif event.penalty == "give":
            self.pass_on(player, event.amount)
        elif event.penalty == "lose":
            player.score = max(player.score - event.amount, 0)
        elif event.penalty == "miss":
            player.skipped = True
        elif event.penalty == "show":
            player.hand.reveal()

    def discard(self, player: Guest, count: int) -> None:
        if cards := self.choose_cards(player, "Discard {n}", count):
            player.hand.move(cards, to=self.discard_pile)
            self.say("{player} discards {cards}", player=player, cards=cards)

    def pass_on(self, player: Guest, count: int) -> None:
        if cards := self.choose_cards(player, "Pass {n} to the next player", count):
            rival = self.next_after(player)
            player.hand.move(cards, to=rival.hand)
            self.say("{player} passes {n} to {rival}", player=player, n=len(cards), rival=rival)

    def choose_cards(self, player: Guest, prompt: str, count: int) -> list[ColourCard]:
        if 0 < count < len(player.hand):
            return self.ask(player, prompt, some(player.hand, count), n=count)
        return player.hand[:count]

    def take_at_random(self, player: Guest, count: int, to: Zone[ColourCard]) -> None:
        for _ in range(min(count, len(player.hand))):
            card = player.hand.random_card()
            player.hand.move(card, to=to)
            self.say("{player} loses {card}", player=player, card=card)

    # Card effects

    def effects(self, player: Guest) -> None:
        """Reverses come first, so they decide whom the other cards hit. Wilds come last."""
        kinds = [card.kind for card in self.played]
        if kinds.count("reverse") % 2:
            self.direction = CLOCKWISE if self.direction == COUNTERCLOCKWISE else COUNTERCLOCKWISE
            self.say("Play now runs {direction}", direction=self.direction)
        victim = self.next_after(player)
        if "skip" in kinds:
            victim.skipped = True
        twos, fours = kinds.count("draw two"), kinds.count("draw four")
        self.discard(victim, twos * self.draw_two_cards + fours * self.draw_four_cards)
        self.then(self.custom_rules, player, kinds.count("wild"))

    def custom_rules(self, player: Guest, wilds: int) -> None:
        """One for each Wild. `wilds` counts those that are left."""
        if not wilds:
            return self.pass_the_turn(player)
        rule = self.ask(player, "Pick your Wild's rule", [EXTRA_EVENT, STEAL, TRADE, NO_RULE])
        if rule == NO_RULE:
            return self.then(self.custom_rules, player, wilds - 1)
        rival = self.ask(player, "Against whom?", self.others(player))
        self.wild_rules += 1
        self.say("{player} picks on {rival}: {rule}", player=player, rival=rival, rule=rule)
        if rule == EXTRA_EVENT:
            self.draw_an_event(rival)
            return self.then(self.extra_event, rival, player, wilds - 1)
        if rule == STEAL:
            self.take_at_random(rival, 1, to=player.hand)
        elif rule == TRADE:
            player.hand.swap(rival.hand)
        self.then(self.custom_rules, player, wilds - 1)

    def extra_event(self, rival: Guest, player: Guest, wilds: int) -> None:
        """It gives no points, and the cards played in it have no effects."""
        if self.attempt(rival):
            self.say("{rival} gets out, for no points", rival=rival)
        self.then(self.custom_rules, player, wilds)

    # Turn order

    def next_after(self, player: Guest) -> Guest:
        return self.after(player, 1 if self.direction == CLOCKWISE else -1)

    def reach_the_target(self, player: Guest) -> None:
        self.last_turns = list(self.players[player.seat + 1 :]) if self.last_chance else []
        if not self.last_turns:
            self.end("target")
        self.say("One last turn for {players}", players=self.last_turns)

    def pass_the_turn(self, player: Guest) -> None:
        if self.last_turns is not None:
            if not self.last_turns:
                self.end("target")
            return self.then(self.turn, self.last_turns.pop(0))
        player = self.next_after(player)
        while player.skipped:
            player.skipped = False
            self.turns_missed += 1
            self.say("{player} misses a turn", player=player)
            player = self.next_after(player)
        self.then(self.turn, player)
