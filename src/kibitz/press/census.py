"""How many tokens and dice a game needs, counted in whole games between bots."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil
from statistics import fmean, pstdev

from kibitz.bots.base.bot import Bot
from kibitz.bots.base.director import BotDirector
from kibitz.bots.base.personas import PersonaBot
from kibitz.engine.base.errors import Pause
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import Picks
from kibitz.engine.observation.observation import observation_of
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state.log import DIE
from kibitz.engine.state.observers import EachStep
from kibitz.folder.loading import GameFolder
from kibitz.kit import Look, Part, Token
from kibitz.press.pieces import heaps_out, pieces_out

MOST_GUESSED = 100  # Of one token. More than that belongs on the score sheet.
MOST_PERSONAS = 4
# For each kind of bot. These are counts and not times, so that every print is the same.
GAMES, DECISIONS, BOARD_STEPS = 40, 3000, 150
FEW_DECISIONS = 500  # Where there is nothing to count but dice.
SPREAD, SPARE = 3, 1.25  # Standard deviations above the mean, and a share for other ways to play.


@dataclass
class Census:
    """`peaks` has, for each kind of bot and each game, the most of each token out at once."""

    peaks: list[list[Counter[Token]]] = field(default_factory=list)
    pieces: Counter[Token] = field(default_factory=Counter)
    names: dict[Token, str] = field(default_factory=dict)
    dice: set[int] = field(default_factory=set)

    def tally(self, found: Iterator[tuple[Token, str, int]]) -> Counter[Token]:
        out = Counter[Token]()
        for token, name, count in found:
            out[token] += count
            if count > self.pieces[token] or token not in self.names:
                self.names[token] = name
        return out

    def needs(self) -> Counter[Token]:
        heaps = {token for games in self.peaks for peak in games for token in peak}
        return self.pieces + Counter({token: self._enough(token) for token in heaps})

    def tokens(self, supplied: Sequence[object]) -> list[Part]:
        return [
            Part(self.names[token], min(count, MOST_GUESSED), token)
            for token, count in sorted(self.needs().items(), key=lambda pair: self.names[pair[0]])
            if token not in supplied
        ]

    def _enough(self, token: Token) -> int:
        """A number that is the same in every game is the rules' own, and needs no spares."""
        by_bot = [[peak[token] for peak in games] for games in self.peaks if games]
        seen = {count for counts in by_bot for count in counts}
        if len(seen) == 1:
            return max(seen)
        tails = (fmean(counts) + SPREAD * pstdev(counts) for counts in by_bot)
        return ceil(SPARE * max(*seen, *tails))


class CountedGame(BotDirector):
    """It looks at each decision, since a heap may come and go within a turn."""

    def __init__(self, setup: Setup, bot: Bot, seed: int, look: Look, census: Census) -> None:
        super().__init__(setup, [bot] * setup.players, seed)
        self.look, self.census, self.peak = look, census, Counter[Token]()
        self.looked = 0
        self.seen = observation_of(self.match.keep(log=True), None, everything=True)

    def answer(self, question: Question) -> Picks:
        self.count_heaps()
        return super().answer(question)

    def count_heaps(self) -> None:
        self.looked += 1
        if self.look.parts is None:
            self.peak |= self.census.tally(heaps_out(self.seen, self.look))

    def play(self, decisions: int, board_steps: int) -> None:
        def on_step() -> None:
            if self.match.decisions > decisions or self.looked > 2 * decisions:
                raise Pause
            if not self.match.steps:  # Nothing is set up yet.
                return
            self.count_heaps()
            if self.match.turns < board_steps:
                self.count_pieces()

        self.match.observe(EachStep(on_step))
        try:
            self.match.play()
        except Pause:
            pass
        self.count_heaps()
        if board_steps > 0:
            self.count_pieces()
        self.census.dice |= {
            line.values[1] for line in self.match.log or () if line.template == DIE
        }

    def count_pieces(self) -> None:
        self.census.pieces |= self.census.tally(pieces_out(self.seen, self.look))


def census_of(folder: GameFolder, setup: Setup) -> Census:
    """Random play hoards what it cannot use, and a persona gathers what it has a use for."""
    census, is_guessed = Census(), folder.look.parts is None
    personas = list(folder.personas.values())[:MOST_PERSONAS] if is_guessed else []
    for bot in (Bot(), *map(PersonaBot, personas)):
        decisions, board_steps = (DECISIONS, BOARD_STEPS) if is_guessed else (FEW_DECISIONS, 0)
        census.peaks.append(games := list[Counter[Token]]())
        while decisions > 0 and len(games) < GAMES:
            game = CountedGame(setup, bot, len(games), folder.look, census)
            game.play(DECISIONS if is_guessed else FEW_DECISIONS, board_steps)
            games.append(game.peak)
            decisions -= max(game.match.decisions, game.match.turns, 1)
            board_steps -= game.match.turns
            if not census.names and decisions < DECISIONS - FEW_DECISIONS:
                break
    return census
