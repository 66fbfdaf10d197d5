from dataclasses import dataclass
from typing import NamedTuple

from kibitz import Away, Card, Game, Player, option, or_away, read_cards, stat, zone

HOUR, DAY = 3600, 24 * 3600
NEEDS = ("feed", "water", "bathe", "play", "comfort")
SHARED = ("water", "play")
# The hours that an act takes off a pet's other needs.
SIDE_EFFECTS = {
    "teach": {"feed": 4, "play": 4},
    "play": {"bathe": 6, "water": 3},
    "bathe": {"comfort": 6},
    "feed": {"water": 3},
}
TOLD = {
    "feed": "{pet} licks the bowl clean",
    "water": "{pet} has a long drink",
    "bathe": "{pet} comes out of the bath spotless, and a little cross",
    "play": "{pet} chases the ball through the mud",
    "comfort": "{pet} snuggles up to you",
}
ORDINALS = ("first", "second", "third", "fourth", "fifth")


class Animal(Card):
    """Each need's column is the hours for which that care lasts."""

    kind: str
    icon: str
    feed: int
    water: int
    bathe: int
    play: int
    comfort: int
    tricks: str
    text: str

    def lasts(self, need: str) -> int:
        return int(getattr(self, need)) * HOUR


ANIMALS = read_cards("animals.csv", Animal)


@dataclass
class Pet:
    animal: Animal
    left: dict[str, int]  # The seconds until each need runs out.
    wish: str | None = "comfort"
    tricks: int = 0
    lessons: int = 0
    waited: int = 0  # The seconds for which it has been unwell since it was last cared for.
    lonely: bool = False

    @property
    def well_for(self) -> int:
        return 0 if self.lonely else min(self.left.values())

    @property
    def next_trick(self) -> str | None:
        tricks = self.animal.tricks.split("; ")
        return tricks[self.tricks] if self.tricks < len(tricks) else None

    def wants(self, need: str) -> bool:
        if self.lonely:
            return need == "comfort"
        short_of_full = self.animal.lasts(need) - self.left[need]
        return need == self.wish or short_of_full >= HOUR

    def lose(self, need: str, seconds: int) -> None:
        self.left[need] = max(self.left[need] - seconds, 0)


class Care(NamedTuple):
    """A shared act is for every pet, so it names none."""

    act: str
    animal: Animal | None = None

    def __str__(self) -> str:
        shared = "fill the water bowl" if self.act == "water" else "play ball"
        return f"{self.act} {self.animal}" if self.animal else shared


class DigitalPet(Game[Player]):
    """Pick a pet and look in on it each day. It lives on while you are away, and waits for you."""

    title = "Digital Pet"
    player_count = 1
    endless = True
    max_turns = 21

    most_attention = option(8, "Attention that can be saved up", between=(1, 100))
    attention_minutes = option(60, "Minutes in which one attention returns", between=(1, 1440))
    lessons_a_trick = option(4, "Lessons for a first trick", between=(1, 50))
    wish_hearts = option(10, "Hearts for granting a wish", between=(0, 200))
    second_pet = option(150, "Hearts that earn a second pet", between=(0, 5000))
    lonely_hours = option(12, "Hours unwell before a pet is lonely", between=(1, 500))
    bot_hours_away = option(12, "Hours between a bot's visits", between=(1, 500))

    wishes = stat("Wishes granted")
    lonely_spells = stat("Times that a pet grew lonely")

    shelter = zone()
    home = zone()

    def setup(self) -> None:
        self.shelter.add(ANIMALS)
        self.pets: list[Pet] = []
        self.attention = self.most_attention
        self._next_pet_at = 0
        self._age = 0  # Seconds since the game began.
        self._rested = 0  # Seconds towards the next attention.
        self._joy = 0  # Seconds towards the next heart.
        self._latest: Care | None = None  # These two are for the screen to act out.
        self._acts = 0

    def turn(self, player: Player) -> None:
        """A turn is a day, and begins with each pet's wish."""
        for pet in self.pets:
            pet.wish = NEEDS[self.roll(len(NEEDS)) - 1]
            self.say("{pet} has a wish: {wish}", pet=pet.animal, wish=pet.wish)
        self.then(self.visit, player)

    def visit(self, player: Player) -> None:
        today = self._age // DAY
        choices = or_away(self.choices(player), bots_leave_for=self.bot_hours_away * HOUR)
        move = self.ask(player, "Look after your pets" if self.pets else "Pick your pet", choices)
        if isinstance(move, Away):
            self.pass_time(player, move.seconds)
        else:
            self.do(player, move)
        if self._age // DAY == today:
            self.then(self.visit, player)

    def choices(self, player: Player) -> list[Care]:
        may_adopt = player.score >= self._next_pet_at
        adoptions = [Care("adopt", animal) for animal in self.shelter if may_adopt]
        if not self.attention:
            return adoptions
        shared = [Care(need) for need in SHARED if any(pet.wants(need) for pet in self.pets)]
        own = [
            Care(need, pet.animal)
            for pet in self.pets
            for need in NEEDS
            if need not in SHARED and pet.wants(need)
        ]
        lessons = [
            Care("teach", pet.animal) for pet in self.pets if pet.well_for and pet.next_trick
        ]
        return shared + own + lessons + adoptions

    def do(self, player: Player, care: Care) -> None:
        self._latest, self._acts = care, self._acts + 1
        if care.act == "adopt" and care.animal:
            return self.adopt(care.animal)
        self.attention -= 1
        for pet in self.pets_for(care):
            for need, hours in SIDE_EFFECTS.get(care.act, {}).items():
                pet.lose(need, hours * HOUR)
            if care.act == "teach":
                self.teach(pet)
            else:
                self.meet_need(player, pet, care.act)

    def pets_for(self, care: Care) -> list[Pet]:
        if care.animal:
            return [pet for pet in self.pets if pet.animal is care.animal]
        return [pet for pet in self.pets if not pet.lonely]

    def adopt(self, animal: Animal) -> None:
        self.shelter.move(animal, to=self.home)
        self.pets.append(Pet(animal, {need: animal.lasts(need) // 3 for need in NEEDS}))
        self._next_pet_at = self.second_pet * len(self.pets) ** 2
        self.say("{pet} the {pet.kind} comes home with you", pet=animal)
        if 1 < len(self.pets) <= len(ORDINALS):
            self.milestone(f"{ORDINALS[len(self.pets) - 1]} pet")

    def meet_need(self, player: Player, pet: Pet, need: str) -> None:
        pet.left[need] = pet.animal.lasts(need)
        pet.lonely, pet.waited = False, 0
        self.say(TOLD[need], pet=pet.animal)
        if need == pet.wish:
            pet.wish = None
            player.score += self.wish_hearts
            self.wishes += 1
            self.say("Just what {pet} wished for: {n} hearts", pet=pet.animal, n=self.wish_hearts)

    def teach(self, pet: Pet) -> None:
        """Each trick takes longer to learn than the last."""
        pet.lessons += 1
        if pet.lessons < self.lessons_a_trick * (pet.tricks + 1):
            return self.say("{pet} tries to {trick}", pet=pet.animal, trick=pet.next_trick)
        self.say("{pet} has learned to {trick}!", pet=pet.animal, trick=pet.next_trick)
        pet.tricks, pet.lessons = pet.tricks + 1, 0
        self.milestone("first trick" if pet.next_trick else "star pupil")

    def pass_time(self, player: Player, seconds: int) -> None:
        self._age += seconds
        returned, self._rested = divmod(self._rested + seconds, 60 * self.attention_minutes)
        self.attention = min(self.attention + returned, self.most_attention)
        for pet in self.pets:
            self.live(pet, seconds)
        hearts, self._joy = divmod(self._joy, HOUR)
        player.score += hearts

    def live(self, pet: Pet, seconds: int) -> None:
        """A pet gives hearts until a need runs out. Then it only waits: it never dies."""
        well = min(pet.well_for, seconds)
        self._joy += well * (1 + pet.tricks)
        pet.waited += seconds - well
        for need in NEEDS:
            pet.lose(need, seconds)
        if pet.waited >= self.lonely_hours * HOUR and not pet.lonely:
            pet.lonely = True
            self.lonely_spells += 1
            self.say("{pet} is lonely, and sits waiting for you", pet=pet.animal)
