from typing import Literal

from kibitz import Card, Game, Player, option, read_cards, stat, zone

KINDS = ("fossil", "shell", "insect", "mineral")


class Curio(Card):
    kind: Literal["fossil", "shell", "insect", "mineral", "book"]
    cost: int
    points: int
    size: int = 0
    income: int = 0
    studies: Literal["fossil", "shell", "insect", "mineral"] | None = None
    bonus: int = 0


CURIOS = read_cards("cards.csv", Curio)
CRATE_SIZE = 7
LEFT_IN_CRATE = 2  # So that even the last pick of a season is a choice.
ALLOWANCE = 3
SALE_PRICE = 4
GIFT_POINTS = 2
PATRON_PRIZE = 4
SHELF_POINTS = 5
EXHIBIT_PRIZE = 4
COINS_A_POINT = 2


class Collector(Player):
    crate = zone(seen_by="owner")
    desk = zone()
    cabinet = zone()
    coins = 7
    gifts = 0


class CurioCabinet(Game[Collector]):
    """Pass crates of curios round the table, and fill your shelves with one of each kind."""

    player_count = 3

    seasons = option(3, "Crates dealt to each player", between=(1, 3))
    full_shelves = stat("Shelves with all four kinds")

    warehouse = zone(seen_by="nobody")
    dealer = zone()
    museum = zone()
    season = 0

    def setup(self):
        self.warehouse.add(CURIOS)
        self.warehouse.shuffle()
        self.then(self.open_season)

    def open_season(self):
        self.season += 1
        self.say("Season {season} opens", season=self.season)
        for player in self.players:
            self.warehouse.deal(CRATE_SIZE, to=player.crate)

    def turn(self):
        picks = self.ask_all("Pick a curio", {player: player.crate for player in self.players})
        for player in self.players:
            player.crate.move(picks[player], to=player.desk)
        uses = self.ask_all("Use your curio", {each: self.uses(each) for each in self.players})
        for player in self.players:
            self.use(player, picks[player], uses[player])
        if len(self.players[0].crate) == LEFT_IN_CRATE:
            self.then(self.close_season)
        else:
            self.pass_crates()

    def uses(self, player):
        can_pay = player.desk.top.cost <= player.coins
        return ["display", "sell", "donate"] if can_pay else ["sell", "donate"]

    def use(self, player, card, use):
        if use == "display":
            player.desk.move(card, to=player.cabinet)
            player.coins -= card.cost
            player.score += card.points
        elif use == "sell":
            player.desk.move(card, to=self.dealer)
            player.coins += SALE_PRICE
        else:
            player.desk.move(card, to=self.museum)
            player.gifts += 1
            player.score += GIFT_POINTS
        self.say("{player} {use}s {card}", player=player, use=use, card=card)

    def pass_crates(self):
        first, *rest = self.players if self.season % 2 else self.players[::-1]
        for player in rest:
            first.crate.swap(player.crate)

    def close_season(self):
        for player in self.players:
            player.crate.move_all(to=self.dealer)
            player.coins += ALLOWANCE + sum(card.income for card in player.cabinet)
        self.then(self.judging if self.season == self.seasons else self.open_season)

    def judging(self):
        for kind in KINDS:
            sizes = [sum(card.size for card in self.owned(each, kind)) for each in self.players]
            self.award(kind, EXHIBIT_PRIZE, sizes)
        self.award("patron", PATRON_PRIZE, [player.gifts for player in self.players])
        for player in self.players:
            shelves = min(len(self.owned(player, kind)) for kind in KINDS)
            self.full_shelves += shelves
            player.score += SHELF_POINTS * shelves + player.coins // COINS_A_POINT
            player.score += sum(self.learning(player, book) for book in self.owned(player, "book"))
        leaders = self.leaders()
        most = max(len(player.cabinet) for player in leaders)
        self.end("judged", winners=[player for player in leaders if len(player.cabinet) == most])

    def owned(self, player, kind):
        return [card for card in player.cabinet if card.kind == kind]

    def learning(self, player, book):
        return book.bonus * len(self.owned(player, book.studies))

    def award(self, title, prize, counts):
        """Those who tie split the prize, rounded down."""
        best = max(counts)
        for player, count in zip(self.players, counts, strict=True):
            if count == best > 0:
                player.score += prize // counts.count(best)
                self.say("{player} takes the {title} prize", player=player, title=title)
