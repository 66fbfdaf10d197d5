from typing import Literal, NamedTuple

from kibitz import Card, Game, Player, option, read_cards, stat, zone

GOODS = ("apples", "honey", "oak")


class Project(Card):
    """It costs goods. Each later visit to the place that it `improves` gives `extra`."""

    apples: int
    honey: int
    oak: int
    points: int
    improves: str | None = None
    gives: Literal["apples", "honey", "oak", "score"] | None = None
    extra: int


class Place(NamedTuple):
    """What a visit gains, or spends if the number is below zero."""

    apples: int = 0
    honey: int = 0
    oak: int = 0
    points: int = 0


PROJECTS = read_cards("projects.csv", Project)
PLACES = {
    "orchard": Place(apples=4),
    "hives": Place(honey=4),
    "coppice": Place(oak=4),
    "hedgerow": Place(apples=1, honey=1, oak=1, points=1),
    "press": Place(apples=-4, points=8),
    "meadery": Place(honey=-3, points=7),
    "cooperage": Place(oak=-3, points=7),
    "fair": Place(points=4),
}
WORKERS = 3
NOTICES = 4
GOODS_A_POINT = 2


class Farmer(Player):
    farm = zone()
    apples = 2
    honey = 2
    oak = 2
    workers = 0


class CiderValley(Game[Farmer]):
    """Send your workers round the valley, and turn the harvest into drink and good works."""

    player_count = 2

    weeks = option(8, "Weeks of harvest", between=(2, 10))
    finished = stat("Projects finished")

    ideas = zone(seen_by="nobody")
    notice_board = zone()
    taken = []
    week = 0

    def setup(self):
        self.ideas.add(PROJECTS)
        self.ideas.shuffle()
        self.first = self.pick(self.players)
        self.then(self.monday)

    def monday(self):
        first = self.players[(self.first.seat + self.week) % len(self.players)]
        self.week += 1
        self.taken = []
        for player in self.players:
            player.workers = WORKERS
        self.ideas.deal(NOTICES - len(self.notice_board), to=self.notice_board)
        self.say("Week {week}: {player} starts", week=self.week, player=first)
        self.then(self.turn, first)

    def turn(self, player):
        job = self.ask(player, "Send a worker", self.jobs(player) or ["rest"])
        if isinstance(job, Project):
            self.finish(player, job)
        elif job in PLACES:
            self.visit(player, job)
        player.workers -= 1
        if not any(each.workers for each in self.players):
            self.then(self.sunday)

    def jobs(self, player):
        """A place takes one worker a week, and a farm has room for one of each improvement."""
        apples, honey, oak = player.apples, player.honey, player.oak
        done = [card.name for card in player.farm if card.improves]
        places = [
            name
            for name, place in PLACES.items()
            if name not in self.taken
            and min(apples + place.apples, honey + place.honey, oak + place.oak) >= 0
        ]
        return places + [
            card
            for card in self.notice_board
            if card.apples <= apples and card.honey <= honey and card.oak <= oak
            if card.name not in done
        ]

    def visit(self, player, name):
        place = PLACES[name]
        self.taken.append(name)
        for good in GOODS:
            self.gain(player, good, getattr(place, good))
        player.score += place.points
        for card in player.farm:
            if card.improves == name:
                self.gain(player, card.gives, card.extra)
        self.say("{player} visits the {place}", player=player, place=name)

    def finish(self, player, card):
        for good in GOODS:
            self.gain(player, good, -getattr(card, good))
        player.score += card.points
        self.notice_board.move(card, to=player.farm)
        self.finished += 1
        self.say("{player} finishes {card}", player=player, card=card)

    def gain(self, player, good, amount):
        setattr(player, good, getattr(player, good) + amount)

    def sunday(self):
        if self.week == self.weeks:
            self.first_frost()
        # The oldest notices come down, so that the board never goes stale.
        self.notice_board.move(list(self.notice_board)[:2], to=self.ideas, bottom=True)
        self.then(self.monday)

    def first_frost(self):
        """A tie goes to the fuller barn, and then to the most projects."""
        ranks = {}
        for player in self.players:
            goods = player.apples + player.honey + player.oak
            player.score += goods // GOODS_A_POINT
            ranks[player] = (player.score, goods, len(player.farm))
        best = max(ranks.values())
        self.end("first frost", winners=[each for each in self.players if ranks[each] == best])
