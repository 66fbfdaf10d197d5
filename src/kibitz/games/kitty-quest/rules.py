from typing import Any, NamedTuple

from components import (
    BOARD,
    CATS,
    CLOTHING,
    OBSTACLES,
    RARITIES,
    SPECIALS,
    START,
    Cat,
    Clothing,
    Obstacle,
    Space,
    Special,
    total,
)

from kibitz import Game, Player, Zone, option, stat, zone

WEAR, KEEP, DONE, GO_ROUND = "wear it", "keep it for later", "done", "take the loop"
LOOK_MS = 1500


class Take(NamedTuple):
    card: Clothing

    def __str__(self) -> str:
        boosts = ", ".join(f"{points:+} {name}" for name, points in self.card.named_stats)
        return f"{self.card} ({self.card.slot}: {boosts})"


class Wear(NamedTuple):
    card: Clothing

    def __str__(self) -> str:
        return f"wear {self.card}"


class TakeOff(NamedTuple):
    card: Clothing

    def __str__(self) -> str:
        return f"take off {self.card}"


class Land(NamedTuple):
    """The cards of one rarity. `face_down` is the obstacle tile's card, until it is turned up."""

    clothing: Zone[Clothing]
    obstacles: Zone[Obstacle]
    face_down: Zone[Obstacle]


class Kitty(Player):
    cat: Zone[Cat] = zone()
    wearing: Zone[Clothing] = zone()
    wardrobe: Zone[Any] = zone(seen_by="owner")  # Clothing and specials.
    on_offer: Zone[Clothing] = zone(seen_by="owner")
    position = START
    chonk = sneaky = nyoom = smarts = uwu = 0
    failures_in_a_row = 0

    @property
    def space(self) -> Space:
        return BOARD[self.position]

    @property
    def spare_clothes(self) -> list[Clothing]:
        return [card for card in self.wardrobe if isinstance(card, Clothing)]

    @property
    def specials(self) -> list[Special]:
        return [card for card in self.wardrobe if isinstance(card, Special)]

    @property
    def stats(self) -> list[int]:
        return [self.chonk, self.sneaky, self.nyoom, self.smarts, self.uwu]

    def add_up_stats(self) -> None:
        totals = total([*self.cat, *self.wearing])
        self.chonk, self.sneaky, self.nyoom, self.smarts, self.uwu = totals


class KittyQuest(Game[Kitty]):
    """The bridge is down! Take the long way home, and dress your cat to beat what bars the way."""

    player_count = 2, 4
    default_players = 3

    die_sides = option(6, "Sides of the die", between=(1, 50))
    merchant_cards = option(3, "Cards that a merchant shows", between=(1, 50))
    clothing_copies = option(1, "Copies of each piece of clothing", between=(0, 50))
    special_copies = option(1, "Copies of each special card", between=(0, 50))
    extra_need = option(0, "Added to every benchmark of every obstacle", between=(-10, 50))

    beaten = stat("Obstacles beaten by stats")
    specials_played = stat("Obstacles beaten by a special card")
    failures = stat("Obstacles failed")
    longest_loop = stat("The most failures in a row by one cat")
    empty_draws = stat("Draws from a deck that had run out")

    cats: Zone[Cat] = zone()
    special_deck: Zone[Special] = zone(seen_by="nobody")
    face_up: Zone[Obstacle] = zone()
    discard_pile: Zone[Obstacle] = zone()

    def setup(self) -> None:
        self.cats.add(CATS)
        self.special_deck.add(SPECIALS, copies=self.special_copies)
        self.special_deck.shuffle()
        self.lands = {rarity: self.lay_out(rarity) for rarity in RARITIES}
        self.then(self.choose_a_cat, self.players[-1])

    def lay_out(self, rarity: str) -> Land:
        clothing = self.new_zone(f"{rarity} clothing", "nobody")
        clothing.add(
            [card for card in CLOTHING if card.rarity == rarity], copies=self.clothing_copies
        )
        clothing.shuffle()
        obstacles = self.new_zone(f"{rarity} obstacles", "nobody")
        obstacles.add([card for card in OBSTACLES if card.rarity == rarity])
        self.require(
            len(obstacles) > len(self.players),
            f"There must be more {rarity} obstacles than players. Add some to obstacles.csv.",
        )
        obstacles.shuffle()
        face_down = self.new_zone(f"{rarity} tile", "nobody")
        obstacles.draw(to=face_down)
        return Land(clothing, obstacles, face_down)

    def choose_a_cat(self, kitty: Kitty) -> None:
        """Whoever moves last chooses first."""
        cat = self.ask(kitty, "Choose your cat", self.cats)
        self.cats.move(cat, to=kitty.cat)
        kitty.add_up_stats()
        self.say("{kitty} is {cat}", kitty=kitty, cat=cat)
        if kitty.seat > 0:
            self.then(self.choose_a_cat, self.players[kitty.seat - 1])

    def turn(self, kitty: Kitty) -> None:
        self.ask(kitty, "Roll to move", ["roll"])
        self.move(kitty, self.roll(self.die_sides))
        if kitty.space.kind == "home":
            self.say("{kitty} is home, and looks fabulous", kitty=kitty)
            self.end("home", winners=kitty)
        self.then(self.visit, kitty)

    def move(self, kitty: Kitty, roll: int) -> None:
        for _ in range(roll):
            kitty.position = kitty.space.leads_to
            if kitty.space.kind in ("obstacle", "home"):
                break
        self.say("{kitty} rolls {roll} and pads to {kitty.position}", kitty=kitty, roll=roll)

    def visit(self, kitty: Kitty) -> None:
        kind, land = kitty.space.kind, self.lands[kitty.space.rarity]
        if kind == "clothing":
            self.find_clothing(kitty, land.clothing)
        elif kind == "merchant":
            self.visit_the_merchant(kitty, land.clothing)
        elif kind == "special":
            self.find_a_special(kitty)
        self.change_clothes(kitty)
        if kind == "obstacle":
            self.then(self.face_the_obstacle, kitty)

    # For the lab and the bots

    def role(self, kitty: Kitty) -> str:
        return kitty.cat.top.name if kitty.cat else "no cat"

    def objective(self, kitty: Kitty) -> float:
        """Obstacles passed, and the means to pass more."""
        return 10 * kitty.score + 5 * len(kitty.specials) + sum(kitty.stats)

    # Finding cards

    def find_clothing(self, kitty: Kitty, deck: Zone[Clothing]) -> None:
        if not deck:
            return self.find_nothing(kitty)
        self.wear_or_keep(kitty, deck.draw(to=kitty.on_offer))

    def visit_the_merchant(self, kitty: Kitty, deck: Zone[Clothing]) -> None:
        if not deck:
            return self.find_nothing(kitty)
        deck.deal(min(self.merchant_cards, len(deck)), to=kitty.on_offer)
        card = self.ask(kitty, "Choose one from the merchant", [*map(Take, kitty.on_offer)]).card
        kitty.on_offer.move([other for other in kitty.on_offer if other != card], to=deck)
        deck.shuffle()
        self.wear_or_keep(kitty, card)

    def find_a_special(self, kitty: Kitty) -> None:
        if not self.special_deck:
            return self.find_nothing(kitty)
        card = self.special_deck.draw(to=kitty.wardrobe)
        self.say("{kitty} draws {card} from the specials", kitty=kitty, card=card)

    def find_nothing(self, kitty: Kitty) -> None:
        self.empty_draws += 1
        self.say("{kitty} finds nothing: that deck has run out", kitty=kitty)

    # Dressing

    def wear_or_keep(self, kitty: Kitty, card: Clothing) -> None:
        choice = self.ask(kitty, "Wear {card} now?", [WEAR, KEEP], card=card)
        kitty.on_offer.move(card, to=kitty.wardrobe)
        if choice == WEAR:
            self.wear(kitty, card)
        else:
            self.say("{kitty} keeps {card} for later", kitty=kitty, card=card)

    def change_clothes(self, kitty: Kitty) -> None:
        if changes := [*map(Wear, kitty.spare_clothes), *map(TakeOff, kitty.wearing)]:
            at_obstacle = kitty.space.kind == "obstacle"
            prompt = "An obstacle! Change one thing first?" if at_obstacle else "Change one thing?"
            change = self.ask(kitty, prompt, [*changes, DONE])
            if isinstance(change, Wear):
                self.wear(kitty, change.card)
            elif isinstance(change, TakeOff):
                self.take_off(kitty, change.card)

    def wear(self, kitty: Kitty, card: Clothing) -> None:
        for old in [worn for worn in kitty.wearing if worn.slot == card.slot]:
            self.take_off(kitty, old)
        kitty.wardrobe.move(card, to=kitty.wearing)
        kitty.add_up_stats()
        self.say("{kitty} puts on {card}", kitty=kitty, card=card)

    def take_off(self, kitty: Kitty, card: Clothing) -> None:
        kitty.wearing.move(card, to=kitty.wardrobe)
        kitty.add_up_stats()
        self.say("{kitty} takes off {card}", kitty=kitty, card=card)

    # Obstacles

    def known_obstacle(self, rarity: str) -> Obstacle | None:
        return next((card for card in self.face_up if card.rarity == rarity), None)

    def shortfall(self, stats: list[int], obstacle: Obstacle) -> int:
        """The points by which some stats miss an obstacle's benchmarks, in all."""
        pairs = zip(stats, obstacle.stats, strict=True)
        return sum(max(need + self.extra_need - have, 0) for have, need in pairs if need)

    def face_the_obstacle(self, kitty: Kitty) -> None:
        rarity = kitty.space.rarity
        obstacle = self.known_obstacle(rarity) or self.lands[rarity].face_down.draw(to=self.face_up)
        needs = [f"{need + self.extra_need} {name}" for name, need in obstacle.named_stats]
        self.say("{kitty} faces {card}, and needs {needs}", kitty=kitty, card=obstacle, needs=needs)
        self.pause(LOOK_MS)
        if not self.shortfall(kitty.stats, obstacle):
            self.beaten += 1
            self.overcome(kitty, obstacle)
        elif self.play_a_special(kitty, obstacle):
            self.overcome(kitty, obstacle)
        else:
            self.uh_oh(kitty)

    def play_a_special(self, kitty: Kitty, obstacle: Obstacle) -> bool:
        if not kitty.specials:
            return False
        prompt = "{obstacle} is too much for you. Play a special card?"
        card = self.ask(kitty, prompt, [*kitty.specials, GO_ROUND], obstacle=obstacle)
        if not isinstance(card, Special):
            return False
        kitty.wardrobe.reveal([card])
        self.say("{kitty} plays {card}", kitty=kitty, card=card)
        kitty.wardrobe.move(card, to=self.special_deck)
        self.special_deck.shuffle()
        self.specials_played += 1
        return True

    def overcome(self, kitty: Kitty, obstacle: Obstacle) -> None:
        land = self.lands[obstacle.rarity]
        self.face_up.move(obstacle, to=self.discard_pile)
        land.obstacles.draw(to=land.face_down)
        kitty.score += 1
        kitty.failures_in_a_row = 0
        self.say("{kitty} gets past {obstacle}", kitty=kitty, obstacle=obstacle)

    def uh_oh(self, kitty: Kitty) -> None:
        kitty.position = kitty.space.detour
        kitty.failures_in_a_row += 1
        self.failures += 1
        self.longest_loop = max(self.longest_loop, kitty.failures_in_a_row)
        self.say("Uh oh! {kitty} must go round the loop", kitty=kitty)
