from typing import NamedTuple

from kibitz import Game, Player, Zone, option, some, stat, zone
from kibitz.kit import JOKER, STANDARD_DECK, PlayingCard

CHIPS = ("blue", "red", "black", "white", "yellow", "purple")
EFFECTS = ("blue", "red", "black", "yellow", "purple")
BLOCKABLE = ("black", "yellow", "purple")
CHIPS_FOR = {"red": ("red", "yellow"), "black": ("blue", "black")}


class Play(NamedTuple):
    card: PlayingCard
    chip: str | None = None

    def __str__(self) -> str:
        return f"{self.card} for {self.chip}" if self.chip else str(self.card)


class Duellist(Player):
    hand: Zone[PlayingCard] = zone(seen_by="owner")
    chips: list[str] = []
    last_effect: str | None = None


class ChipDuel(Game[Duellist]):
    """Play cards to spend coloured chips that score, attack, draw and steal."""

    title = "Quick Complex Chip Duel"
    player_count = 2
    editions = {"revised": {"head_start": 1}}

    target = option(10, "Points that win at once", between=(1, 100))
    head_start = option(0, "Points that the second player starts with", between=(0, 50))
    hand_limit = option(3, "Cards that a hand may hold", between=(0, 108))
    white_needs_card = option(True, "Whether a block takes a face card as well as a white chip")
    blue = option(2, "Blue chips each: gain 1 point", between=(0, 50))
    red = option(2, "Red chips each: gain 2 points", between=(0, 50))
    black = option(2, "Black chips each: the opponent loses 1 point", between=(0, 50))
    white = option(1, "White chips each: block", between=(0, 50))
    yellow = option(1, "Yellow chips each: draw 2 cards", between=(0, 50))
    purple = option(1, "Purple chips each: steal a card and a chip", between=(0, 50))

    blocks = stat("Effects blocked with a white chip")

    deck: Zone[PlayingCard] = zone(seen_by="nobody")
    discard_pile: Zone[PlayingCard] = zone(seen_by="top")
    pool: list[str] = []

    def setup(self) -> None:
        self.require(
            self.head_start < self.target,
            f"A head start of {self.head_start} already reaches the target of {self.target}. "
            "Lower head_start or raise target.",
        )
        self.deck.add([*STANDARD_DECK, JOKER, JOKER], copies=2)
        self.deck.shuffle()
        for player in self.players:
            player.chips = [chip for chip in CHIPS for _ in range(getattr(self, chip))]
        self.players[1].score = self.head_start

    def turn(self, player: Duellist) -> None:
        self.draw_two(player)
        while True:
            play = self.ask(player, "Play a card", [*self.plays(player), "end turn"])
            if not isinstance(play, Play):
                break
            player.hand.move(play.card, to=self.discard_pile)
            self.say("{player} plays {play}", player=player, play=play)
            self.resolve(player, play)
        if not self.deck:
            self.say("The deck is empty, so the most points win")
            self.end("deck")

    def draw_two(self, player: Duellist) -> None:
        cards = self.deck.deal(2, to=player.hand)
        self.say("{player} draws {cards}", player=player, cards=cards)
        self.enforce_hand_limit(player)

    def enforce_hand_limit(self, player: Duellist) -> None:
        excess = len(player.hand) - self.hand_limit
        if excess > 0:
            cards = self.ask(player, "Discard down to the limit", some(player.hand, excess))
            player.hand.move(cards, to=self.discard_pile)
            self.say("{player} discards {cards}", player=player, cards=cards)

    def plays(self, player: Duellist) -> list[Play]:
        plays = []
        for card in player.hand:
            if card.rank == "A":
                plays += [Play(card, effect) for effect in EFFECTS]
            elif card.is_court or card.rank == "joker":
                plays.append(Play(card))
            else:
                plays += [Play(card, c) for c in CHIPS_FOR[card.colour] if c in player.chips]
        return plays

    def resolve(self, player: Duellist, play: Play) -> None:  # type: ignore[override]
        if play.card.is_court:
            self.take_a_random_chip(player)
            if "purple" in player.chips and self.ask(player, "Spend purple?", [True, False]):
                self.spend(player, "purple")
                self.say("{player} spends a purple chip", player=player)
                self.use(player, "purple")
        elif play.chip is None:
            self.copy_last_effect(player)
            self.replenish(player)
        elif play.card.rank == "A":
            self.use(player, play.chip)
            self.replenish(player)
        else:
            self.spend(player, play.chip)
            self.use(player, play.chip)

    def copy_last_effect(self, player: Duellist) -> None:
        effect = self.after(player).last_effect
        self.say("The joker copies {effect}", effect=effect)
        if effect:
            self.use(player, effect)

    def spend(self, player: Duellist, chip: str) -> None:
        player.chips.remove(chip)
        self.pool.append(chip)

    def take(self, player: Duellist, chip: str, source: list[str]) -> None:
        source.remove(chip)
        player.chips.append(chip)
        self.say("{player} takes a {chip} chip", player=player, chip=chip)

    def take_a_random_chip(self, player: Duellist) -> None:
        if self.pool:
            self.take(player, self.pick(self.pool), self.pool)

    def replenish(self, player: Duellist) -> None:
        if self.pool:
            chips = [chip for chip in CHIPS if chip in self.pool]
            chip = self.ask(player, "Take a chip from the pool", [*chips, "none"])
            if chip != "none":
                self.take(player, chip, self.pool)

    def use(self, player: Duellist, effect: str) -> None:
        player.last_effect = effect
        opponent = self.after(player)
        if effect in BLOCKABLE and self.is_blocked(opponent, effect):
            return
        if effect == "yellow":
            self.draw_two(player)
        elif effect == "purple":
            self.steal(player, opponent)
        elif effect == "black":
            self.score(opponent, -1)
        else:
            self.score(player, 2 if effect == "red" else 1)

    def is_blocked(self, defender: Duellist, effect: str) -> bool:
        if "white" not in defender.chips:
            return False
        # Asked even with no face card in hand: not to ask would give that away.
        courts = [card for card in defender.hand if card.is_court]
        ways = [*(courts if self.white_needs_card else ["block"]), "allow"]
        way = self.ask(defender, "Block the {effect} chip?", ways, effect=effect)
        if way == "allow":
            return False
        if isinstance(way, PlayingCard):
            defender.hand.move(way, to=self.discard_pile)
            self.say("{player} plays {card}", player=defender, card=way)
            self.take_a_random_chip(defender)
        self.spend(defender, "white")
        self.blocks += 1
        self.say("{player} blocks with a white chip", player=defender)
        return True

    def steal(self, thief: Duellist, victim: Duellist) -> None:
        self.say("{thief} steals from {victim}", thief=thief, victim=victim)
        if victim.chips:
            self.take(thief, self.pick(victim.chips), victim.chips)
        if victim.hand:
            card = victim.hand.random_card()
            victim.hand.move(card, to=thief.hand)
            self.say("{thief} takes {card}", thief=thief, card=card)
            self.enforce_hand_limit(thief)

    def score(self, player: Duellist, points: int) -> None:
        player.score = max(0, player.score + points)
        self.say("{player} now has {player.score} of {n} points", player=player, n=self.target)
        if player.score >= self.target:
            self.say("{player} reaches the target of {n} points", player=player, n=self.target)
            self.end("target", winners=player)
