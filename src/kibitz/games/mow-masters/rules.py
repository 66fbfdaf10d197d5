from itertools import cycle, islice
from typing import Any, Literal

from kibitz import Card, Cell, Game, Grid, Player, Zone, option, read_cards, stat, zone


class Grass(Card):
    icon: str


class Setback(Card):
    """Its task is done when a player's progress reaches `times`."""

    timed: bool
    task: Literal["add up", "exactly", "at least", "doubles", "a die shows", "every face"]
    times: int
    goal: str
    icon: str
    number: int = 0

    def progress(self, rolls: list[tuple[int, int]]) -> int:
        dice = [die for roll in rolls for die in roll]
        match self.task:
            case "add up":
                return sum(dice)
            case "exactly":
                return sum(a + b == self.number for a, b in rolls)
            case "at least":
                return sum(a + b >= self.number for a, b in rolls)
            case "doubles":
                return sum(a == b for a, b in rolls)
            case "a die shows":
                return dice.count(self.number)
            case "every face":
                return len(set(dice))


GRASS = read_cards("grass.csv", Grass)
SETBACKS = read_cards("setbacks.csv", Setback)
ROLL, LONG, MOWN = "roll the dice", "long grass", "mown"


class Mower(Player):
    clippings: Zone[Any] = zone(seen_by="top")
    setback: Zone[Any] = zone()
    square: Cell | None = None  # None until it leaves the edge of the garden.
    rolled: list[int] = []
    steps_left = 0
    tries: list[tuple[int, int]] = []  # Every roll at this setback's task.
    progress = 0
    deadline: int | None = None
    rolling_until = 0  # The time at which its dice come to rest.


class MowMasters(Game[Mower]):
    """Two mowers, one lawn, no turns. Cut the most grass before life gets in the way."""

    player_count = 2
    max_turns = 50_000
    editions = {"first": {"setbacks": 6}}

    lawn_width = option(10, "Squares across the lawn", between=(1, 50))
    lawn_height = option(10, "Squares down the lawn", between=(1, 50))
    setbacks = option(12, "Setback cards in the deck; the rest are grass", between=(0, 2500))
    challenge_seconds = option(25, "Seconds for a timed setback", between=(1, 600))
    penalty = option(1, "Grass cards lost when time runs out", between=(0, 50))
    roll_ms = option(1500, "Milliseconds that a roll takes", between=(0, 10_000))

    margin = stat("The gap between the final scores")
    failed_share = stat("The share of timed setbacks that were failed")
    wasted_steps = stat("Steps onto grass that was already mown")

    deck: Zone[Any] = zone(seen_by="nobody")
    compost: Zone[Any] = zone(seen_by="top")
    timed_tasks = failed_tasks = 0

    def setup(self) -> None:
        self.lawn: Grid[str] = Grid(self.lawn_width, self.lawn_height, fill=LONG, diagonals=True)
        squares = self.lawn_width * self.lawn_height
        self.require(
            self.setbacks <= squares,
            f"A lawn of {squares} squares has no room for {self.setbacks} setbacks. "
            "Lower setbacks, or make the lawn larger.",
        )
        self.deck.add([*islice(cycle(SETBACKS), self.setbacks)])
        self.deck.add([*islice(cycle(GRASS), squares - self.setbacks)])
        self.deck.shuffle()

    def turn(self) -> None:
        """There are no turns at the table: here a turn is one roll or step, by whoever is next."""
        deadlines = [mower.deadline for mower in self.players if mower.deadline is not None]
        move = self.race(
            "Your move",
            {mower: self.moves(mower) for mower in self.players},
            opens={mower: mower.rolling_until for mower in self.players},
            until=min(deadlines, default=None),
            scan=1,
        )
        if move is None:
            self.run_out_of_time()
        elif isinstance(move.choice, Cell):
            self.step(move.player, move.choice)
        elif move.player.setback:
            self.try_the_task(move.player)
        else:
            self.roll_to_move(move.player)

    def moves(self, mower: Mower) -> list[Cell | str]:
        if mower.setback or not mower.steps_left:
            return [ROLL]
        if mower.square is None:
            left_edge, right_edge = self.lawn.columns[0], self.lawn.columns[-1]
            return [*(left_edge if mower.seat == 0 else right_edge)]
        return [*self.lawn.neighbours(mower.square)]

    def throw(self, mower: Mower, dice: int) -> list[int]:
        mower.rolled = [self.roll(6) for _ in range(dice)]
        mower.rolling_until = self.now + self.roll_ms
        return mower.rolled

    # Mowing

    def roll_to_move(self, mower: Mower) -> None:
        mower.steps_left = sum(self.throw(mower, dice=1))
        self.say("{mower} rolls {mower.steps_left}", mower=mower)

    def step(self, mower: Mower, square: Cell) -> None:
        mower.square = square
        mower.steps_left -= 1
        if self.lawn[square] == MOWN:
            self.wasted_steps += 1
            return self.say("{mower} trundles over {mower.square}", mower=mower)
        self.lawn[square] = MOWN
        self.draw_a_card(mower)
        if not self.deck:
            self.finish()

    def draw_a_card(self, mower: Mower) -> None:
        if isinstance(self.deck.top, Grass):
            card = self.deck.draw(to=mower.clippings)
            mower.score += 1
            return self.say("{mower} mows {card}", mower=mower, card=card)
        card = self.deck.draw(to=mower.setback)
        self.say("{mower} is held up: {card}!", mower=mower, card=card)
        if card.timed:
            mower.deadline = self.now + 1000 * self.challenge_seconds

    # Setbacks

    def try_the_task(self, mower: Mower) -> None:
        card = mower.setback.top
        first, second = self.throw(mower, dice=2)
        mower.tries.append((first, second))
        self.say("{mower} rolls {mower.rolled}", mower=mower)
        mower.progress = card.progress(mower.tries)
        if mower.progress >= card.times:
            self.say("{mower} is done with {card}", mower=mower, card=card)
            self.clear_the_setback(mower)

    def run_out_of_time(self) -> None:
        for mower in self.players:
            if mower.deadline is not None and mower.deadline <= self.now:
                lost = min(self.penalty, len(mower.clippings))
                mower.clippings.deal(lost, to=self.compost)
                mower.score -= lost
                self.failed_tasks += 1
                self.say("{mower} runs out of time, and loses {lost} grass", mower=mower, lost=lost)
                self.clear_the_setback(mower)

    def clear_the_setback(self, mower: Mower) -> None:
        if mower.deadline is not None:
            self.timed_tasks += 1
        mower.setback.move_all(to=self.compost)
        mower.tries, mower.progress, mower.deadline = [], 0, None

    # Winning

    def finish(self) -> None:
        """The deck has a card for each square, so it runs out as the last square is mown."""
        first, second = self.players
        self.margin = abs(first.score - second.score)
        self.failed_share = self.failed_tasks / self.timed_tasks if self.timed_tasks else None
        self.end("mown")
