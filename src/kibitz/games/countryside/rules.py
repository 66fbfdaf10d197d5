from collections.abc import Iterable
from typing import Literal, NamedTuple

from city import street_plan

from kibitz import Board, Cell, Game, Player, option, stat
from kibitz.kit import bordering

TAILS, HEADS = 1, 2
CROSSED_OUT = "crossed out"
FIGHT = "spend a guardian on a zombie"
BEFORE_CONSUMPTION = "Share, or spend a guardian, before the consumption roll"


class Nation(Player):
    town_hall: Cell
    plots: list[Cell] = []
    food: int = 0  # Below zero only while the table may still cover the debt.
    guardians: int = 0
    zombies: int = 0
    new_zombies: int = 0  # Those of the zombies that came this turn.
    in_shortage: bool = False

    @property
    def clear_plots(self) -> int:
        """Plots without a zombie. Below zero, the town hall has fallen too."""
        return self.score - self.zombies


class Gift(NamedTuple):
    token: Literal["food", "guardian"]
    to: Nation

    def __str__(self) -> str:
        return f"1 {self.token} to {self.to}"


class CountrySide(Game[Nation]):
    """Farm a ruined city together, sharing food and guardians, until no zombie is left."""

    title = "CountrySide"
    player_count = 1, 6
    default_players = 3
    cooperative = True
    max_turns = 3000
    editions = {"revised": {"start_guardians": 11}}

    goal_plots = option(15, "Plots that every nation needs", between=(0, 100))
    start_plots = option(5, "Plots that each nation starts with", between=(0, 50))
    start_food = option(10, "Food that each nation starts with", between=(0, 200))
    start_guardians = option(1, "Guardians that each nation starts with", between=(0, 100))
    situation_die = option(10, "Faces of the situation die", between=(1, 100))
    event_faces = option(2, "Faces of the situation die that bring an event", between=(0, 50))
    zombie_faces = option(4, "Faces of the situation die that bring a zombie", between=(0, 50))
    harvest = option(1, "Food for each coin that shows heads", between=(0, 50))
    consumption_die = option(6, "Faces of the consumption die", between=(1, 50))
    infection_odds = option(2, "A zombie infects one time in this many", between=(1, 50))
    guardian_kills = option(1, "Zombies that one guardian destroys", between=(1, 50))

    shortages = stat("Food shortages")
    zombies_added = stat("Zombies that appeared")
    gifts = stat("Food and guardians given")

    def setup(self) -> None:
        self.require(
            self.event_faces + self.zombie_faces <= self.situation_die,
            f"A die of {self.situation_die} faces cannot have {self.event_faces} for events and "
            f"{self.zombie_faces} for zombies. Raise situation_die.",
        )
        self.districts = 1 + len(self.players) // 4
        self.city: Board[Cell, Nation | str] = Board(street_plan(self.districts))
        for nation in self.players:
            nation.food, nation.guardians = self.start_food, self.start_guardians
        self.whose_turn = self.players[0]
        self.then(self.found_town_hall, self.players[0])

    def found_town_hall(self, nation: Nation) -> None:
        nation.town_hall = self.ask(nation, "Place your town hall", self.free_blocks())
        self.city[nation.town_hall] = nation
        self.say("{nation} builds a town hall on {nation.town_hall}", nation=nation)
        last = nation is self.players[-1]
        self.then(self.settle if last else self.found_town_hall, self.after(nation))

    def settle(self, nation: Nation) -> None:
        """The starting plots are claimed one at a time, round the table."""
        if nation.score < self.start_plots:
            self.claim_plot(nation)
            self.then(self.settle, self.after(nation))

    # A turn

    def turn(self, nation: Nation) -> None:
        self.whose_turn = nation
        self.situation(nation)
        self.share()
        self.then(self.production, nation)

    def situation(self, nation: Nation) -> None:
        roll = self.roll(self.situation_die)
        self.say("{nation} rolls {roll} for the situation", nation=nation, roll=roll)
        if roll > self.situation_die - self.zombie_faces:
            self.add_zombies(nation, 1)
        elif roll > self.situation_die - self.zombie_faces - self.event_faces:
            self.random_event(nation)
        else:
            self.claim_plot(nation)

    def production(self, nation: Nation) -> None:
        heads = [self.roll(2) for _ in range(nation.clear_plots)].count(HEADS)
        self.gain_food(nation, heads * self.harvest)
        if heads and nation.in_shortage:
            nation.in_shortage = False
            self.say("{nation}'s food shortage is over", nation=nation)
        self.share(BEFORE_CONSUMPTION)
        self.then(self.consumption, nation)

    def consumption(self, nation: Nation) -> None:
        self.lose_food([nation], self.roll(self.consumption_die))
        self.share()
        self.then(self.infection, nation)

    def infection(self, nation: Nation) -> None:
        if old_zombies := nation.zombies - nation.new_zombies:
            flips = [self.roll(self.infection_odds) for _ in range(old_zombies)]
            self.add_zombies(nation, flips.count(TAILS))
        self.share()
        nation.new_zombies = 0
        if all(each.score >= self.goal_plots and not each.zombies for each in self.players):
            self.end("won", winners=self.players)

    def random_event(self, nation: Nation) -> None:
        event = self.roll(10)
        self.say("{nation} rolls event {event}", nation=nation, event=event)
        match event:
            case 1 | 2:
                nation.guardians += event
                self.say("{nation} gains guardians: {count}", nation=nation, count=event)
            case 3:
                for each in self.players:
                    self.gain_food(each, 1)
            case 4:
                self.gain_food(self.ask(nation, "Who gains 2 food?", self.players), 2)
            case 5:
                self.claim_plot(nation)
                self.claim_plot(nation)
            case 6:
                self.add_zombies(nation, 1)
            case 7:
                self.add_zombies(nation, 2)
            case 8:
                self.cross_out_plot(nation)
            case 9:
                self.lose_food([nation], 2)
            case 10:
                self.lose_food(self.players, 1)

    def objective(self, nation: Nation) -> float:
        """Plots towards the goal and stores in hand, less the dangers."""
        stores = 2 * nation.guardians + min(nation.food, 20) / 5
        dangers = 3 * nation.zombies + 2 * nation.in_shortage
        return min(nation.score, self.goal_plots) + stores - dangers

    # Land

    def claim_plot(self, nation: Nation) -> None:
        border = bordering([nation.town_hall, *nation.plots], self.city.neighbours)
        blocks = [block for block in border if self.city[block] is None] or self.free_blocks()
        block = self.ask(nation, "Claim a plot", blocks)
        self.city[block] = nation
        nation.plots.append(block)
        nation.score += 1
        self.say("{nation} claims {block}", nation=nation, block=block)

    def free_blocks(self) -> list[Cell]:
        """The map never runs out: a full one gains a district."""
        if self.city.is_full:
            self.districts += 1
            claimed, self.city = self.city.pieces(), Board(street_plan(self.districts))
            for block, holder in claimed:
                self.city[block] = holder
        return self.city.empty_spaces()

    def cross_out_plot(self, nation: Nation) -> None:
        if nation.clear_plots:
            block = self.ask(nation, "Cross out a plot", nation.plots)
            self.city[block] = CROSSED_OUT
            nation.plots.remove(block)
            nation.score -= 1
            self.say("{nation} crosses out {block}", nation=nation, block=block)

    # Food

    def gain_food(self, nation: Nation, food: int) -> None:
        nation.food += food
        self.say("{nation} gains {food} food, and has {nation.food}", nation=nation, food=food)

    def lose_food(self, nations: Iterable[Nation], food: int) -> None:
        for nation in nations:
            nation.food -= food
            self.say("{nation} loses {food} food, and has {nation.food}", nation=nation, food=food)
        if any(nation.food < 0 for nation in self.players):
            self.share("Last chance to cover a food debt")
            for nation in self.players:
                if nation.food < 0:
                    self.food_shortage(nation)

    def food_shortage(self, nation: Nation) -> None:
        nation.food = 0
        if nation.in_shortage:
            self.say("{nation} starves", nation=nation)
            self.end("famine", winners=[])
        nation.in_shortage = True
        self.shortages += 1
        self.say("{nation} is in a food shortage", nation=nation)

    # Zombies

    def add_zombies(self, nation: Nation, count: int) -> None:
        nation.zombies += count
        nation.new_zombies += count
        self.zombies_added += count
        self.say("{nation}'s zombies: {count:+}, now {nation.zombies}", nation=nation, count=count)
        if nation.clear_plots < 0:
            self.share("Last chance to stop an overrun")
        if nation.clear_plots < 0:
            self.say("{nation} is overrun", nation=nation)
            self.end("overrun", winners=[])

    def fight(self, nation: Nation) -> None:
        """Zombies from earlier turns are destroyed first."""
        nation.guardians -= 1
        nation.zombies = max(nation.zombies - self.guardian_kills, 0)
        nation.new_zombies = min(nation.new_zombies, nation.zombies)
        self.say("{nation} spends a guardian. Zombies left: {nation.zombies}", nation=nation)

    # At any time

    def share(self, prompt: str = "Share, or spend a guardian") -> None:
        while move := self.window(prompt, {each: self.actions(each) for each in self.players}):
            if isinstance(move.choice, Gift):
                self.give(move.player, move.choice)
            else:
                self.fight(move.player)

    def actions(self, nation: Nation) -> list[Gift | str]:
        actions: list[Gift | str] = [FIGHT] if nation.guardians and nation.zombies else []
        if nation.food > 0:
            actions += [Gift("food", other) for other in self.others(nation)]
        if nation.guardians:
            actions += [Gift("guardian", other) for other in self.others(nation)]
        return actions

    def give(self, nation: Nation, gift: Gift) -> None:
        if gift.token == "food":
            nation.food -= 1
            gift.to.food += 1
        else:
            nation.guardians -= 1
            gift.to.guardians += 1
        self.gifts += 1
        self.say("{nation} gives {gift}", nation=nation, gift=gift)
