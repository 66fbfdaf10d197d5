from typing import NamedTuple

from land import BEDS, FIRST_BED, SIDE, WINDS, around, bed_of, downwind

from kibitz import Card, Cell, Game, Grid, Player, option, read_cards, stat
from kibitz.kit import bordering


class Flower(Card):
    beds: int  # How many beds unlock it.
    days: int  # From seed to bloom.
    worth: int  # Smiles for each stem of a wish.
    icon: str
    colour: str


FLOWERS = {flower.name: flower for flower in read_cards("flowers.csv", Flower)}
POND, BEEHIVE, LANTERN = BUILDINGS = ("pond", "beehive", "lantern")
REST = "rest"


class Plant(NamedTuple):
    flower: str
    days_to_bloom: int


class Wish(NamedTuple):
    flower: str
    stems: int

    def __str__(self) -> str:
        return f"{self.stems} {self.flower} stems"


class Sow(NamedTuple):
    plot: Cell
    flower: str

    def __str__(self) -> str:
        return f"Sow {self.flower} on {self.plot}"


class Snip(NamedTuple):
    plot: Cell
    stems: int

    def __str__(self) -> str:
        return f"Snip {self.stems} from {self.plot} for a visitor"


class Prune(NamedTuple):
    plot: Cell
    stems: int

    def __str__(self) -> str:
        return f"Prune {'one' if self.stems == 1 else f'all {self.stems}'} at {self.plot}"


class Build(NamedTuple):
    plot: Cell
    building: str

    def __str__(self) -> str:
        return f"Build a {self.building} on {self.plot}"


class Expand(NamedTuple):
    bed: Cell

    def __str__(self) -> str:
        return f"Clear the bed at {self.bed}"


Job = Sow | Snip | Prune | Build | Expand | str


class Gardener(Player):
    coins: int = 0


class Garden(Game[Gardener]):
    """Let the wind sow drifts of flowers, snip them for visitors, and grow the garden."""

    player_count = 1
    endless = True
    max_turns = 120

    visitors = option(3, "Visitors who wait at the gate", between=(1, 50))
    wish_stems = option(1, "Stems in a wish, before beds and the die", between=(0, 50))
    wish_die = option(3, "Faces of the die that adds stems to a wish", between=(1, 50))
    bed_price = option(15, "Price of a new bed, for each bed you have", between=(0, 500))
    building_price = option(10, "Price of the first building, and its rise", between=(0, 500))
    buildings_per_bed = option(2, "Buildings that fit in one bed", between=(0, 50))
    lantern_smiles = option(1, "Smiles that a lantern adds to each stem", between=(0, 50))

    wishes_granted = stat("Wishes granted")
    longest_wait = stat("Most days from one granted wish to the next")

    def setup(self) -> None:
        self.land: Grid[Plant | str] = Grid(SIDE, SIDE)
        self.beds = [FIRST_BED]
        self.buildings: dict[Cell, str] = {}
        self.wind, self.next_wind = self.pick(WINDS), self.pick(WINDS)
        self.wishes = [self.new_wish() for _ in range(self.visitors)]
        self._days_waited = 0
        first, second, *_ = FLOWERS
        self.land[BEDS[FIRST_BED][0]] = Plant(first, 0)
        self.land[BEDS[FIRST_BED][-1]] = Plant(second, 0)

    def turn(self, gardener: Gardener) -> None:
        self._days_waited += 1
        self.longest_wait = max(self.longest_wait, self._days_waited)
        match self.ask(gardener, "Pick a plot to sow, snip or build on", self.jobs(gardener)):
            case Sow(plot, flower):
                self.land[plot] = Plant(flower, FLOWERS[flower].days)
                self.say("You sow {flower} on {plot}", flower=flower, plot=plot)
            case Snip(plot, stems):
                self.snip(gardener, plot, stems)
            case Prune(plot, stems):
                self.prune(gardener, plot, stems)
            case Build(plot, building):
                self.build(gardener, plot, building)
            case Expand(bed):
                self.expand(gardener, bed)
            case _:
                self.say("You rest")
        self.night()

    def jobs(self, gardener: Gardener) -> list[Job]:
        bare = [plot for plot in self.plots() if self.land[plot] is None]
        wished = dict.fromkeys(wish.flower for wish in self.wishes)
        jobs: list[Job] = [REST]
        jobs += [Sow(plot, flower) for flower in wished for plot in bare]
        for drift in self.drifts():
            if wish := self.wish_for(drift):
                jobs += [Snip(plot, wish.stems) for plot in drift]
            else:
                jobs += [Prune(plot, stems) for stems in sorted({1, len(drift)}) for plot in drift]
        if gardener.coins >= self.next_building:
            built = [bed_of(plot) for plot in self.buildings]
            sites = [plot for plot in bare if built.count(bed_of(plot)) < self.buildings_per_bed]
            jobs += [Build(plot, building) for building in BUILDINGS for plot in sites]
        if gardener.coins >= self.next_bed:
            jobs += map(Expand, self.wild_beds())
        return jobs

    # Snipping

    def bloom_on(self, plot: Cell) -> str:
        """The flower that is in bloom there, if any."""
        plant = self.land[plot]
        return plant.flower if isinstance(plant, Plant) and not plant.days_to_bloom else ""

    def drift(self, start: Cell) -> list[Cell]:
        """The blooms of one flower that are joined side to side, nearest to `start` first."""
        drift = [start]
        for plot in drift:
            for other in self.land.neighbours(plot):
                if self.land[other] == self.land[start] and other not in drift:
                    drift.append(other)
        return drift

    def drifts(self) -> list[list[Cell]]:
        drifts: list[list[Cell]] = []
        seen: set[Cell] = set()
        for plot in self.plots():
            if plot not in seen and self.bloom_on(plot):
                drifts.append(self.drift(plot))
                seen.update(drifts[-1])
        return drifts

    def wish_for(self, drift: list[Cell]) -> Wish | None:
        """The largest wish that a drift would grant."""
        flower = self.bloom_on(drift[0])
        met = [wish for wish in self.wishes if wish.flower == flower and wish.stems <= len(drift)]
        return max(met, default=None)

    def cut(self, start: Cell, stems: int) -> list[Cell]:
        """Clear so many blooms of a drift, the nearest first."""
        plots = self.drift(start)[:stems]
        for plot in plots:
            self.land[plot] = None
        return plots

    def snip(self, gardener: Gardener, start: Cell, stems: int) -> None:
        wish = Wish(self.bloom_on(start), stems)
        taken, lit = self.cut(start, stems), self.beside(LANTERN)
        is_lit = any(plot in lit for plot in taken)
        smiles = stems * (FLOWERS[wish.flower].worth + (self.lantern_smiles if is_lit else 0))
        gardener.score += smiles
        gardener.coins += smiles
        self.say("A visitor takes {wish}: {smiles} smiles and coins", wish=wish, smiles=smiles)
        self.wishes_granted += 1
        self._days_waited = 0
        self.wishes[self.wishes.index(wish)] = self.new_wish()

    def prune(self, gardener: Gardener, start: Cell, stems: int) -> None:
        self.cut(start, stems)
        gardener.coins += stems // 2
        self.say("You prune {stems}, and sell them for {coins}", stems=stems, coins=stems // 2)

    def new_wish(self) -> Wish:
        flower = self.pick([name for name, kind in FLOWERS.items() if kind.beds <= len(self.beds)])
        wish = Wish(flower, self.wish_stems + len(self.beds) + self.roll(self.wish_die))
        self.say("A new visitor wishes for {wish}", wish=wish)
        return wish

    # Building and expanding

    @property
    def next_building(self) -> int:
        return self.building_price * (len(self.buildings) + 1)

    @property
    def next_bed(self) -> int:
        return self.bed_price * len(self.beds)

    def plots(self) -> list[Cell]:
        return [plot for bed in self.beds for plot in BEDS[bed]]

    def wild_beds(self) -> list[Cell]:
        """Those that share a side with the garden."""
        return list(dict.fromkeys(map(bed_of, bordering(self.plots(), self.land.neighbours))))

    def build(self, gardener: Gardener, plot: Cell, building: str) -> None:
        gardener.coins -= self.next_building
        self.land[plot] = self.buildings[plot] = building
        self.say("You build a {building} on {plot}", building=building, plot=plot)
        self.milestone("first building")

    def expand(self, gardener: Gardener, bed: Cell) -> None:
        gardener.coins -= self.next_bed
        self.beds.append(bed)
        self.say("You clear a new bed. The garden has {n}", n=len(self.beds))
        if len(self.beds) == 2:
            self.milestone("second bed")
        for flower in FLOWERS.values():
            if flower.beds == len(self.beds):
                self.milestone(f"{flower.name} seeds")

    # The night

    def beside(self, building: str) -> list[Cell]:
        return [
            near for at, kind in self.buildings.items() if kind == building for near in around(at)
        ]

    def seedfall(self) -> dict[Cell, str]:
        """The bare plots that will be seeded tonight. The wind comes before the bees."""
        seeds: dict[Cell, str] = {}
        flights = [(plot, downwind(plot, self.wind)) for plot in self.plots()]
        flights += [
            (plot, to) for plot in self.beside(BEEHIVE) for to in self.land.neighbours(plot)
        ]
        for plot, to in flights:
            if (flower := self.bloom_on(plot)) and bed_of(to) in self.beds and not self.land[to]:
                seeds.setdefault(to, flower)
        return seeds

    def night(self) -> None:
        for plot, flower in self.seedfall().items():
            self.land[plot] = Plant(flower, FLOWERS[flower].days)
        watered = self.beside(POND)
        for plot, plant in self.land.pieces():
            if isinstance(plant, Plant) and plant.days_to_bloom:
                days = 0 if plot in watered else plant.days_to_bloom - 1
                self.land[plot] = Plant(plant.flower, days)
        self.wind, self.next_wind = self.next_wind, self.pick(WINDS)
        self.say("Tonight the wind will blow {wind}", wind=self.wind)
