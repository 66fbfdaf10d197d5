from functools import cache

from kibitz import Game, Player, Zone, number, option, stat, zone
from kibitz.kit import JOKER, STANDARD_DECK, HandClass, PlayingCard, Ranking, best_of, split_pot

PICK_UP, LOCK_IN = "pick up", "lock in"
HIGH, LOW, FOLD = "bet high", "bet low", "fold"
CLOCKWISE, COUNTERCLOCKWISE = "clockwise", "counterclockwise"

DEALING_MS = 5000


@cache
def hand_ranking(straights: bool, high_card: bool, hand_size: int, decks: int) -> Ranking:
    order = [
        HandClass.FOUR_OF_A_KIND,
        HandClass.STRAIGHT_FLUSH,
        HandClass.THREE_OF_A_KIND,
        HandClass.TWO_PAIR,
        HandClass.PAIR,
    ]
    if straights:
        # A straight is rarer than three of a kind, except among four cards from one deck.
        beaten = HandClass.TWO_PAIR if (hand_size, decks) == (4, 1) else HandClass.THREE_OF_A_KIND
        order.insert(order.index(beaten), HandClass.STRAIGHT)
    return Ranking(order, kickers=high_card)


class Gambler(Player):
    """The score is the value of a player's chips."""

    hand: Zone[PlayingCard] = zone(seen_by="owner")
    queue: Zone[PlayingCard] = zone(seen_by="nobody")
    bet = 0


class Quads(Game[Gambler]):
    """Pass cards against the clock to collect a poker hand, lock it in, and bet on it."""

    player_count = 3, 8  # More than six is an advanced rule.
    default_players = 4
    max_turns = 5000  # Playing to the last player standing can take over a thousand rounds.

    default_edition = "normal"
    editions = {
        "normal": {},
        "easy": {"green_chips": 5, "red_chips": 6},
        "hard": {"green_chips": 2, "red_chips": 6},
        "revised": {"rotate_passer": True, "match_bets": True},
        "advanced": {
            "no_limit": True,
            "straights": True,
            "high_card": True,
            "decks": 2,
            "hand_size": 5,
            "green_chips": 8,
            "red_chips": 6,
        },
    }

    green_chips = option(4, "Green chips that each player starts with", between=(0, 100))
    red_chips = option(3, "Red chips that each player starts with", between=(0, 100))
    green_points = option(3, "Points for a green chip, the high bet", between=(1, 50))
    red_points = option(1, "Points for a red chip, the low bet", between=(1, 50))
    timer_seconds = option(30, "Time left after the first lock-in", between=(0, 600))
    jokers = option(2, "Jokers in each deck", between=(0, 50))
    new_direction = option(False, "The Passer chooses the direction before every round")
    rotate_passer = option(False, "The next player becomes the Passer after every round")
    match_bets = option(False, "After a high bet, others must bet high too, or fold")
    rounds = option(8, "Rounds in a game, or 0 for no limit", between=(0, 200))
    target = option(0, "Points that end the game, or 0 for no target", between=(0, 10_000))
    bailout = option(0, "Points given to a broke player, or 0 to eliminate them", between=(0, 100))
    decks = option(1, "Decks shuffled together", between=(1, 50))
    hand_size = option(4, "Cards in a hand", between=(4, 50))
    no_limit = option(False, "A bet may be any number of points")
    straights = option(False, "A straight is a winning hand")
    high_card = option(False, "Unmatched cards break ties")

    rounds_played = stat("Rounds finished")
    joker_rounds = stat("Rounds in which a joker cut passing short")
    timer_rounds = stat("Rounds in which the timer ran out")
    cards_drawn = stat("Cards taken from the draw pile in passing")
    disqualified = stat("Players kept out of the betting, over all rounds")
    high_bets = stat("Bets worth a green chip or more")
    low_bets = stat("Bets worth less than a green chip")
    folds = stat("Hands folded")
    short_of_chips = stat("Times that a player could not afford to bet high")
    high_bet_profit = stat("Points won with high bets, less their cost")
    low_bet_profit = stat("Points won with low bets, less their cost")
    eliminated = stat("Players who ran out of chips and left")

    draw_pile: Zone[PlayingCard] = zone(seen_by="nobody")
    discard_pile: Zone[PlayingCard] = zone(seen_by="nobody")
    set_aside: Zone[PlayingCard] = zone()

    direction = CLOCKWISE
    circle: list[Gambler] = []  # All who are still in the game: the Passer, then in passing order.
    passing: list[Gambler] = []  # Those of them who have not locked in.
    locked: list[Gambler] = []  # The others, the earliest first.
    dealt_at = 0
    deadline: int | None = None

    @property
    def ranking(self) -> Ranking:
        return hand_ranking(self.straights, self.high_card, self.hand_size, self.decks)

    def setup(self) -> None:
        self.draw_pile.add(STANDARD_DECK, copies=self.decks)
        points = self.green_chips * self.green_points + self.red_chips * self.red_points
        self.require(
            len(self.draw_pile) > self.hand_size * len(self.players),
            f"{len(self.draw_pile)} cards are too few to deal {len(self.players)} hands of "
            f"{self.hand_size} and pass one. Lower hand_size or raise decks.",
        )
        self.require(points, "Nobody could bet. Raise green_chips or red_chips.")
        self.require(
            self.red_points < self.green_points, "green_points must be more than red_points."
        )
        self.require(
            not (self.match_bets and self.no_limit),
            "match_bets is for the two fixed bets. Turn it off, or turn off no_limit.",
        )
        self.require(
            self.rounds or self.target or not self.bailout,
            "With a bailout nobody is eliminated, so the game needs rounds or a target.",
        )
        self.draw_pile.add(JOKER, copies=self.jokers * self.decks)
        for player in self.players:
            player.score = points
        self.circle = list(self.players)

    def turn(self) -> None:
        """One round."""
        if self.turns == 1 or self.new_direction:
            self.choose_direction()
        self.deal()
        self.then(self.pass_cards)

    def choose_direction(self) -> None:
        passer, *rest = self.circle
        direction = self.ask(passer, "Pass which way?", [CLOCKWISE, COUNTERCLOCKWISE])
        if direction != self.direction:
            self.direction, self.circle = direction, [passer, *reversed(rest)]
        self.say("{passer} sends the cards {direction}", passer=passer, direction=direction)

    def deal(self) -> None:
        """No hand starts with a joker: they are shuffled in after the deal."""
        for player in self.players:
            player.hand.move_all(to=self.draw_pile)
            player.queue.move_all(to=self.draw_pile)
        self.discard_pile.move_all(to=self.draw_pile)
        self.draw_pile.shuffle()
        jokers = [card for card in self.draw_pile if card.name == JOKER.name]
        self.draw_pile.move(jokers, to=self.set_aside)
        for player in self.circle:
            self.draw_pile.deal(self.hand_size, to=player.hand)
        self.set_aside.move_all(to=self.draw_pile)
        self.draw_pile.shuffle()
        self.pause(DEALING_MS)
        self.passing, self.locked = list(self.circle), []
        self.dealt_at, self.deadline = self.now, None
        self.say("Round {round} is dealt", round=self.turns)

    # The passing phase

    def pass_cards(self) -> None:
        """Everyone acts at their own pace. This step is one move, by whoever is quickest."""
        moves = {player: self.moves(player) for player in self.passing}
        move = self.race(
            "Pick up, pass a card, or lock in",
            moves,
            until=self.deadline,
            scan=self.hand_size,
            rare=[LOCK_IN],
        )
        self.then(self.pass_cards)
        if move is None:
            self.time_runs_out()
        elif isinstance(move.choice, PlayingCard):
            self.pass_on(move.player, move.choice)
        elif move.choice == PICK_UP:
            self.pick_up(move.player)
        else:
            self.lock_in(move.player)

    def moves(self, player: Gambler) -> list[PlayingCard | str]:
        if len(player.hand) > self.hand_size:
            return list(player.hand)
        may_draw = player is self.passing[0] and (self.draw_pile or self.discard_pile)
        return [PICK_UP, LOCK_IN] if player.queue or may_draw else [LOCK_IN]

    def pick_up(self, player: Gambler) -> None:
        if player.queue:
            card = player.queue.draw(to=player.hand)
            self.say("{player} picks up {card}", player=player, card=card)
        else:
            self.draw(player)

    def draw(self, player: Gambler) -> None:
        if not self.draw_pile:
            self.discard_pile.move_all(to=self.draw_pile)
            self.draw_pile.shuffle()
            self.say("The discards are shuffled into a new draw pile")
        self.cards_drawn += 1
        if self.draw_pile.top.name == JOKER.name:
            self.joker_ends_passing(player)
        else:
            card = self.draw_pile.draw(to=player.hand)
            self.announce("{player} draws {card}", player=player, card=card)

    def pass_on(self, player: Gambler, card: PlayingCard) -> None:
        pile = self.pile_after(player)
        player.hand.move(card, to=pile, bottom=True)
        self.say("{player} passes {card} to {pile}", player=player, card=card, pile=pile)

    def pile_after(self, player: Gambler) -> Zone[PlayingCard]:
        """The next queue, going round anyone who has locked in. The last player discards."""
        if player is self.passing[-1]:
            return self.discard_pile
        return self.passing[self.passing.index(player) + 1].queue

    def lock_in(self, player: Gambler) -> None:
        player.queue.move(reversed(player.queue), to=self.pile_after(player), bottom=True)
        self.passing.remove(player)
        self.locked.append(player)
        self.say("{player} locks in", player=player)
        if len(self.passing) == 1:
            self.say("All but one have locked in, so passing ends")
            self.end_passing(late=[])
        elif self.deadline is None:
            self.deadline = self.now + 1000 * self.timer_seconds
            self.say("The timer starts: {seconds} seconds", seconds=self.timer_seconds)

    def joker_ends_passing(self, player: Gambler) -> None:
        self.draw_pile.draw(to=self.set_aside)
        self.joker_rounds += 1
        self.announce("{player} draws a joker, so passing ends", player=player)
        self.end_passing(late=[])

    def time_runs_out(self) -> None:
        self.timer_rounds += 1
        self.say("Time is up")
        self.end_passing(late=self.passing)

    def end_passing(self, late: list[Gambler]) -> None:
        """Whoever is late, or holds a card too many, is disqualified for the round."""
        first = self.circle.index(self.locked[0]) if self.locked else 0
        bettors = []
        for player in self.circle[first:] + self.circle[:first]:
            if player in late or len(player.hand) > self.hand_size:
                self.disqualified += 1
                why = "too late to lock in" if player in late else "one card too many"
                self.say("{player} is disqualified: {why}", player=player, why=why)
            else:
                bettors.append(player)
        self.deadline = None
        self.then(self.betting, bettors)

    # The betting phase

    def betting(self, bettors: list[Gambler]) -> None:
        for player in bettors:
            self.short_of_chips += player.score < self.green_points
            player.bet = self.choose_bet(player)
            player.score -= player.bet
            if player.bet:
                self.say("{player} bets {player.bet}", player=player)
            else:
                self.folds += 1
                self.say("{player} folds", player=player)
        self.then(self.reveal, [player for player in bettors if player.bet])

    def choose_bet(self, player: Gambler) -> int:
        if self.no_limit:
            return self.ask(player, "Bet how much? 0 folds", number(0, player.score))
        costs = {HIGH: self.green_points, LOW: self.red_points, FOLD: 0}
        facing_high = any(each.bet == self.green_points for each in self.players)
        if self.match_bets and facing_high and player.score >= self.green_points:
            del costs[LOW]
        affordable = [bet for bet, cost in costs.items() if cost <= player.score]
        return costs[self.ask(player, "Bet or fold", affordable)]

    # The reveal phase

    def reveal(self, bettors: list[Gambler]) -> None:
        if bettors:
            winners = bettors if len(bettors) == 1 else self.showdown(bettors)
            shares = split_pot(sum(player.bet for player in bettors), winners)
            for winner, share in shares.items():
                winner.score += share
                self.say("{winner} takes {share} from the pot", winner=winner, share=share)
            for player in bettors:
                self.count_bet(player.bet, won=shares.get(player, 0))
                player.bet = 0
        self.rounds_played += 1
        if self.rotate_passer:
            self.circle = [*self.circle[1:], self.circle[0]]
        self.eliminate_the_broke()
        self.check_win_conditions()

    def showdown(self, bettors: list[Gambler]) -> list[Gambler]:
        hands = {player: self.ranking.rank(player.hand) for player in bettors}
        for player, hand in hands.items():
            player.hand.reveal()
            cards = list(player.hand)
            self.say("{player} shows {cards}: {kind}", player=player, cards=cards, kind=str(hand))
        return best_of(hands)

    def count_bet(self, bet: int, won: int) -> None:
        if bet >= self.green_points:
            self.high_bets += 1
            self.high_bet_profit += won - bet
        else:
            self.low_bets += 1
            self.low_bet_profit += won - bet

    def eliminate_the_broke(self) -> None:
        for player in [player for player in self.circle if player.score == 0]:
            if self.bailout:
                player.score = self.bailout
                self.say("{player} is broke, and is given {player.score}", player=player)
            else:
                self.circle.remove(player)
                self.eliminated += 1
                self.say("{player} is out of chips, and out of the game", player=player)

    def check_win_conditions(self) -> None:
        if len(self.circle) == 1:
            self.end("last-standing")
        if self.target and any(player.score >= self.target for player in self.players):
            self.end("target")
        if self.rounds and self.turns >= self.rounds:
            self.end("rounds")
