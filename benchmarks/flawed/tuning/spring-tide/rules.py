from dataclasses import dataclass
from typing import NamedTuple

from kibitz import Card, Game, Player, option, read_cards, stat, zone


class Gear(Card):
    cost: int
    drain: int = 0
    wall: int = 0
    rescue: int = 0
    everywhere: bool = False
    cheer: int = 0
    repair: int = 0


@dataclass
class Street:
    water: int = 2
    wall: int = 0
    stranded: int = 7


class Task(NamedTuple):
    """A piece of gear or a plain action, and the street for it, if it needs one."""

    means: Gear | str
    street: str | None = None

    def __str__(self):
        return f"{self.means} in {self.street}" if self.street else str(self.means)


GEAR = read_cards("cards.csv", Gear)
STREETS = ("Fish Lane", "Mill End", "Chapel Walk")
STARTING_HAND = 3
ACTIONS_A_TURN = 2
BAILED = 3
RESTED = 3
MOST_ENERGY = 8
WADING_DEPTH = 4
DOORSTEP = 6  # Water above this gets into the houses.
MOST_RUIN = 9


class Warden(Player):
    kit = zone()
    energy = 4


class SpringTide(Game[Warden]):
    """Hold back the sea together until everyone in the village is safe on the hill."""

    player_count = 2
    cooperative = True

    high_water = option(18, "Turns until the sea wall fails", between=(10, 24))
    left_behind = stat("Villagers still stranded at the end")

    shed = zone(seen_by="nobody")
    used = zone()
    ruin = 0

    def setup(self):
        self.streets = {name: Street() for name in STREETS}
        self.shed.add(GEAR)
        self.shed.shuffle()
        for player in self.players:
            self.shed.deal(STARTING_HAND, to=player.kit)

    def turn(self, player):
        self.shed.draw(to=player.kit)
        for _ in range(ACTIONS_A_TURN):
            task = self.ask(player, "Choose a task", self.tasks(player))
            self.say("{player}: {task}", player=player, task=str(task))
            self.perform(player, task)
            if not self.stranded():
                self.end("all safe", winners=self.players)
        self.then(self.wave, player)

    def tasks(self, player):
        tasks = [Task("rest")]
        for name, street in self.streets.items():
            if street.water:
                tasks.append(Task("bail", name))
            if street.stranded and street.water <= WADING_DEPTH:
                tasks.append(Task("wade", name))
        for gear in player.kit:
            if gear.cost <= player.energy:
                tasks += [Task(gear, name) for name in ([None] if gear.everywhere else STREETS)]
        return tasks

    def perform(self, player, task):
        if task.means == "rest":
            self.refresh(player, RESTED)
        elif task.means == "bail":
            self.relieve(task.street, drain=BAILED)
        elif task.means == "wade":
            self.relieve(task.street, rescue=1)
        else:
            gear = task.means
            player.kit.move(gear, to=self.used)
            player.energy -= gear.cost
            for name in STREETS if gear.everywhere else [task.street]:
                self.relieve(name, gear.drain, gear.wall, gear.rescue)
            self.refresh(self.after(player), gear.cheer)
            self.ruin = max(0, self.ruin - gear.repair)

    def refresh(self, player, energy):
        player.energy = min(MOST_ENERGY, player.energy + energy)

    def relieve(self, name, drain=0, wall=0, rescue=0):
        street = self.streets[name]
        street.water = max(0, street.water - drain)
        street.wall += wall
        saved = min(street.stranded, rescue)
        street.stranded -= saved
        for player in self.players:
            player.score += saved

    def wave(self, player):
        name = self.pick(STREETS)
        height = self.roll(4) + 2
        self.say("A wave of {height} breaks on {street}", height=height, street=name)
        street = self.streets[name]
        held = min(street.wall, height)
        street.wall -= held
        street.water += height - held
        self.ruin += max(0, street.water - DOORSTEP)
        street.water = min(street.water, DOORSTEP)
        if self.ruin >= MOST_RUIN:
            self.lose("ruined")
        if self.turns == self.high_water:
            self.lose("high water")
        self.then(self.turn, self.after(player))

    def stranded(self):
        return sum(street.stranded for street in self.streets.values())

    def lose(self, ending):
        self.left_behind = self.stranded()
        self.end(ending, winners=[])

    def objective(self, player):
        water = sum(street.water for street in self.streets.values())
        return player.score - self.ruin / 2 - water / 4
