from typing import NamedTuple

from kibitz import Card, Game, Player, option, read_cards, stat, zone


class Contract(Card):
    tea: int
    silk: int
    coins: int
    points: int
    rebate: int


class Character(Card):
    purse: int
    commission: int
    income: int
    discount: int
    blessing: int


class Place(NamedTuple):
    """Room for so many workers, and what each gains or pays there."""

    room: int
    tea: int = 0
    silk: int = 0
    coins: int = 0
    points: int = 0


CONTRACTS = read_cards("contracts.csv", Contract)
CHARACTERS = read_cards("characters.csv", Character)
PLACES = {
    "Terraces": Place(1, tea=4),
    "Looms": Place(1, silk=2, coins=1),
    "Mint": Place(1, coins=4),
    "Bazaar": Place(2, silk=1, coins=2),
    "Temple": Place(1, coins=-2, points=5),
    "Tea House": Place(1, tea=-2, coins=1, points=4),
    "Palace": Place(1, silk=-1, points=4),
    "Wharf": Place(3),
    "Warehouse": Place(9, tea=2, silk=1),
}
WORKERS = 3
BOARD_SIZE = 4
SEAT_COINS = (1, 1, 0)
GOODS_A_POINT = 3


class Merchant(Player):
    character = zone()
    shipped = zone()
    tea = 2
    silk = 1
    coins = 0


class MonsoonQuay(Game[Merchant]):
    """Send workers to gather tea and silk, and ship them before the monsoon."""

    player_count = 3

    seasons = option(6, "Seasons in the game", between=(1, 9))
    captain_won = stat("Wins as the Captain")
    banker_won = stat("Wins as the Banker")
    planter_won = stat("Wins as the Planter")
    pilgrim_won = stat("Wins as the Pilgrim")

    cast = zone(seen_by="nobody")
    letters = zone(seen_by="nobody")
    board = zone()
    crowds = dict.fromkeys(PLACES, 0)
    season = 0
    workers_left = 0

    def role(self, player):
        return player.character.top.name

    def setup(self):
        self.cast.add(CHARACTERS)
        self.cast.shuffle()
        self.letters.add(CONTRACTS)
        self.letters.shuffle()
        self.letters.deal(BOARD_SIZE, to=self.board)
        for player in self.players:
            character = self.cast.draw(to=player.character)
            player.coins = character.purse + SEAT_COINS[player.seat]
        self.then(self.new_season)

    def new_season(self):
        first = self.players[self.season % len(self.players)]
        self.season += 1
        self.crowds = dict.fromkeys(PLACES, 0)
        self.workers_left = WORKERS * len(self.players)
        for player in self.players:
            player.coins += player.character.top.income
        self.say("Season {season}: {player} goes first", season=self.season, player=first)
        self.then(self.turn, first)

    def turn(self, player):
        name = self.ask(player, "Place a worker", [n for n in PLACES if self.is_open(player, n)])
        self.say("{player} goes to the {place}", player=player, place=name)
        self.crowds[name] += 1
        place = PLACES[name]
        player.tea += place.tea
        player.silk += place.silk
        player.coins += place.coins
        player.score += place.points
        if name == "Temple":
            player.score += player.character.top.blessing
        elif name == "Wharf":
            self.ship(player)
        self.workers_left -= 1
        if not self.workers_left:
            self.then(self.new_season if self.season < self.seasons else self.monsoon)

    def is_open(self, player, name):
        place = PLACES[name]
        if self.crowds[name] == place.room:
            return False
        if name == "Wharf":
            return bool(self.shippable(player))
        return (
            min(player.tea + place.tea, player.silk + place.silk, player.coins + place.coins) >= 0
        )

    def shippable(self, player):
        tea, silk, coins = player.tea + player.character.top.discount, player.silk, player.coins
        return [c for c in self.board if c.tea <= tea and c.silk <= silk and c.coins <= coins]

    def ship(self, player):
        character = player.character.top
        card = self.ask(player, "Fill a contract", self.shippable(player))
        player.tea -= max(0, card.tea - character.discount)
        player.silk -= card.silk
        player.coins += card.rebate - card.coins
        winds = self.roll(6)
        player.score += card.points + character.commission + winds
        self.board.move(card, to=player.shipped)
        self.letters.deal(1, to=self.board)
        self.say("{player} ships to {card}: winds {winds}", player=player, card=card, winds=winds)

    def monsoon(self):
        for player in self.players:
            player.score += (player.tea + player.silk + player.coins) // GOODS_A_POINT
        best = max((player.score, len(player.shipped)) for player in self.players)
        winners = [p for p in self.players if (p.score, len(p.shipped)) == best]
        shares = {self.role(player): (player in winners) / len(winners) for player in self.players}
        for character in CHARACTERS:
            setattr(self, f"{character.name.lower()}_won", shares.get(character.name))
        self.end("monsoon", winners=winners)
