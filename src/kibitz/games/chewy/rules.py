from functools import partial

from hands import CONTROLS, HIGHEST, NO_BEAR, Bear, Knack, Moment
from pilots import play

from kibitz import Card, Game, Player, attempt, option, read_cards, stat


class Flavour(Card):
    colour: str
    mark: str


FLAVOURS = read_cards("bears.csv", Flavour)
# Where a bear may lie: three uneven rows, in pixels.
SPOTS = [
    (40 + 60 * column + 20 * (row % 2), 235 + 66 * row + 14 * (column % 2))
    for row in range(3)
    for column in range(6)
]
TICKS_A_SECOND = 60
LONGEST_TRY = 120 * TICKS_A_SECOND


class Chewy(Game):
    """Throw a beanbag, snatch a gummy bear, and be back in time for the catch."""

    player_count = 1
    max_turns = 60
    editions = {"first": {"eat": False, "catch_size": 52}}

    eat = option(True, "Toss, balance and eat each bear; otherwise gather a pile")
    copies = option(2, "Bears of each colour", between=(1, 50))
    hand_speed = option(7, "Pixels that the hand moves in a tick", between=(2, 100))
    hang = option(20, "Ticks in the air for each step of height", between=(1, 200))
    catch_size = option(62, "Pixels of leeway in a catch, less 5 for each step", between=(1, 400))
    wobble = option(9, "How fast a balanced bear slides", between=(0, 100))
    bot_height = option(6, "How high bots throw", between=(1, HIGHEST))

    seconds = stat("Seconds on the clock at the end")
    misses = stat("Times that something was dropped")

    # A bear's colour is a place in `flavours`, which tells the widget how to draw it.
    flavours = tuple((flavour.name, flavour.colour, flavour.mark) for flavour in FLAVOURS)
    bears: tuple[Bear, ...] = ()
    won: tuple[int, ...] = ()
    ticks = 0
    luck = 1

    def setup(self) -> None:
        self.require(
            self.copies > 1 or not self.eat,
            "The last bear is eaten only after one more grab, so copies must be 2 or more.",
        )
        self.scatter([*range(len(FLAVOURS))] * self.copies)
        self.luck = self.pick(range(1, 1000))
        self.say("The bears are scattered")

    def scatter(self, colours: list[int]) -> None:
        for colour in colours:
            taken = [(bear.x, bear.y) for bear in self.bears]
            x, y = self.pick([spot for spot in SPOTS if spot not in taken] or SPOTS)
            self.bears += (Bear(colour, x, y),)

    def turn(self, player: Player) -> None:
        """A turn lasts until a miss, a rest or the win. hands.py has its rules."""
        knack = Knack(
            len(FLAVOURS), self.eat, self.hand_speed, self.hang, self.catch_size, self.wobble
        )
        start = Moment(self.bears, self.won, self.luck)
        pilot = partial(play, knack, self.bot_height)
        feat = attempt(
            start, knack.tick, controls=CONTROLS, pilot=pilot, ticks=LONGEST_TRY, data=knack
        )
        tried = self.ask(player, "Throw, grab a new colour, and catch", feat)
        self.ticks += tried.ticks
        self.seconds = self.ticks / TICKS_A_SECOND
        self.bears, self.won, self.luck = tried.end.bears, tried.end.won, tried.end.luck
        if len(self.won) < len(FLAVOURS):
            self.start_over(player, tried.end)
        player.score = len(self.won)
        if player.score == len(FLAVOURS):
            time = round(self.seconds, 1)
            self.say("{player} has every colour in {time} seconds", player=player, time=time)
            self.end("colours", winners=player)

    def start_over(self, player: Player, end: Moment) -> None:
        """Held bears go back on the table. Eaten ones stay eaten, and the clock runs on."""
        held = [colour for colour in (end.hand.bear, end.other.bear) if colour != NO_BEAR]
        if not self.eat:
            held += self.won  # The whole pile.
            self.won = ()
        self.scatter(held)
        if not end.dropped:
            return self.say("{player} takes a rest", player=player)
        self.misses += 1
        if end.dropped == "bear":
            self.say("{player} drops the bear", player=player)
        else:
            self.say("{player} misses the catch", player=player)
