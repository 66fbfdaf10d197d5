"""Search with a learned policy: its likeliest answers are tried on the same redeals, in heats."""

import time
from dataclasses import dataclass, field
from math import ceil, fsum, log, log2
from random import Random
from statistics import fmean, pvariance

from kibitz.bots.base.bot import Needs
from kibitz.bots.learning.play.learned import WAITING, LearnedBot
from kibitz.bots.learning.play.policies import Policy
from kibitz.bots.search.guided_tree import GuidedPlayout, TreeBot
from kibitz.bots.search.inference import Inference
from kibitz.bots.search.ismcts import DEALS_BEFORE_GIVING_UP, LONGEST_TRAIL
from kibitz.bots.search.solver import Solver, SolverPlayout
from kibitz.engine.base.chance import SEED_LIMIT, Stream
from kibitz.engine.components.cards import EVERYONE
from kibitz.engine.decisions.questions import RACE, WINDOW, Question
from kibitz.engine.decisions.shapes import WAIT, Free, Picks
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.replay.determinization import Determinizer
from kibitz.engine.rules.match import Match

DEFAULT_PLAYOUTS = 64
MOST_CANDIDATES, PLAYOUTS_A_CANDIDATE = 12, 8
OUT_OF_THE_QUESTION, IN_A_WINDOW = 9.0, 3.0  # How far an answer's score may lie below the best.
SAMPLES_A_PLAYOUT, MOST_SAMPLES = 0.4, 60

# A point of score is taken to be worth this in wins. The policy errs by about `POLICY_ERROR`, and
# the playouts by `VALUE_ERROR` however many they are. Each counts by how little it errs.
POINT, POLICY_ERROR, VALUE_ERROR = 0.025, 0.05, 0.03


@dataclass
class Candidate:
    picks: Picks
    score: float
    worths: list[float] = field(default_factory=list)


class ExpertBot(LearnedBot):
    """With `seconds`, it stops thinking by then, and so need not repeat its answers."""

    needs = Needs.PAST

    def __init__(self, policy: Policy, playouts: int | None = None) -> None:
        super().__init__(policy)
        self.playouts = playouts or DEFAULT_PLAYOUTS
        self.about = (
            f"Before each move, plays on {self.playouts} times as the learned bot would, "
            "from what its seat knows and what its rivals' moves suggest."
        )

    def choose(self, match: Match, question: Question, random: Stream) -> Picks:
        is_late = question.timing == RACE or len(match.trail or ()) > LONGEST_TRAIL
        if is_late or isinstance(question.shape, Free) or not self.policy.weights:
            return super().choose(match, question, random)
        deadline, dice = time.monotonic() + self.seconds, Random(int(random() * SEED_LIMIT))
        if question.shape.kind != "one":
            return self._search(
                match, question, self._sampled(match, question, dice.random), dice, deadline
            )
        options = [*question.shape.options, *([WAITING] if question.may_wait else [])]
        if len(options) == 1:
            return (0,)
        weighing = self.weigh(match, question, options, ())
        seen, distinct = observation_of(match, question.player.seat), dict[object, Candidate]()
        ends = [*weighing.starts[1:], None]
        sharpness = 1 if weighing.is_optional else self.sharpness
        for at, score in enumerate(weighing.scores):
            # Gumbel noise makes the best score a sample from the policy, so that it still mixes.
            score -= log(-log(dice.random() or 0.5)) / sharpness
            name = seen.key(options[at]), *weighing.bags[weighing.starts[at] : ends[at]]
            if name not in distinct or score > distinct[name].score:
                distinct[name] = Candidate(WAIT if options[at] is WAITING else (at,), score)
        picks = self._search(match, question, [*distinct.values()], dice, deadline)
        if weighing.taken_before is not None:
            weighing.taken_before.append(picks[0] if picks else len(options) - 1)
        return picks

    def _sampled(self, match: Match, question: Question, random: Stream) -> list[Candidate]:
        """Answers of several picks cannot all be listed, so the policy is asked for some."""
        seen, shape = observation_of(match, question.player.seat), question.shape
        sampler, found = LearnedBot(self.policy), dict[object, Candidate]()
        sampler.patience = SEED_LIMIT
        for draw in range(MOST_CANDIDATES):
            sampler.sharpness = 1.0 if draw else self.sharpness
            picks = sampler.choose(match, question, random)
            name = picks is WAIT or seen.key(shape.parts(picks))
            found.setdefault(name, Candidate(picks, 0.0)).score += 1 if draw else 2
        return [Candidate(each.picks, log(each.score)) for each in found.values()]

    def _search(
        self,
        match: Match,
        question: Question,
        entrants: list[Candidate],
        dice: Random,
        deadline: float,
    ) -> Picks:
        """Sequential halving: after each heat, the worse half is dropped."""
        entrants.sort(key=lambda each: -each.score)
        lowest = entrants[0].score - (
            IN_A_WINDOW if question.timing == WINDOW else OUT_OF_THE_QUESTION
        )
        most = min(max(self.playouts // PLAYOUTS_A_CANDIDATE, 2), MOST_CANDIDATES)
        entrants = [each for each in entrants[:most] if each.score >= lowest]
        if len(entrants) == 1:
            return entrants[0].picks
        seat, chance = question.player.seat, Random()
        determinizer = Determinizer(match, question, dice.random)
        determinizer.tracks_knowledge = True
        playout = self._playout(match, determinizer, chance.random, dice.random)
        model, dropped = playout.bot, list[Candidate]()
        samples = min(ceil(SAMPLES_A_PLAYOUT * self.playouts), MOST_SAMPLES)
        Inference(model, dice.random).steer(
            determinizer, match, seat, samples, (time.monotonic() + deadline) / 2
        )
        seeds, heats, misses = Random(dice.random()).random, ceil(log2(len(entrants))), 0
        for _ in range(heats):
            wanted = len(entrants[0].worths) + max(self.playouts // heats // len(entrants), 1)
            while len(entrants[0].worths) < wanted and misses < DEALS_BEFORE_GIVING_UP:
                if time.monotonic() > deadline:
                    break
                seed, worths = int(seeds() * SEED_LIMIT), []
                for candidate in entrants:
                    dice.seed(seed)
                    chance.seed(seed + 1)
                    playout.first = candidate.picks
                    if not determinizer.play_on(playout.begin):
                        break
                    worths.append(model.finish(determinizer.world))
                else:
                    for candidate, worth in zip(entrants, worths, strict=True):
                        candidate.worths.append(worth)
                misses = 0 if len(worths) == len(entrants) else misses + 1
                if won := model.proved(1):
                    return won[0]
            lost, kept = model.proved(0), ceil(len(entrants) / 2)
            ranked = sorted(_ranked(entrants), key=lambda each: each.picks in lost)
            entrants, dropped = ranked[:kept], ranked[kept:] + dropped
        return min(entrants + dropped, key=lambda each: each.picks in lost).picks

    def _playout(
        self, match: Match, determinizer: Determinizer, chance: Stream, random: Stream
    ) -> GuidedPlayout:
        """A rival who cannot see this seat's cards must not learn them from the playouts."""
        seat, everyone = determinizer.seat, range(len(match.players))
        if any(seats >> seat & 1 and seats != EVERYONE for seats in match.knowledge.values()):
            return GuidedPlayout(TreeBot(self.policy, seat, [seat]), seat, chance, random)
        if determinizer.uncertain or not match.setup.competitive or len({*match.teams}) != 2:
            return GuidedPlayout(TreeBot(self.policy, seat, everyone), seat, chance, random)
        return SolverPlayout(Solver(self.policy, seat, everyone), seat, chance, random)


def _ranked(entrants: list[Candidate]) -> list[Candidate]:
    """Best first. Playouts on one redeal share its luck, so only their differences are noise."""
    if not (count := len(entrants[0].worths)):
        return entrants
    luck = [fmean(each) for each in zip(*(each.worths for each in entrants), strict=True)]
    gaps = [
        [worth - usual for worth, usual in zip(each.worths, luck, strict=True)] for each in entrants
    ]
    noise = (fsum(map(pvariance, gaps)) * count / (len(entrants) - 1) + POLICY_ERROR**2) / count**2
    trust = POLICY_ERROR**2 / (noise + VALUE_ERROR**2)
    return sorted(entrants, key=lambda each: -(POINT * each.score + trust * fmean(each.worths)))
