from typing import Literal, NamedTuple

from kibitz import Card, Game, Player, Zone, option, read_cards, stat, zone


class ChefCard(Card):
    course: Literal["entree", "side", "drink", "sabotage"]
    menu: str


CARDS = read_cards("cards.csv", ChefCard)
FOODS = [card for card in CARDS if card.course != "sabotage"]
SABOTAGES = [card for card in CARDS if card.course == "sabotage"]


class Meal(NamedTuple):
    entree: ChefCard
    side: ChefCard
    drink: ChefCard

    @property
    def is_chef_meal(self) -> bool:
        return self.entree.menu == self.side.menu == self.drink.menu


class Play(NamedTuple):
    sabotage: ChefCard


class Chef(Player):
    hand: Zone[ChefCard] = zone(seen_by="owner")
    table: Zone[ChefCard] = zone()
    meals: list[Meal] = []


class ChefCheck(Game[Chef]):
    """Lay meals of an entree, a side and a drink, sabotage your rivals, and empty your hand."""

    player_count = 2, 6
    default_players = 4
    editions = {"revised": {"card_penalty": 2, "last_orders": True}}

    hand_size = option(7, "Cards dealt to each player", between=(1, 50))
    target = option(100, "Points that end the game", between=(1, 1000))
    food_copies = option(4, "Copies of each food", between=(0, 50))
    sabotage_copies = option(3, "Copies of each sabotage", between=(0, 50))
    meal_points = option(10, "Points for a meal", between=(0, 100))
    chef_meal_points = option(20, "Points for a chef meal", between=(0, 100))
    card_penalty = option(5, "Points lost for each card left in hand", between=(0, 50))
    last_orders = option(False, "A round also ends when every hand is down to one card")

    rounds = stat("Rounds finished")
    one_card_turns = stat("Turns begun with exactly one card")

    draw_pile: Zone[ChefCard] = zone(seen_by="nobody")
    discard_pile: Zone[ChefCard] = zone(seen_by="top")
    sabotage_pile: Zone[ChefCard] = zone()

    def setup(self) -> None:
        self.draw_pile.add(FOODS, copies=self.food_copies)
        self.draw_pile.add(SABOTAGES, copies=self.sabotage_copies)
        self.require(
            len(self.draw_pile) > self.hand_size * len(self.players),
            f"{len(self.draw_pile)} cards are too few to deal {len(self.players)} hands of "
            f"{self.hand_size} and turn one up. Lower hand_size or raise food_copies.",
        )
        self.lead = self.players[0]
        self.then(self.start_round)

    def start_round(self) -> None:
        for chef in self.players:
            chef.hand.move_all(to=self.draw_pile)
            chef.table.move_all(to=self.draw_pile)
            chef.meals = []
        self.sabotage_pile.move_all(to=self.draw_pile)
        self.say("A new round is dealt, and {chef} leads", chef=self.lead)
        self.discard_pile.move_all(to=self.draw_pile)
        self.draw_pile.shuffle()
        for chef in self.players:
            self.draw_pile.deal(self.hand_size, to=chef.hand)
        self.draw_pile.draw(to=self.discard_pile)
        self.then(self.turn, self.lead)

    def turn(self, chef: Chef) -> None:
        if len(chef.hand) == 1:
            self.one_card_turns += 1
        if not self.draw_pile:
            self.rebuild_draw_pile()
        if not self.draw_pile and not self.discard_pile:
            self.say("The round ends: there is no card left to pick up")
            return self.end_round()
        must_keep = self.pick_up(chef)
        self.cook_and_discard(chef, must_keep)
        if not chef.hand:
            self.say("The round ends: {chef} has no cards left", chef=chef)
            self.end_round()
        elif self.last_orders and all(len(each.hand) == 1 for each in self.players):
            self.say("Last orders: every chef is down to one card")
            self.end_round()

    def rebuild_draw_pile(self) -> None:
        if self.discard_pile:
            self.discard_pile.move_all(to=self.draw_pile)
            self.draw_pile.shuffle()
            self.draw_pile.draw(to=self.discard_pile)
            self.say("The discards are shuffled into a new draw pile")

    def pick_up(self, chef: Chef) -> ChefCard | None:
        """Returns the card if it came from the discards: it cannot go back this turn."""
        piles = [pile for pile in (self.draw_pile, self.discard_pile) if pile]
        pile = self.ask(chef, "Pick up a card", piles)
        card = pile.draw(to=chef.hand)
        self.say("{chef} takes {card} from {pile}", chef=chef, card=card, pile=pile)
        return card if pile is self.discard_pile else None

    def cook_and_discard(self, chef: Chef, must_keep: ChefCard | None) -> None:
        may_sabotage = True
        while chef.hand:
            discards = [card for card in chef.hand if card is not must_keep]
            plays = self.sabotages(chef, discards) if may_sabotage else []
            options = [*meals_in(chef.hand), *plays, *discards, *([] if discards else ["keep it"])]
            choice = self.ask(chef, "Lay a meal, play a sabotage, or discard", options)
            if isinstance(choice, Meal):
                self.lay(chef, choice)
            elif isinstance(choice, Play):
                self.sabotage(chef, choice.sabotage, must_keep)
                may_sabotage = False
            else:
                if isinstance(choice, ChefCard):
                    chef.hand.move(choice, to=self.discard_pile)
                    self.say("{chef} discards {card}", chef=chef, card=choice)
                return

    def lay(self, chef: Chef, meal: Meal) -> None:
        chef.hand.move(meal, to=chef.table)
        chef.meals.append(meal)
        self.say("{chef} lays a {meal}", chef=chef, meal=meal)

    def sabotages(self, chef: Chef, discards: list[ChefCard]) -> list[Play]:
        """A sabotage can be played only if all of its effect can happen."""
        return [
            Play(card)
            for card in chef.hand
            if card.course == "sabotage" and self.can_happen(chef, card, discards)
        ]

    def can_happen(self, chef: Chef, sabotage: ChefCard, discards: list[ChefCard]) -> bool:
        if sabotage.name == "Food Swap":
            return len(chef.hand) > 1
        if sabotage.name == "Mice Attack":
            return any(rival.meals for rival in self.others(chef))
        return any(card is not sabotage for card in discards)

    def sabotage(self, chef: Chef, card: ChefCard, must_keep: ChefCard | None) -> None:
        chef.hand.move(card, to=self.sabotage_pile)
        self.say("{chef} plays {card}", chef=chef, card=card)
        if card.name == "Food Swap":
            self.food_swap(chef)
        elif card.name == "Mice Attack":
            self.mice_attack(chef)
        else:
            self.kitchen_fire(chef, must_keep)

    def food_swap(self, chef: Chef) -> None:
        rival = self.ask(chef, "Swap with whom?", self.others(chef))
        given, taken = chef.hand.random_card(), rival.hand.random_card()
        chef.hand.move(given, to=rival.hand)
        rival.hand.move(taken, to=chef.hand)
        self.say("{chef} gives {a} to {rival} for {b}", chef=chef, rival=rival, a=given, b=taken)

    def mice_attack(self, chef: Chef) -> None:
        rival = self.ask(chef, "Send the mice to whom?", [r for r in self.others(chef) if r.meals])
        meal = self.ask(rival, "Give a meal to the mice", rival.meals)
        rival.meals.remove(meal)
        rival.table.move(meal, to=self.discard_pile)
        self.say("{rival} loses a {meal}", rival=rival, meal=meal)

    def kitchen_fire(self, chef: Chef, must_keep: ChefCard | None) -> None:
        card = self.ask(chef, "Burn a card", [card for card in chef.hand if card is not must_keep])
        chef.hand.move(card, to=self.discard_pile)
        self.say("{chef} burns {card}", chef=chef, card=card)

    def end_round(self) -> None:
        self.rounds += 1
        for chef in self.players:
            meals = sum(self.points(meal) for meal in chef.meals)
            cards = -self.card_penalty * len(chef.hand)
            chef.score += meals + cards
            self.say(
                "{chef} scores {points:+} (meals {meals:+}, cards in hand {cards:+}), "
                "and has {chef.score}",
                chef=chef,
                points=meals + cards,
                meals=meals,
                cards=cards,
            )
        if any(chef.score >= self.target for chef in self.players):
            self.say("The target of {target} points is reached", target=self.target)
            self.end("target")
        self.lead = self.after(self.lead)
        self.then(self.start_round)

    def points(self, meal: Meal) -> int:
        return self.chef_meal_points if meal.is_chef_meal else self.meal_points


def meals_in(hand: Zone[ChefCard]) -> list[Meal]:
    if len(hand) < 3:
        return []
    entrees = [card for card in hand if card.course == "entree"]
    sides = [card for card in hand if card.course == "side"]
    drinks = [card for card in hand if card.course == "drink"]
    return [Meal(entree, side, drink) for entree in entrees for side in sides for drink in drinks]
