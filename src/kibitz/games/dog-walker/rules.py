from typing import Literal, NamedTuple

from town import BLOCKS, GRASSY, HOME, NEAR_HOME, NEXT_TO, TOWN, way_home

from kibitz import Card, Cell, Game, Player, Zone, option, read_cards, stat, zone


class Dog(Card):
    coat: str
    ears: Literal["up", "down"]
    stars: int
    pay: int
    blocks: int
    chases: Literal["squirrel", "cat", "postie"]
    pull: int
    loves: Literal["park", "pond", "bakery", "fountain"]


class Gear(Card):
    shelf: str
    price: int
    leashes: int = 0
    grip: int = 0
    bags: int = 0
    stride: int = 0
    climbing: bool = False
    sleep: int = 0
    text: str = ""


DOGS = read_cards("dogs.csv", Dog)
GEAR = read_cards("gear.csv", Gear)
DISTRACTIONS = ("squirrel", "cat", "postie")
MOST_STARS = max(dog.stars for dog in DOGS)
EXTRA_EFFORT = {"hill": 2, "bench": -2}
SET_OFF, DAY_OFF, HEAD_HOME, SAVE_UP = "set off", "take the day off", "head home", "save up"


class Step(NamedTuple):
    to: Cell
    place: str
    effort: int

    def __str__(self) -> str:
        return f"{self.place} on {self.to}, for {self.effort} effort"


class Walker(Player):
    pack: Zone[Dog] = zone()
    gear: Zone[Gear] = zone()
    wellbeing: int = 0
    coins: int = 0
    stars: int = 0
    happy_dogs: int = 0

    def has(self, help_with: str) -> int:
        """What the walker's gear adds up to in one column."""
        return sum(getattr(item, help_with) for item in self.gear)


class DogWalker(Game[Walker]):
    """Pick the day's dogs, and find a route that pleases them all without wearing you out."""

    player_count = 1
    endless = True
    max_turns = 40

    most_wellbeing = option(20, "The most well-being, and what a day off gives", between=(2, 100))
    sleep = option(6, "Well-being from a night's sleep", between=(0, 100))
    overtired = option(3, "Come home with less well-being, and sleep gives half", between=(0, 100))
    leashes = option(2, "Dogs that you can walk at first", between=(1, 50))
    bags = option(1, "Bags on each walk at first", between=(0, 50))
    dogs_waiting = option(4, "Dogs to choose from each day", between=(1, 50))
    tip = option(3, "Coins for taking a dog to the place that it loves", between=(0, 50))
    fine = option(2, "Coins lost for each mess with no bag", between=(0, 50))
    dogs_a_star = option(15, "Happy dogs for each star", between=(1, 100))
    shopping = option(True, "Gear can be bought")
    gift = option("nothing", "Gear to start with", among=["nothing", *(g.name for g in GEAR)])

    days_off = stat("Days of rest")
    fines = stat("Coins lost in fines")

    kennel: Zone[Dog] = zone()
    wary: Zone[Dog] = zone()  # Their owners want a walker with more stars.
    waiting: Zone[Dog] = zone()
    shop: Zone[Gear] = zone()
    stockroom: Zone[Gear] = zone()

    distractions: dict[str, Cell] = {}
    route: list[Cell] = []
    effort_so_far: int = 0  # For `planner`, to keep to the route that it chose at the door.
    time_of_day: str = "morning"

    def setup(self) -> None:
        (walker,) = self.players
        walker.wellbeing = self.most_wellbeing
        self.wary.add(DOGS, back="dogs")
        self.stockroom.add(GEAR, back="gear")
        self.stockroom.move(
            [item for item in self.stockroom if item.name == self.gift], walker.gear
        )
        self.win_trust(walker)
        self.stock_the_shop()

    def turn(self, walker: Walker) -> None:
        self.start_the_day()
        while self.waiting and len(walker.pack) < self.leashes + walker.has("leashes"):
            options: list[Dog | str] = [*self.waiting, SET_OFF if walker.pack else DAY_OFF]
            if not isinstance(dog := self.ask(walker, "Who comes along?", options), Dog):
                break
            self.waiting.move(dog, to=walker.pack)
        if walker.pack:
            self.time_of_day = "walk"
            self.say("Off you go with {dogs}", dogs=list(walker.pack))
            self.then(self.walk, walker)
        else:
            self.days_off += 1
            walker.wellbeing = self.most_wellbeing
            self.say("A day off, with your feet up")

    def start_the_day(self) -> None:
        self.time_of_day, self.route, self.effort_so_far = "morning", [], 0
        self.waiting.move_all(to=self.kennel)
        for _ in range(min(self.dogs_waiting, len(self.kennel))):
            self.kennel.move(self.pick(self.kennel), to=self.waiting)
        self.distractions = {}
        for name in DISTRACTIONS:
            free = [cell for cell in NEAR_HOME if cell not in self.distractions.values()]
            self.distractions[name] = self.pick(free)
        self.say("Day {day}. Waiting: {dogs}", day=self.turns, dogs=list(self.waiting))

    # The walk

    def efforts(self, walker: Walker, dogs: list[Dog]) -> dict[Cell, int]:
        """What each block takes out of the walker, with these dogs."""
        efforts = {cell: 1 + EXTRA_EFFORT.get(TOWN[cell], 0) for cell in BLOCKS}
        if walker.has("climbing"):
            efforts |= {cell: 1 for cell in BLOCKS if TOWN[cell] == "hill"}
        grip = walker.has("grip")
        for dog in dogs:
            quarry = self.distractions[dog.chases]
            for cell in (quarry, *NEXT_TO[quarry]):
                if cell != HOME:
                    efforts[cell] += max(dog.pull - grip, 0)
        return efforts

    def spring(self, walker: Walker) -> int:
        """What good shoes take off the effort of the next block."""
        return 1 if len(self.route) < walker.has("stride") else 0

    def steps(self, walker: Walker) -> list[Step]:
        """New blocks next to this one, from which the walker could still get home."""
        efforts, route = self.efforts(walker, list(walker.pack)), self.route
        spring = self.spring(walker)
        return [
            Step(cell, TOWN[cell], efforts[cell] - spring)
            for cell in NEXT_TO[route[-1] if route else HOME]
            if cell != HOME and cell not in route
            if efforts[cell] - spring + way_home(cell) <= walker.wellbeing
        ]

    def walk(self, walker: Walker) -> None:
        step = self.ask(walker, "Which way?", [*self.steps(walker), HEAD_HOME])
        if not isinstance(step, Step):
            self.come_home(walker)
            return
        left = min(walker.wellbeing - step.effort, self.most_wellbeing)
        self.effort_so_far += walker.wellbeing - left
        walker.wellbeing = left
        self.route.append(step.to)
        self.say("You walk to the {step}", step=step)
        self.then(self.walk, walker)

    def fee(self, dog: Dog) -> int:
        if len(self.route) < dog.blocks:
            return 0
        saw_its_favourite = any(TOWN[cell] == dog.loves for cell in self.route)
        return dog.pay + (self.tip if saw_its_favourite else 0)

    def bags_left(self, walker: Walker) -> int:
        """Every dog makes a mess on each grassy block. Below zero, some were left lying."""
        messes = len(walker.pack) * sum(TOWN[cell] in GRASSY for cell in self.route)
        return self.bags + walker.has("bags") - messes

    # The evening

    def come_home(self, walker: Walker) -> None:
        walker.wellbeing -= way_home(self.route[-1]) if self.route else 0
        takings = 0
        for dog in walker.pack:
            if fee := self.fee(dog):
                takings += fee
                walker.happy_dogs += 1
                self.say("{dog} is happy, and earns you {fee}", dog=dog, fee=fee)
            else:
                self.say("{dog} wanted a longer walk, and earns you nothing", dog=dog)
        if fine := min(self.fine * max(-self.bags_left(walker), 0), takings):
            self.fines += fine
            self.say("You ran out of bags, and are fined {fine}", fine=fine)
        walker.coins += takings - fine
        walker.score += takings - fine
        self.then(self.evening, walker)

    def evening(self, walker: Walker) -> None:
        self.time_of_day, self.route = "evening", []
        walker.pack.move_all(to=self.kennel)
        if walker.stars < min(walker.happy_dogs // self.dogs_a_star, MOST_STARS):
            walker.stars += 1
            self.milestone(f"star {walker.stars}")
            self.win_trust(walker)
        if self.shopping:
            self.go_shopping(walker)
        self.go_to_bed(walker)

    def win_trust(self, walker: Walker) -> None:
        self.wary.move([dog for dog in self.wary if dog.stars <= walker.stars], to=self.kennel)

    def go_shopping(self, walker: Walker) -> None:
        if affordable := [item for item in self.shop if item.price <= walker.coins]:
            item = self.ask(walker, "Buy something?", [*affordable, SAVE_UP])
            if isinstance(item, Gear):
                walker.coins -= item.price
                self.shop.move(item, to=walker.gear)
                self.milestone(item.name)
                self.stock_the_shop()

    def stock_the_shop(self) -> None:
        """Each shelf shows the cheapest thing that is left."""
        for item in sorted(self.stockroom, key=lambda item: item.price):
            if all(shown.shelf != item.shelf for shown in self.shop):
                self.stockroom.move(item, to=self.shop)

    def go_to_bed(self, walker: Walker) -> None:
        rest = self.sleep + walker.has("sleep")
        if walker.wellbeing < self.overtired:
            rest //= 2
            self.say("You are overtired, and sleep badly")
        walker.wellbeing = min(walker.wellbeing + rest, self.most_wellbeing)
