from typing import NamedTuple

from cards import (
    FAMILY_DECK,
    NORMAL_DECK,
    OWN_CARDS,
    PokerCard,
    Showing,
    best_showing,
    hand_ranking,
)

from kibitz import Game, Zone, number, option, some, stat, zone
from kibitz.kit import Betting, Bettor, Hand, best_of

FOLD, CHECK, BET, RAISE = "fold", "check", "bet", "raise"
THROW_AWAY, KEEP = "throw it away", "keep my hand"

TABLE_CARDS = 5
STREETS = {0: ("flop", 3), 3: ("turn", 1), 4: ("river", 1)}  # By the cards already on the table.
SHOWDOWN_MS = 4000


class Call(NamedTuple):
    chips: int
    all_in: bool

    def __str__(self) -> str:
        return f"call {self.chips}, all in" if self.all_in else f"call {self.chips}"


class Kid(Bettor):
    """The score is a player's chips."""

    hand: Zone[PokerCard] = zone(seen_by="owner")
    wilds: Zone[PokerCard] = zone()
    swaps = 0  # Reverses played, and not yet used.


class PokerForKids(Game[Kid]):
    """Omaha poker with colour decks, whose action cards draw, swap hands and change suits."""

    title = "Poker for Kids"
    player_count = 2, 8
    default_players = 4

    editions = {
        "no-betting": {"with_betting": False},
        "revised": {"flush_beats_full_house": True},
    }

    hands = option(20, "Hands in a game", between=(1, 1000))
    chips = option(100, "Chips that each player starts with", between=(1, 100_000))
    small_blind = option(1, "The first forced bet", between=(0, 10_000))
    big_blind = option(2, "The second forced bet, and the least bet", between=(1, 10_000))
    pot_limit = option(True, "No raise may be larger than the pot")
    with_betting = option(True, "Players bet. Otherwise the best hand takes a chip from the bank")
    dealt = option(2, "Cards dealt to each player", between=(0, 50))
    hand_limit = option(5, "Most cards that a player may have", between=(2, 50))
    draw_two_cards = option(2, "Cards drawn for a Draw Two", between=(0, 50))
    draw_four_cards = option(4, "Cards drawn for a Draw Four", between=(0, 50))
    wild_cards = option(1, "Cards drawn for a Wild", between=(0, 50))
    flush_beats_full_house = option(False, "A flush ranks above a full house")

    hands_played = stat("Hands finished")
    showdowns = stat("Hands that reached a showdown")
    side_pots = stat("Side pots paid out")
    hands_swapped = stat("Swaps made with a Reverse")
    knocked_out = stat("Players who lost all their chips")
    five_of_a_kind = stat("Five of a kind shown")
    straight_flush = stat("Straight flushes shown")
    four_of_a_kind = stat("Four of a kind shown")
    full_house = stat("Full houses shown")
    flush = stat("Flushes shown")
    straight = stat("Straights shown")
    three_of_a_kind = stat("Three of a kind shown")
    two_pair = stat("Two pair shown")
    pair = stat("Pairs shown")
    nothing = stat("Hands shown with less than a pair")

    normal_deck: Zone[PokerCard] = zone(seen_by="nobody")
    family_deck: Zone[PokerCard] = zone(seen_by="nobody")
    table: Zone[PokerCard] = zone()
    normal_discards: Zone[PokerCard] = zone(seen_by="nobody")
    family_discards: Zone[PokerCard] = zone(seen_by="nobody")

    dealer: Kid
    betting: Betting[Kid]

    def setup(self) -> None:
        self.require(
            self.dealt * len(self.players) <= len(NORMAL_DECK),
            f"{len(NORMAL_DECK)} cards are too few to deal {len(self.players)} hands of "
            f"{self.dealt}. Lower dealt.",
        )
        self.require(
            self.small_blind <= self.big_blind, "small_blind cannot be more than big_blind."
        )
        self.normal_deck.add(NORMAL_DECK)
        self.family_deck.add(FAMILY_DECK)
        for player in self.players:
            player.score = self.chips if self.with_betting else 0
        self.seat_the_hand(dealer=self.players[-1])

    def objective(self, player: Kid) -> int:
        """Chips in the pot are not lost yet."""
        return player.score + player.staked

    def turn(self) -> None:
        """One hand."""
        if self.hands_played:
            self.seat_the_hand(dealer=self.left_of(self.dealer)[0])
        self.deal()
        if self.with_betting:
            small, big = self.betting.post_blinds(self.small_blind)
            self.say("{small} posts {small.bet}, and {big} posts {big.bet}", small=small, big=big)
        self.then(self.action_cards, 0)

    # The deal

    def seat_the_hand(self, dealer: Kid) -> None:
        self.dealer = dealer
        self.betting = Betting(self.left_of(dealer), self.big_blind, self.pot_limit)

    def left_of(self, player: Kid) -> list[Kid]:
        """Once round the table, leaving out those who have lost all their chips."""
        circle = [self.after(player, places + 1) for places in range(len(self.players))]
        return [each for each in circle if each.score or not self.with_betting]

    def deal(self) -> None:
        for player in self.players:
            self.discard_all(player)
        self.table.move_all(to=self.family_deck)
        self.family_discards.move_all(to=self.family_deck)
        self.normal_discards.move_all(to=self.normal_deck)
        self.family_deck.shuffle()
        self.normal_deck.shuffle()
        for player in self.betting.seats:
            self.normal_deck.deal(self.dealt, to=player.hand)
        self.say(
            "{dealer} deals hand {n} of {all}", dealer=self.dealer, n=self.turns, all=self.hands
        )

    def discard(self, player: Kid, cards: list[PokerCard]) -> None:
        """Each card goes to the discards of the deck that it came from."""
        for card in cards:
            source = player.wilds if card in player.wilds else player.hand
            pile = self.family_discards if card.deck == "family" else self.normal_discards
            source.move(card, to=pile)

    def discard_all(self, player: Kid) -> None:
        self.discard(player, [*player.hand, *player.wilds])

    # Action cards

    def action_cards(self, place: int) -> None:
        """One player plays all of theirs. Only a Wild may be thrown away unplayed."""
        player = self.betting.seats[place]
        self.keep_to_the_limit(player)
        count = len(self.unplayed(player))
        self.announce("{player} has {n} to play", player=player, n=action_cards_in_words(count))
        while cards := self.unplayed(player):
            only_wilds = all(card.kind == "wild" for card in cards)
            choices: list[PokerCard | str] = [*cards, THROW_AWAY] if only_wilds else [*cards]
            card = self.ask(player, "Play an action card", choices)
            if isinstance(card, PokerCard):
                self.play(player, card)
            else:
                self.discard(player, cards[:1])
                self.say("{player} throws away a Wild", player=player)
        if player is self.betting.seats[-1]:
            self.then(self.swap_hands)
        else:
            self.then(self.action_cards, place + 1)

    def unplayed(self, player: Kid) -> list[PokerCard]:
        return [card for card in player.hand if not card.is_number]

    def play(self, player: Kid, card: PokerCard) -> None:
        player.hand.reveal(card)
        self.say("{player} plays {card}", player=player, card=card)
        is_kept = card.kind in ("wild", "draw four")
        player.hand.move(card, to=player.wilds if is_kept else self.normal_discards)
        if card.kind == "reverse":
            player.swaps += 1
        elif card.kind == "draw two":
            self.draw(player, self.draw_two_cards)
        elif card.kind == "draw four":
            self.draw(player, self.draw_four_cards)
        elif card.kind == "wild":
            self.draw(player, self.wild_cards)

    def draw(self, player: Kid, count: int) -> None:
        """Enough always stays in the deck for the table, and for everyone to draw up."""
        spare = len(self.family_deck) - TABLE_CARDS - OWN_CARDS * len(self.betting.seats)
        if cards := self.family_deck.deal(min(count, spare), to=player.hand):
            self.say("{player} draws {n} from the family deck", player=player, n=len(cards))
        self.keep_to_the_limit(player)

    def keep_to_the_limit(self, player: Kid) -> None:
        held = [*player.hand, *player.wilds]
        if (extra := len(held) - self.hand_limit) > 0:
            cards = self.ask(player, "Discard down to {n}", some(held, extra), n=self.hand_limit)
            self.say("{player} discards {n}", player=player, n=extra)
            self.discard(player, cards)

    def swap_hands(self) -> None:
        """Reverses take effect after all other action cards, one in each step."""
        player = next((each for each in self.betting.seats if each.swaps), None)
        if player is None:
            self.draw_up()
            return self.then(self.bet)
        choices: list[Kid | str] = [each for each in self.betting.seats if each is not player]
        rival = self.ask(player, "Swap hands with whom?", [*choices, KEEP])
        player.swaps -= 1
        if isinstance(rival, Kid):
            player.hand.swap(rival.hand)
            player.wilds.swap(rival.wilds)
            self.hands_swapped += 1
            self.say("{player} swaps hands with {rival}", player=player, rival=rival)
        else:
            self.say("{player} does not swap", player=player)
        self.then(self.swap_hands)

    def draw_up(self) -> None:
        """Everyone needs two number cards. If wilds leave no room for them, wilds go."""
        for player in self.betting.seats:
            if len(player.hand) < OWN_CARDS:
                self.family_deck.deal(OWN_CARDS - len(player.hand), to=player.hand)
                self.say("{player} draws up to two number cards", player=player)
                self.discard(player, player.wilds[self.hand_limit - OWN_CARDS :])

    # Betting

    def bet(self) -> None:
        """One player's move or, if nobody is left to act, the end of the round."""
        if not self.betting.waiting:
            return self.end_the_round()
        player = self.betting.waiting[0]
        move = self.ask(player, "Your move", self.moves(player))
        if move == FOLD:
            self.betting.fold(player)
            self.discard_all(player)
            self.say("{player} folds", player=player)
        elif move in (BET, RAISE):
            self.betting.raise_to(player, self.choose_total(player))
            verb = "bets" if move == BET else "raises to"
            self.say("{player} {verb} {player.bet}", player=player, verb=verb)
        else:
            self.betting.call(player)
            self.say("{player} {verb}", player=player, verb="checks" if move == CHECK else "calls")
        if not player.score:
            self.say("{player} is all in", player=player)
        self.then(self.bet)

    def moves(self, player: Kid) -> list[Call | str]:
        owed = self.betting.owed(player)
        moves: list[Call | str] = [FOLD, Call(owed, owed == player.score)] if owed else [CHECK]
        if self.betting.raises(player):
            moves.append(RAISE if self.betting.to_match else BET)
        return moves

    def choose_total(self, player: Kid) -> int:
        totals = self.betting.raises(player)
        if len(totals) == 1:
            return totals[0]
        prompt = "Raise to how much?" if self.betting.to_match else "Bet how much?"
        return self.ask(player, prompt, number(totals[0], totals[-1]))

    def end_the_round(self) -> None:
        for player, chips in self.betting.return_uncalled().items():
            self.say("{player} takes back {chips}, uncalled", player=player, chips=chips)
        if len(self.betting.live) == 1:
            self.award({})
        elif len(self.table) == TABLE_CARDS:
            self.showdown()
        else:
            street, count = STREETS[len(self.table)]
            cards = self.family_deck.deal(count, to=self.table)
            self.say("The {street} is {cards}", street=street, cards=cards)
            if self.with_betting:
                self.betting.open_round()
            self.then(self.bet)

    # The showdown

    def showing(self, player: Kid) -> Showing:
        ranking = hand_ranking(self.flush_beats_full_house)
        return best_showing(ranking, player.hand, self.table, len(player.wilds))

    def showdown(self) -> None:
        self.showdowns += 1
        hands = {}
        for player in self.betting.live:
            player.hand.reveal()
            hand, cards = self.showing(player)
            hands[player] = hand
            self.count_the_class(hand)
            self.say("{player} has {hand}: {cards}", player=player, hand=str(hand), cards=cards)
        self.award(hands)

    def count_the_class(self, hand: Hand) -> None:
        """Each class of hand has a stat of its own name, such as `full_house`."""
        name = hand.kind.name.lower()
        setattr(self, name, getattr(self, name) + 1)

    def award(self, hands: dict[Kid, Hand]) -> None:
        """`hands` are those shown. There are none if all but one player folded."""
        if self.with_betting:
            self.pay_the_pots(hands)
        else:
            for winner in best_of(hands):
                winner.score += 1
                self.say("{winner} wins the hand", winner=winner)
        if hands:
            self.pause(SHOWDOWN_MS)
        self.hands_played += 1
        if len(self.left_of(self.dealer)) == 1:
            self.end("all-chips")
        if self.hands_played == self.hands:
            self.end("hands")

    def pay_the_pots(self, hands: dict[Kid, Hand]) -> None:
        for place, shares in enumerate(self.betting.pay_out(hands)):
            self.side_pots += place > 0
            pot = f"side pot {place}" if place else "the pot"
            for winner, chips in shares.items():
                self.say("{winner} wins {chips} from {pot}", winner=winner, chips=chips, pot=pot)
        for player in self.betting.seats:
            if not player.score:
                self.knocked_out += 1
                self.say("{player} is out of chips, and out of the game", player=player)


def action_cards_in_words(count: int) -> str:
    return {0: "no action card", 1: "an action card"}.get(count, f"{count} action cards")
