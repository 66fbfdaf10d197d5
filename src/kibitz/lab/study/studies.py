"""The games behind a playtest."""

from collections.abc import Callable
from dataclasses import dataclass, field

from kibitz.bots.base.specs import LEARNED, RANDOM, BotKind
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.learning.play.tactics import Tactic
from kibitz.engine.state.faults import Place
from kibitz.lab.measures.game_stats import OBJECTIVE
from kibitz.lab.simulation.batches import EDGE
from kibitz.lab.simulation.metrics import DIFFERENCE
from kibitz.lab.simulation.trials import Trial
from kibitz.lab.stats.estimates import Estimate, mean_if_any
from kibitz.lab.stats.tallies import Tally, moments_of
from kibitz.lab.stats.topics import Kind

EXPLORE, CONFIRM = "explore", "confirm"
# ONLY: always use the tactic, and otherwise play at random.
ALWAYS, NEVER, ONLY, DEALT = "always", "never", "only", "dealt"
FEW_GAMES = 10
TROUBLED_ABOVE = 0.05

Progress = Callable[[str, float], None]


@dataclass(eq=False)
class Sample:
    """One line-up's games. `explore` suggests findings; only `confirm` is ever published."""

    name: str
    trial: Trial
    weight: float = 0.0
    explore: Tally = field(default_factory=Tally)
    confirm: Tally = field(default_factory=Tally)
    game_seconds: float = 0.0

    @property
    def bot(self) -> str:
        return self.trial.bots[0].name

    @property
    def kind(self) -> BotKind:
        return self.trial.bots[0].kind

    @property
    def label(self) -> str:
        return ", ".join(dict.fromkeys(self.trial.names))

    @property
    def latest(self) -> Tally:
        return self.confirm if self.confirm.games else self.explore


@dataclass
class Experiment:
    """An intervention on one seat. Its `arms` are named for what that seat had to do."""

    tactic: Tactic | None = None
    card: str | None = None
    ways: list[str] = field(default_factory=list)
    arms: dict[str, Sample] = field(default_factory=dict)


@dataclass
class Coverage:
    """What no game reached, in exploring or in `sample`'s fresh games."""

    sample: Sample
    lines: list[Place]
    cards: list[str]


@dataclass
class Study:
    """`tables` are line-ups that play among themselves; in `duels` one bot meets random ones.

    In `bouts` one bot meets a table of the same rival, which is the learned bot if there is one.

    `retrained` is the learned bot's table again, with the second of the `policies`.
    In `declarations`, one seat gives an answer that seems to win on the spot.
    """

    trial: Trial
    tables: list[Sample] = field(default_factory=list)
    duels: list[Sample] = field(default_factory=list)
    bouts: list[Sample] = field(default_factory=list)
    experiments: list[Experiment] = field(default_factory=list)
    declarations: list[Sample] = field(default_factory=list)
    coverage: Coverage | None = None
    skipped: list[str] = field(default_factory=list)
    policies: list[Policy] = field(default_factory=list)
    retrained: Sample | None = None

    @property
    def samples(self) -> list[Sample]:
        return self.tables + self.duels + self.bouts

    @property
    def learned(self) -> Sample | None:
        return next(
            (
                sample
                for sample in self.tables
                if sample.name == LEARNED.name and LEARNED.name in sample.trial.policies
            ),
            None,
        )

    @property
    def policy(self) -> Policy | None:
        return self.learned.trial.policies[LEARNED.name] if self.learned else None

    @property
    def surveyed(self) -> list[Sample]:
        """The tables whose games were watched turn by turn."""
        return [sample for sample in self.tables if set(sample.trial.bots) != {RANDOM}]

    @property
    def games(self) -> int:
        arms = [arm for experiment in self.experiments for arm in experiment.arms.values()]
        extra = [*arms, *self.declarations, *([self.coverage.sample] if self.coverage else [])]
        extra += [self.retrained] if self.retrained else []
        return sum(sample.explore.games + sample.confirm.games for sample in self.samples + extra)

    @property
    def troubled(self) -> bool:
        """Whether the first games often crashed or failed to end."""
        tallies = [sample.explore for sample in self.tables]
        return any(t.unended + t.crashes > TROUBLED_ABOVE * t.games for t in tallies)

    @property
    def why_not_experiment(self) -> str | None:
        """What a tactic wins means little while many games have no winner, or one answer wins."""
        if self.declarations:
            return "tactics and cards are tried out only once no answer wins at once."
        if self.troubled:
            return "tactics and cards are tried out only once games end reliably."
        return None

    def subjects(self, kind: Kind) -> list[str]:
        """Everything of this kind that any game showed."""
        tallies = [tally for sample in self.samples for tally in (sample.explore, sample.confirm)]
        return sorted({subject for tally in tallies for subject in tally.subjects(kind)})

    def strength(self, bot: str) -> float:
        """How bots rank. Where they compete it is head to head, with the bouts' rival at 0."""
        if self.trial.setup.only_scored:
            return self._scores_together(bot)
        if not self.trial.setup.competitive:
            return self._wins_together(bot) - self._wins_together(RANDOM.name)
        rival = self.bouts[0].trial.bots[1].name if self.bouts else RANDOM.name
        if bot == rival:
            return 0.0
        for bout in self.bouts:
            if bout.bot == bot and bout.latest.games:
                # A claim that rests on few games must be the clearer.
                edges = bout.latest.measures[
                    Kind.MARGIN if self.trial.setup.endless else Kind.EDGE, ""
                ]
                return float((edges.total - 1) / (edges.count + 2))
        if bot == RANDOM.name:
            return -self.lead_over_random(rival)
        return self.lead_over_random(bot) - (2 if self.bouts else 0)

    def lead_over_random(self, bot: str) -> float:
        """It shrinks towards 0 when it rests on few games."""
        edges = [duel.latest.measures[EDGE] for duel in self.duels if duel.bot == bot]
        return float(edges[0].total / (edges[0].count + 2)) if edges else 0.0

    def _scores_together(self, bot: str) -> float:
        """The lead in the objective at the horizon, as a share of the largest one."""
        figures = {table.bot: table.latest.measures[OBJECTIVE] for table in self.tables}
        means = {name: found.mean for name, found in figures.items() if found.count}
        if bot not in means:
            return 0.0
        lead = (means[bot] - means.get(RANDOM.name, 0.0)) / (max(map(abs, means.values())) or 1)
        return lead * min(figures[bot].count / FEW_GAMES, 1)

    def _wins_together(self, bot: str) -> float:
        """The win rate of a table of this bot. How it fares otherwise settles a level one."""
        for sample in self.tables:
            if sample.bot == bot and (tally := sample.latest).games:
                return (tally.won + 0.01 * fares(tally) * tally.games) / (tally.games + 2)
        return 0.0

    @property
    def strongest(self) -> str:
        played = [sample.bot for sample in self.samples if sample.latest.games]
        return max(played, key=self.strength, default=RANDOM.name)


def fares(tally: Tally) -> float:
    """From 0 to 1: how long lost games lasted."""
    turns = moments_of(tally.turns).mean
    return turns / (1 + turns)


def edge(tally: Tally) -> Estimate:
    """The first bot's share of the wins, less that of one of the other seats."""
    return mean_if_any(tally.measures[EDGE], DIFFERENCE)
