"""A board race to make your own. Change something, save, and run `kibitz playtest` again."""

from kibitz import Card, Game, Player, option, read_cards, stat, zone


class Jump(Card):
    # The columns of cards.csv that the rules use. The others only change how a card looks.
    pads: int
    die: int
    splash: int


JUMPS = read_cards("cards.csv", Jump)

# The track. look.py draws it from these, so a change here shows at the table.
FINISH = 27
SHORTCUTS = {3: 8, 10: 15, 17: 22}  # Land on the first pad, and fly to the second.
CROCODILES = {6: 1, 12: 7, 16: 11, 19: 14, 24: 18, 26: 21}  # Land here, and flee back.


class Frog(Player):
    # The table puts a pawn on the pad that `position` names.
    position = 0


class FrogRace(Game[Frog]):
    """Race across the pond. The frog at the back gets first pick of the jumps."""

    title = "Frog Race"
    player_count = 2, 5
    default_players = 3

    # An option can be changed without editing: try `--set spare_jumps=2`.
    spare_jumps = option(1, "Cards on offer beyond one for each frog", between=(0, 5))

    # A stat is a number that the playtest report will average for you.
    scares = stat("Landings on a crocodile")

    # A zone is a place for cards. Kibitz hides them from whoever may not see them.
    deck = zone(seen_by="nobody")
    jumps = zone()
    discards = zone(seen_by="top")

    def setup(self):
        self.deck.add(JUMPS)
        self.deck.shuffle()

    def turn(self):
        # With no `player` after `self`, a turn is a whole round.
        self.offer_jumps()
        first = self.pick(self.players)  # Chance settles the order of frogs that are level.
        for frog in sorted([first, *self.others(first)], key=lambda frog: frog.position):
            # `ask` waits for a person or a bot to choose, and returns the choice.
            jump = self.ask(frog, "Take a jump", self.jumps)
            self.jumps.move(jump, to=self.discards)
            self.make_jump(frog, jump)
        self.jumps.move_all(to=self.discards)

    def offer_jumps(self):
        wanted = len(self.players) + self.spare_jumps
        if len(self.deck) < wanted:
            self.discards.move_all(to=self.deck)
            self.deck.shuffle()
        self.deck.deal(wanted, to=self.jumps)

    def make_jump(self, frog, jump):
        # `say` writes the log. Pass values by name, so that a hidden card stays hidden.
        self.say("{frog} takes the {jump}", frog=frog, jump=jump)
        for rival in self.others(frog):
            if jump.splash and rival.position > frog.position:
                self.say("{rival} is washed back", rival=rival)
                self.place(rival, rival.position - jump.splash)
        rolled = self.roll(jump.die) if jump.die else 0
        self.place(frog, frog.position + jump.pads + rolled)
        if frog.position in SHORTCUTS:
            self.place(frog, SHORTCUTS[frog.position])
            self.say("A duck flies {frog} to pad {pad}", frog=frog, pad=frog.position)
        elif frog.position in CROCODILES:
            self.scares += 1
            self.place(frog, CROCODILES[frog.position])
            self.say("A crocodile! {frog} flees to pad {pad}", frog=frog, pad=frog.position)
        if frog.position == FINISH:
            self.end("finish", winners=frog)

    def place(self, frog, pad):
        frog.position = max(0, min(pad, FINISH))
        frog.score = frog.position  # Bots chase the score, so it tells them which way to go.
