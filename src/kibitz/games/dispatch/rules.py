from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple

from town import DISTRICTS, POSTS, STATION, route

from kibitz import Card, Cell, Game, Player, option, read_cards, stat


class Incident(Card):
    rank: int  # The promotions after which it can happen.
    district: Literal["park", "homes", "market", "docks"]
    gear: Literal["dog", "first-aid kit", "toolbox"] | None
    work: int
    minutes: int
    reward: int
    icon: str


INCIDENTS = {incident.name: incident for incident in read_cards("calls.csv", Incident)}
GEAR, SIREN = ("dog", "first-aid kit", "toolbox"), "siren"
CALL_SIGNS = "ABCDEFGH"
RANKS = ("cadet", "sergeant", "lieutenant", "captain", "commander", "chief")
WAIT, HIRE = "wait a minute", "hire an officer"
SHIFT_DIE = 20


@dataclass
class Officer:
    sign: str
    at: Cell = STATION
    goal: Cell = STATION
    carries: tuple[str, ...] = ()


@dataclass
class Call:
    name: str
    work: int
    minutes: int


class Send(NamedTuple):
    start: Cell
    to: Cell
    officer: str
    drive: int  # In minutes.
    is_free: bool  # These two are for bots to weigh.
    in_time: bool

    def __str__(self) -> str:
        return f"Send {self.officer} to {self.to}, {self.drive} min away"


class Equip(NamedTuple):
    officer: str
    item: str
    price: int

    def __str__(self) -> str:
        return f"Buy {self.officer} a {self.item} for {self.price}"


class Dispatcher(Player):
    budget: int = 0
    streak: int = 0
    promotions: int = 0


class Dispatch(Game[Dispatcher]):
    """Send the right officers across town before each call runs out, and build up the force."""

    player_count = 1
    endless = True
    max_turns = 150

    start_officers = option(2, "Officers at the start", between=(1, len(CALL_SIGNS)))
    call_faces = option(10, "Faces of the 20-sided die that bring a call", between=(0, 50))
    speed = option(2, "Blocks that an officer drives in a minute", between=(1, 50))
    siren_speed = option(2, "Blocks that a siren adds", between=(0, 50))
    gear_work = option(4, "Work in a minute with the right gear", between=(1, 50))
    locker_size = option(2, "Items that one officer can carry", between=(0, 50))
    longest_streak = option(3, "Most that a streak adds to a reward", between=(0, 50))
    promotion = option(30, "Merit for the first promotion", between=(1, 1000))
    hire_price = option(25, "Price of an officer, for each one you have", between=(0, 10_000))
    gear_price = option(10, "Price of gear, as an officer's first item", between=(0, 10_000))
    siren_price = option(8, "Price of a siren, as an officer's first item", between=(0, 10_000))

    solved = stat("Calls solved")
    missed = stat("Calls that ran out of time")

    def setup(self) -> None:
        self.officers = [Officer(sign) for sign in CALL_SIGNS[: self.start_officers]]
        self.calls: dict[Cell, Call] = {}
        self.new_call(self.players[0])

    def turn(self, dispatcher: Dispatcher) -> None:
        self.give_an_order(dispatcher)
        for officer in self.officers:
            self.drive_or_work(officer)
        self.close_calls(dispatcher)
        if self.roll(SHIFT_DIE) <= self.call_faces + dispatcher.promotions or not self.calls:
            self.new_call(dispatcher)
        else:
            self.say("No new call")

    # Orders

    def give_an_order(self, dispatcher: Dispatcher) -> None:
        """Buying takes no time."""
        while True:
            options = [WAIT, *self.sendings(), *self.purchases(dispatcher)]
            order = self.ask(dispatcher, "Pick an officer, then where to go", options)
            if order == HIRE:
                self.hire(dispatcher)
            elif isinstance(order, Equip):
                self.equip(dispatcher, order)
            else:
                break
        if isinstance(order, Send):
            self.officer(order.officer).goal = order.to
            self.say("{order.officer} heads for {order.to}", order=order)

    def officer(self, sign: str) -> Officer:
        return self.officers[CALL_SIGNS.index(sign)]

    def sendings(self) -> list[Send]:
        """To a call, or to a post to wait for one."""
        sendings = []
        for officer in self.officers:
            is_free = officer.goal not in self.calls
            for to in dict.fromkeys([*self.calls, *POSTS]):
                if to not in (officer.at, officer.goal):
                    drive = self.minutes_to(officer, to)
                    in_time = to in self.calls and drive < self.calls[to].minutes
                    sendings.append(Send(officer.at, to, officer.sign, drive, is_free, in_time))
        return sendings

    # Upgrades

    @property
    def next_hire(self) -> int:
        return self.hire_price * len(self.officers)

    def price_for(self, officer: Officer, item: str) -> int:
        return (self.siren_price if item == SIREN else self.gear_price) * (len(officer.carries) + 1)

    def purchases(self, dispatcher: Dispatcher) -> list[Equip | str]:
        can_hire = len(self.officers) < len(CALL_SIGNS) and dispatcher.budget >= self.next_hire
        items = [
            Equip(officer.sign, item, price)
            for officer in self.officers
            if len(officer.carries) < self.locker_size
            for item in (*GEAR, SIREN)
            if item not in officer.carries
            and (price := self.price_for(officer, item)) <= dispatcher.budget
        ]
        return [HIRE, *items] if can_hire else [*items]

    def hire(self, dispatcher: Dispatcher) -> None:
        dispatcher.budget -= self.next_hire
        self.officers.append(officer := Officer(CALL_SIGNS[len(self.officers)]))
        self.say("Officer {sign} reports to the station", sign=officer.sign)
        self.milestone("first hire")

    def equip(self, dispatcher: Dispatcher, order: Equip) -> None:
        dispatcher.budget -= order.price
        self.officer(order.officer).carries += (order.item,)
        self.say("{order.officer} gets a {order.item}", order=order)

    # The minute passes

    def speed_of(self, officer: Officer) -> int:
        return self.speed + (self.siren_speed if SIREN in officer.carries else 0)

    def minutes_to(self, officer: Officer, to: Cell) -> int:
        return ceil(len(route(officer.at, to)) / self.speed_of(officer))

    def work_rate(self, officer: Officer, call: Call) -> int:
        return self.gear_work if INCIDENTS[call.name].gear in officer.carries else 1

    def drive_or_work(self, officer: Officer) -> None:
        if officer.at != officer.goal:
            officer.at = route(officer.at, officer.goal)[: self.speed_of(officer)][-1]
        elif call := self.calls.get(officer.at):
            call.work -= self.work_rate(officer, call)

    def close_calls(self, dispatcher: Dispatcher) -> None:
        for at, call in list(self.calls.items()):
            call.minutes -= 1
            if call.work <= 0:
                self.solve(dispatcher, self.calls.pop(at))
            elif not call.minutes:
                del self.calls[at]
                dispatcher.streak = 0
                self.missed += 1
                self.say("Out of time: {name}. The next precinct takes it", name=call.name)

    def solve(self, dispatcher: Dispatcher, call: Call) -> None:
        merit = INCIDENTS[call.name].reward + dispatcher.streak
        dispatcher.score += merit
        dispatcher.budget += merit
        dispatcher.streak = min(dispatcher.streak + 1, self.longest_streak)
        self.solved += 1
        self.say("Solved: {name}, for {merit} merit", name=call.name, merit=merit)
        while dispatcher.score >= self.next_promotion(dispatcher):
            dispatcher.promotions += 1
            if dispatcher.promotions < len(RANKS):
                self.milestone(RANKS[dispatcher.promotions])
            else:
                self.say("You earn a star, and the town gets busier")

    def next_promotion(self, dispatcher: Dispatcher) -> int:
        return self.promotion * (dispatcher.promotions + 1) ** 2

    def new_call(self, dispatcher: Dispatcher) -> None:
        names = [name for name, kind in INCIDENTS.items() if kind.rank <= dispatcher.promotions]
        incident = INCIDENTS[self.pick(names)]
        if quiet := [at for at in DISTRICTS[incident.district] if at not in self.calls]:
            at = self.pick(quiet)
            self.calls[at] = Call(incident.name, incident.work, incident.minutes)
            self.say("A call from {at}: {name}", at=at, name=incident.name)
