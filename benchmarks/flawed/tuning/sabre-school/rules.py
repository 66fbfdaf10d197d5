from typing import NamedTuple

from kibitz import Card, Game, Player, option, read_cards, stat, zone


class Move(Card):
    """A `guard` takes that much off a strike, unless the strike `pierces`.

    A guard that meets a strike also scores its `riposte`. A move `opens` the rival's defence,
    and a later one `exploits` up to so many openings. It `tires` the rival of breath, or
    `winds` its own fencer up with more.
    """

    cost: int
    strike: int
    pierces: bool
    guard: int
    riposte: int
    opens: int
    exploits: int
    tires: int
    winds: int


class Drill(NamedTuple):
    """What any pupil can do without a card."""

    strike: int = 0
    winds: int = 0
    guard: int = 0
    cost: int = 0
    pierces: bool = False
    riposte: int = 0
    opens: int = 0
    exploits: int = 0
    tires: int = 0


MOVES = read_cards("moves.csv", Move)
DRILLS = {
    "breathe": Drill(winds=5),
    "jab": Drill(strike=4, winds=1),
}
HAND_SIZE = 3
MOST_BREATH = 12
RECOVERY = 1
OPENING_POINTS = 2
OUTCLASSED = 35


class Fencer(Player):
    repertoire = zone(seen_by="nobody")
    hand = zone(seen_by="owner")
    spent = zone()
    breath = 5
    openings = 0


class SabreSchool(Game[Fencer]):
    """Choose your moves in secret, and outscore your rival before your breath gives out."""

    player_count = 2

    exchanges = option(20, "Exchanges in the bout", between=(6, 30))
    clean_blocks = stat("Strikes that were wholly blocked")

    def setup(self):
        for player in self.players:
            player.repertoire.add(MOVES)
            player.repertoire.shuffle()
        self.then(self.on_guard)

    def on_guard(self):
        for player in self.players:
            if len(player.repertoire) < HAND_SIZE:
                player.spent.move_all(to=player.repertoire)
                player.repertoire.shuffle()
            player.repertoire.deal(HAND_SIZE, to=player.hand)

    def turn(self):
        picks = self.ask_all("Make your move", {each: self.moves(each) for each in self.players})
        made = {}
        for player, pick in picks.items():
            player.hand.move_all(to=player.spent)
            made[player] = pick if isinstance(pick, Move) else DRILLS[pick]
            self.say("{player} chooses {move}", player=player, move=pick)
        for player in self.players:
            self.cross_blades(player, made[player], made[self.after(player)])
        self.judge()

    def moves(self, player):
        return [*(card for card in player.hand if card.cost <= player.breath), *DRILLS]

    def cross_blades(self, player, move, reply):
        used = min(player.openings, move.exploits)
        player.openings += move.opens - used
        strike = move.strike + OPENING_POINTS * used
        points = strike if move.pierces else max(0, strike - reply.guard)
        self.clean_blocks += strike > 0 and points == 0
        if reply.strike and not reply.pierces:
            points += move.riposte
        player.score += points
        breath = player.breath - move.cost + move.winds + RECOVERY - reply.tires
        player.breath = max(0, min(MOST_BREATH, breath))
        if points:
            self.say("{player} scores {points}", player=player, points=points)

    def judge(self):
        one, other = self.players
        if abs(one.score - other.score) >= OUTCLASSED:
            self.end("outclassed")
        if self.turns == self.exchanges:
            leaders = self.leaders()
            freshest = max(player.breath for player in leaders)
            self.end("time", winners=[each for each in leaders if each.breath == freshest])
        self.then(self.on_guard)
