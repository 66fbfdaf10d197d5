from dataclasses import dataclass
from typing import Literal, NamedTuple

from kibitz import Card, Game, Player, option, read_cards, stat, zone

VOICES = ("treble", "tenor", "bass")


class Bell(Card):
    """It takes copper and tin, and an apprentice with at least this much `skill`."""

    voice: Literal["treble", "tenor", "bass"]
    copper: int
    tin: int
    skill: int
    points: int


class Job(NamedTuple):
    """What an apprentice of skill 1, 2 or 3 brings home. An amount below zero is paid."""

    copper: tuple[int, int, int] = (0, 0, 0)
    tin: tuple[int, int, int] = (0, 0, 0)
    points: tuple[int, int, int] = (0, 0, 0)
    lessons: int = 1


@dataclass
class Apprentice:
    skill: int
    place: str = "home"


BELLS = read_cards("bells.csv", Bell)
JOBS = {
    "mine": Job(copper=(3, 4, 4)),
    "stream": Job(tin=(1, 2, 3)),
    "scrapyard": Job(copper=(2, 2, 2), tin=(1, 1, 1)),
    "docks": Job(copper=(3, 3, 3), points=(1, 1, 1)),
    "smelter": Job(copper=(-2, -2, -1), tin=(3, 3, 3)),
    "belfry": Job(points=(3, 3, 4)),
    "tinker": Job(copper=(-2, -2, -2), points=(5, 6, 6)),
    "pewterer": Job(tin=(-1, -1, -1), points=(5, 5, 6)),
    "school": Job(points=(2, 2, 2), lessons=2),
}
TOP_SKILL = 3
INDENTURE_POINTS = 2
PEAL_POINTS = 3
ORDERS = 5
METAL_A_POINT = 2


class Founder(Player):
    tower = zone()
    apprentices = []
    copper = 2
    tin = 1


class BellFoundry(Game[Founder]):
    """Keep two apprentices busy about the town, and cast bells before they leave your service.

    Nobody comes home at night: an apprentice holds a job until sent to another.
    """

    player_count = 2, 3
    default_players = 3

    weeks = option(21, "Turns for each player", between=(9, 30))
    peals = stat("Peals of three voices that were completed")

    letters = zone(seen_by="nobody")
    orders = zone()

    def setup(self):
        self.letters.add(BELLS)
        self.letters.shuffle()
        self.letters.deal(ORDERS, to=self.orders)
        for player in self.players:
            player.apprentices = [Apprentice(1), Apprentice(2)]
        self.then(self.turn, self.pick(self.players))

    def turn(self, player):
        # The apprentice who has been out longer always moves.
        worker = player.apprentices[0]
        choices = [*self.vacancies(player, worker.skill), *self.castable(player, worker.skill)]
        task = self.ask(player, "Send your apprentice", choices or ["home"])
        if isinstance(task, Bell):
            self.cast(player, worker, task)
        else:
            self.work(player, worker, task)
        if worker.skill > TOP_SKILL:
            worker.skill -= TOP_SKILL
            player.score += INDENTURE_POINTS
            self.say("{player} sees an apprentice off, and takes on another", player=player)
        player.apprentices.reverse()
        if self.turns % len(self.players) == 0:
            self.end_week()

    def vacancies(self, player, skill):
        taken = [worker.place for each in self.players for worker in each.apprentices]
        return [
            name
            for name, job in JOBS.items()
            if name not in taken
            and player.copper + job.copper[skill - 1] >= 0
            and player.tin + job.tin[skill - 1] >= 0
        ]

    def castable(self, player, skill):
        return [
            bell
            for bell in self.orders
            if bell.copper <= player.copper and bell.tin <= player.tin and bell.skill <= skill
        ]

    def work(self, player, worker, place):
        job, level = JOBS.get(place, Job()), worker.skill - 1
        player.copper += job.copper[level]
        player.tin += job.tin[level]
        player.score += job.points[level]
        worker.place = place
        worker.skill += job.lessons
        self.say("{player} sends an apprentice: {place}", player=player, place=place)

    def cast(self, player, worker, bell):
        """The casting pit has room for everyone."""
        player.copper -= bell.copper
        player.tin -= bell.tin
        player.score += bell.points
        worker.place = "pit"
        worker.skill += 1
        self.orders.move(bell, to=player.tower)
        self.letters.deal(1, to=self.orders)
        self.say("{player} casts {bell}", player=player, bell=bell)

    def end_week(self):
        if self.turns == self.weeks * len(self.players):
            self.ring_out()
        # The oldest customer tires of waiting.
        self.orders.move(list(self.orders)[:1], to=self.letters, bottom=True)
        self.letters.deal(ORDERS - len(self.orders), to=self.orders)

    def ring_out(self):
        for player in self.players:
            voices = [bell.voice for bell in player.tower]
            peals = min(voices.count(voice) for voice in VOICES)
            self.peals += peals
            player.score += PEAL_POINTS * peals + (player.copper + player.tin) // METAL_A_POINT
        leaders = self.leaders()
        most = max(len(player.tower) for player in leaders)
        self.end("rung out", winners=[each for each in leaders if len(each.tower) == most])
