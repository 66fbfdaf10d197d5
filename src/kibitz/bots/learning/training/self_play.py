"""A worker's part in training: playing games, and writing down each pick for the learner."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, pairwise
from random import Random
from typing import NamedTuple, Protocol

import numpy as np
from scipy.sparse import csr_array

from kibitz.bots.base.bot import Bot
from kibitz.bots.base.director import BotDirector
from kibitz.bots.base.evaluation import shares
from kibitz.bots.learning.encoding.encoder import Encoder, encoder_for
from kibitz.bots.learning.encoding.features import Codebook
from kibitz.bots.learning.play.learned import LearnedBot, Weighing, drawn, leads, running_odds
from kibitz.bots.learning.play.network import matrix_of
from kibitz.bots.learning.play.policies import Policy, Weights
from kibitz.bots.learning.play.tactics import Constraint, Restriction, Tactic
from kibitz.bots.learning.ppo.experience import FORCED, Experience, Features, Trajectories
from kibitz.engine.base.chance import Stream, derive_seed
from kibitz.engine.base.watchdog import watchdog
from kibitz.engine.components.cards import EVERYONE
from kibitz.engine.components.knowledge import NOBODY
from kibitz.engine.decisions.questions import SEALED, Question
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import Setup

# A unit of work takes about as long in any game.
WORK_PER_GAME, WORK_PER_PICK, FACTS_A_UNIT, BAGS_A_UNIT = 20, 4, 12, 4
LONGEST_GAME = 2000  # In decisions.

# How often a game has an earlier policy in it, and a seat rushes or is denied each tactic.
AGAINST_THE_PAST = 0.15
RUSHING, MOST_RUSHING = 0.025, 0.3
SHORT_RUSH, ALL_IN = 3, 0.25  # Some tactics pay only if they are kept up to the end.
LATE_RUSHING, LONGEST_DELAY = 0.6, 0.7  # The second is a share of a seat's picks in a game.
BANNING, MOST_BANNING = 0.003, 0.05
ADAPTING = 0.7
SURVEY_EVERY = 3  # In games. A survey notes what was on offer, and whether there were secrets.


Survey = Counter[tuple[Tactic, bool]]  # By whether the tactic was used when it could be.


class HasSetup(Protocol):
    """Whatever can be sent to a worker, and finds the rules there."""

    @property
    def setup(self) -> Setup: ...


class Orders(NamedTuple):
    """Games to play. Some seats rush a `neglected` tactic, or are denied a `favoured` one.

    A game is left unfinished after `longest` decisions.
    """

    games: range
    seed: int
    longest: int
    picks: float  # In a usual game.
    weights: Weights | None
    past: Weights | None
    novices: float  # The share of games against rivals who have learned nothing.
    neglected: Sequence[Tactic]
    favoured: Sequence[Tactic]
    restrictions: Sequence[Constraint]  # If there are any, one seat of most games has one.


class Harvest(NamedTuple):
    """What some games gave.

    `lengths` are those of the games that were finished, unless the rules are endless. `draws` says
    of each game against itself whether no seat did better than another.
    """

    experience: Experience
    lengths: list[int]
    draws: list[bool]
    survey: Survey
    work: int
    is_stuck: bool
    has_secrets: bool


def play(
    setup: Setup, bots: Sequence[Bot], seed: int, encoder: Encoder, longest: int = LONGEST_GAME
) -> Match:
    match = (director := BotDirector(setup, bots, seed)).match
    for bot in bots:
        if isinstance(bot, LearnedBot):
            bot.sit(match, encoder)
    match.limit(min(match.turn_cap, longest), longest)
    match.play()
    director.bots = ()  # A match is a cycle, which would keep their networks and picks for long.
    return match


def _work_of_a_game(match: Match) -> int:
    return WORK_PER_GAME + match.decisions + match.turns


def _work_of_a_pick(weighing: Weighing) -> int:
    return WORK_PER_PICK + len(weighing.facts) // FACTS_A_UNIT + len(weighing.bags) // BAGS_A_UNIT


def holds_secrets(match: Match) -> bool:
    """Whether some seat knows a card that another does not."""
    return not {NOBODY, EVERYONE}.issuperset(match.knowledge.values())


def is_stuck(match: Match) -> bool:
    return bool(match.outcome and match.outcome.fault and match.outcome.fault.looping)


def results_of(match: Match) -> tuple[list[float], list[float]] | None:
    """Each seat's share of the win and its lead, unless the rules broke.

    If the game was won in some other way, leads count for nothing, or bots would chase them.
    """
    if match.outcome and not match.outcome.fault:
        with suppress(Exception):  # Ordinary games report an objective that crashes.
            wins, standing = shares(match), leads(match)
            winners = [lead for win, lead in zip(wins, standing, strict=True) if win]
            is_upset = winners and max(winners) < max(standing)
            return wins, [0.0] * len(wins) if is_upset else standing
    return None


class _Pick(NamedTuple):
    weighing: Weighing
    at: int
    chance: float
    lead: float
    turn: int
    has_circled: bool


class _Run(NamedTuple):
    """One seat's picks in one game, and its win and lead at the end."""

    picks: list[_Pick]
    win: float
    lead: float
    is_beaten: bool


class Apprentice(LearnedBot):
    """One seat in one game.

    In a `rush`, it lets `delay` chances of a tactic go by, and then takes it so many `times`.
    """

    patience = 0
    has_secrets = False
    rush: Tactic | None = None
    times = delay = 0

    def __init__(self, policy: Policy, survey: Survey | None) -> None:
        super().__init__(policy)
        self.picks: list[_Pick] = []
        self._survey = survey

    def draw(self, match: Match, question: Question, weighing: Weighing, random: Stream) -> int:
        at, chance = self._rushed(question, weighing), FORCED
        if at is None:
            odds = running_odds(weighing.scores, 1)
            at = drawn(odds, random)
            chance = (odds[at] - odds[at - 1] if at else odds[0]) / odds[-1]
        lead = leads(match)[question.player.seat]
        has_circled = bool(weighing.taken_before)
        self.picks.append(_Pick(weighing, at, chance, lead, match.turns, has_circled))
        if self._survey is not None and chance != FORCED:
            self.has_secrets |= (
                question.private or question.timing == SEALED or holds_secrets(match)
            )
            subjects = [each.traits.subjects for each in weighing.options]
            for subject in set(chain(*subjects)):
                self._survey[Tactic(question.prompt, subject), subject in subjects[at]] += 1
        return at

    def _rushed(self, question: Question, weighing: Weighing) -> int | None:
        if not (self.times and self.rush and self.rush.prompt == question.prompt):
            return None
        options = enumerate(weighing.options)
        fitting = [at for at, each in options if self.rush.feature in each.traits.subjects]
        if fitting and self.delay:
            self.delay -= 1
            return None
        self.times -= bool(fitting)
        return max(fitting, key=weighing.scores.__getitem__, default=None)


def _seat(setup: Setup, orders: Orders, game: int, survey: Survey) -> list[LearnedBot]:
    random, bots = Random(derive_seed(orders.seed, f"seats {game}")).random, list[LearnedBot]()
    lot = random() - orders.novices
    has_rivals = setup.competitive and lot < AGAINST_THE_PAST
    rivals = Policy(orders.past if lot > 0 else None)
    is_restricted = orders.restrictions and random() < ADAPTING
    for seat in range(setup.players):
        if has_rivals and seat != game % setup.players:
            bots.append(LearnedBot(rivals))
            continue
        bots.append(
            bot := Apprentice(Policy(orders.weights), None if game % SURVEY_EVERY else survey)
        )
        if is_restricted and seat == game % setup.players:
            bot.restriction = orders.restrictions[int(random() * len(orders.restrictions))]
        elif random() < min(RUSHING * len(orders.neglected), MOST_RUSHING):
            bot.rush = orders.neglected[int(random() * len(orders.neglected))]
            bot.times = LONGEST_GAME if random() < ALL_IN else 1 + int(random() * SHORT_RUSH)
            if random() < LATE_RUSHING:
                bot.delay = int(random() ** 2 * LONGEST_DELAY * orders.picks / setup.players)
        elif random() < min(BANNING * len(orders.favoured), MOST_BANNING):
            bot.restriction = Restriction(
                orders.favoured[int(random() * len(orders.favoured))], False
            )
    return bots


def gather(source: HasSetup, orders: Orders) -> Harvest:
    setup, survey = source.setup, Survey()
    encoder, work, stuck, has_secrets = encoder_for(setup), 0, False, False
    runs, finished, draws = list[_Run](), list[int](), list[bool]()
    goes_on = setup.endless and not setup.competitive  # Its score does not stop at the horizon.
    with watchdog():
        for game in orders.games:
            bots = _seat(setup, orders, game, survey)
            match = play(setup, bots, derive_seed(orders.seed, game), encoder, orders.longest)
            work += _work_of_a_game(match)
            if stuck := is_stuck(match):
                break
            results = results_of(match)
            length = max(match.decisions, match.turns, match.steps)
            is_open = (length >= orders.longest or goes_on) and not match.finished
            has_no_winner = bool(match.outcome and not match.outcome.winners)
            is_beaten = match.finished and has_no_winner and not setup.competitive
            finished += [length] if match.finished and not setup.endless else []
            if match.finished and results and all(isinstance(bot, Apprentice) for bot in bots):
                draws.append(len(set(results[0])) == 1)
            for seat, bot in enumerate(bots):
                if isinstance(bot, Apprentice) and bot.picks:
                    win, lead = [each[seat] for each in results or ()] or (0, bot.picks[-1].lead)
                    runs.append(_Run(bot.picks, np.nan if is_open else win, lead, is_beaten))
                    has_secrets |= bot.has_secrets
    work += sum(_work_of_a_pick(pick.weighing) for run in runs for pick in run.picks)
    return Harvest(_experience(encoder, runs), finished, draws, survey, work, stuck, has_secrets)


def _experience(encoder: Encoder, runs: list[_Run]) -> Experience:
    picks, gains, waits, circled = list[_Pick](), list[float](), list[int](), list[bool]()
    for run in runs:
        picks += run.picks
        gains += [b - a for a, b in pairwise([*(pick.lead for pick in run.picks), run.lead])]
        waits += [*(b.turn - a.turn for a, b in pairwise(run.picks)), 0]
        circled += [*(pick.has_circled for pick in run.picks[1:]), False]
    weighings = [pick.weighing for pick in picks]
    sizes = [b - a for each in weighings for a, b in pairwise([*each.starts, len(each.bags)])]
    facts = [each.facts for each in weighings]
    leanings = chain.from_iterable(each.leanings or [0.0] * len(each.starts) for each in weighings)
    trajectories = Trajectories(
        lengths=np.array([len(run.picks) for run in runs], int),
        wins=np.array([run.win for run in runs], float),
        beaten=np.array([run.is_beaten for run in runs], bool),
        counts=np.array([len(each.starts) for each in weighings], int),
        leanings=np.fromiter(leanings, np.float32),
        chosen=np.array([pick.at for pick in picks], int),
        chances=np.array([pick.chance for pick in picks], np.float32),
        gains=np.array(gains, float),
        waits=np.array(waits, int),
        circled=np.array(circled, bool),
        optional=np.array([each.is_optional for each in weighings], bool),
    )
    return Experience(
        _features(encoder.states, facts, [*map(len, facts)]),
        _features(encoder.options, [each.bags for each in weighings], sizes),
        trajectories,
    )


def _features(book: Codebook, bags: list[list[int]], lengths: list[int]) -> Features:
    """A row of features for each run of bags of these `lengths`."""
    flat, starts = np.fromiter(chain.from_iterable(bags), np.int32), np.cumsum([0, *lengths])
    shape = len(lengths), len(book.bags)
    counted = csr_array((np.ones(len(flat), np.float32), flat, starts.astype(np.int32)), shape)
    return Features(counted @ matrix_of(book).astype(np.float32), book.names[:])
