import pytest

from kibitz import Card, Game, Player, option, zone

from helpers import bot_match, tally_of

GAMES = 240


def test_search_200_wins_95_percent_at_four_in_a_row():
    tally = tally_of("four-in-a-row", 40, bots=["search:200", "random"], rotate=True)
    assert tally.bot_shares["search:200"].mean >= 0.95


class Holder(Player):
    hand = zone(seen_by="owner")


class Guess(Game[Holder]):
    """Seat 0 names one of four cards. All happens in one step, with the card held in a local."""

    player_count = 3
    how = option("blind_draw")
    shown = option(False)
    deck = zone(seen_by="nobody")
    table = zone()

    def turn(self, guesser):
        self.deck.add([Card(name) for name in "ABCD"])
        self.deck.shuffle()
        name = getattr(self, self.how)(*self.players[1:])
        if self.shown:
            for pile in (self.deck, *(player.hand for player in self.players)):
                pile.reveal()
        right = self.ask(guesser, "Which?", list("ABCD")) == name
        self.end("guessed", winners=[guesser] if right else self.others(guesser))

    def blind_draw(self, bo, cy):
        return self.deck.draw(to=bo.hand).name

    def reshuffle(self, bo, cy):
        self.deck.move_all(to=self.table)
        self.table.move_all(to=self.deck)
        self.deck.shuffle()
        return self.deck.top.name

    def deal_in_sight(self, bo, cy):
        for player in (bo, cy):
            self.deck.deal(2, to=self.table)
            self.table.move_all(to=player.hand)

    def swap(self, bo, cy):
        self.deal_in_sight(bo, cy)
        given, taken = bo.hand.random_card(), cy.hand.random_card()
        bo.hand.move(given, to=cy.hand)
        cy.hand.move(taken, to=bo.hand)
        return given.name

    def face_down(self, bo, cy):
        self.deck.move_all(to=self.table)
        self.table.move_all(to=bo.hand)
        card = self.ask(bo, "Play face down", bo.hand)
        bo.hand.move(card, to=self.deck)
        return card.name

    def private_word(self, bo, cy):
        return self.ask(bo, "Think of one", list("ABCD"), private=not self.shown)


class DealtEarlier(Guess):
    def setup(self):
        self.deck.add([Card(name) for name in "ABCD"])
        self.deck.shuffle()

    def turn(self, guesser):
        name = getattr(self, self.how)(*self.players[1:])
        right = self.ask(guesser, "Which?", list("ABCD")) == name
        self.end("guessed", winners=[guesser] if right else self.others(guesser))


def guessed(rules, games, **options):
    matches = (
        bot_match(rules, ["search:16", "random", "random"], s, **options) for s in range(games)
    )
    return sum(match.run().winners == (0,) for match in matches) / games


HIDINGS = ["blind_draw", "reshuffle", "swap", "face_down", "private_word"]


@pytest.mark.parametrize("rules", [Guess, DealtEarlier])
@pytest.mark.parametrize("how", HIDINGS)
def test_search_cannot_beat_chance_at_a_hidden_card(rules, how):
    # A perfect memory could narrow the swap to two cards; the engine forgets both hands.
    assert guessed(rules, GAMES, how=how) < 0.25 + 3 * (0.25 * 0.75 / GAMES) ** 0.5


@pytest.mark.parametrize("how", HIDINGS)
def test_search_names_the_card_once_it_is_shown(how):
    assert guessed(Guess, 20, how=how, shown=True) == 1


def test_search_cannot_tell_who_played_a_card_that_was_mixed_and_then_shown():
    class Mixed(Guess):
        def mixed(self, bo, cy):
            for player in (bo, cy):
                self.deck.deal(2, to=player.hand)
            name = bo.hand.top.name
            for player in (bo, cy):
                player.hand.move_all(to=self.deck)
            self.deck.shuffle()
            self.deck.move_all(to=self.table)
            return name

    assert guessed(Mixed, GAMES, how="mixed") < 0.34


def test_search_cannot_see_a_sealed_answer():
    class Pennies(Game):
        def turn(self):
            first, second = self.ask_all(
                "Side?", {p: ["heads", "tails"] for p in self.players}
            ).values()
            self.end("shown", winners=self.players[first == second])

    wins = sum(
        bot_match(Pennies, ["random", "search:16"], s).run().winners == (1,) for s in range(300)
    )
    assert 120 < wins < 180


def test_search_cannot_foresee_a_die():
    class Call(Game):
        def turn(self, player):
            right = self.ask(player, "Call it", [1, 2, 3, 4]) == self.roll(4)
            self.end("rolled", winners=self.players[not right])

    wins = sum(
        bot_match(Call, ["search:16", "random"], s).run().winners == (0,) for s in range(300)
    )
    assert 50 < wins < 100


def test_deals_that_contradict_an_announcement_are_dropped_and_counted():
    class Hinted(Guess):
        def hint(self, bo, cy):
            name = self.deck.top.name
            self.announce("It is {half}", half="early" if name in "AB" else "late")
            return name

    assert 0.4 < guessed(Hinted, GAMES, how="hint") < 0.6
    match = bot_match(Hinted, ["search:16", "random", "random"], how="hint")
    match.run()
    bot = match.director.bots[0]
    assert 0 < bot.dropped == bot.deals - 16


@pytest.mark.parametrize(
    ("game", "games", "bot"),
    [("goofspiel", 30, "search:30"), ("chip-duel", 20, "search:12"), ("pig", 20, "search:12")],
)
def test_search_beats_random_with_sealed_bids_hidden_hands_and_dice(game, games, bot):
    tally = tally_of(game, games, bots=[bot, "random"], rotate=True)
    assert tally.bot_shares[bot].mean >= 0.65
