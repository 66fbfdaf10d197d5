"""A small shopping game whose cards can be made too good, too poor, or good only together."""

from helpers import write_game

RULES = """
    class Ware(Card):
        cost: int
        points: int

    WARES = read_cards("cards.csv", Ware)

    class Shopper(Player):
        coins = 0
        bag = zone()

    class Bazaar(Game[Shopper]):
        player_count = 2
        set_bonus = option(0, between=(0, 50))
        shop = zone()

        def setup(self):
            self.shop.add(WARES)

        def turn(self, player):
            player.coins += 4
            owned = {card.name for card in player.bag}
            wares = {c.name: c for c in self.shop if c.cost <= player.coins and c.name not in owned}
            card = self.ask(player, "Buy", [*wares.values(), "pass"])
            if card != "pass":
                self.shop.move(card, to=player.bag)
                player.coins -= card.cost
                player.score += card.points
                if {"Lock", "Key"} - owned == {card.name}:
                    player.score += self.set_bonus
            player.score += self.roll(8)
            if self.turns == 6:
                for each in self.players:
                    each.score += each.coins // 2
                self.end("closed")
"""
CARDS = """\
name,cost,points,copies,flavour
Pot,2,3,2,Holds water
Rug,2,3,2,Holds dust
Lamp,4,4,2,Holds a genie
Vase,4,4,2,Holds flowers
Crown,4,4,2,Holds power
Lock,2,3,2,Holds fast
Key,2,3,2,Holds the answer
"""
TRAINED = (
    "random/explore=10,training=40000,second-training=40000,second-training-seed=1,"
    "learned/explore=20,learned/confirm=120,retrained/explore=10,retrained/confirm=60"
)
PASS = (
    "census=60,screening-1=500,screening-2=500,screening-3=400,"
    "adapting-1=3000,adapting-2=3000,confirming=1000"
)
PLAN = f"{TRAINED},{PASS}"


def write_bazaar(place, cards=CARDS):
    return write_game(place, RULES, cards_csv=cards)
