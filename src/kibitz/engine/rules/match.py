"""A match: one playing of a game, step by step."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

from kibitz.engine.base.errors import BadInput, Looping, Over, Pause, RulesError
from kibitz.engine.base.watchdog import pulse
from kibitz.engine.components.cards import NONE_MINTED
from kibitz.engine.components.knowledge import Knowledge
from kibitz.engine.components.memory import Announced
from kibitz.engine.components.players import Player
from kibitz.engine.decisions.clock import Clock
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import TrailEntry
from kibitz.engine.rules.game import Game
from kibitz.engine.rules.initial_state import initial_state
from kibitz.engine.rules.referee import Referee
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state.faults import fault_from, place_of
from kibitz.engine.state.log import Line
from kibitz.engine.state.observers import Observer
from kibitz.engine.state.outcomes import CRASHED, HORIZON, STALLED, Outcome
from kibitz.engine.state.snapshots import Snapshot, restore, take_snapshot
from kibitz.engine.state.state import Relabel

NO_CAP = 2**29
DECISIONS_PER_TURN = 50
FEWEST_DECISIONS = 20_000
STEPS_KEPT = 24


class PastStep(NamedTuple):
    start: Snapshot
    trail: Sequence[TrailEntry]
    announced: Sequence[Line]


class _OneStep(Observer):
    has_begun = False

    def before_step(self) -> None:
        if self.has_begun:
            raise Pause
        self.has_begun = True


class Match(Referee):
    """The engine's side of a game in play. Outside the engine it is changed only by its methods."""

    __slots__ = ("observations", "past", "step_log_start", "step_start", "turn_cap")

    setup: Setup
    game: Game[Any]

    def __init__(self, setup: Setup, director: Director) -> None:
        self.setup, self.director = setup, director
        self.turn_cap = setup.max_turns
        self.decision_cap = max(FEWEST_DECISIONS, DECISIONS_PER_TURN * setup.max_turns)
        self.zones, self.supplies, self.clock = [], [], Clock()
        self.card_states, self.play_areas, self.chain, self.is_tended = {}, {}, None, False
        self.observations: dict[int, Any] = {}
        self.restart()

    def restart(self) -> None:
        """Begin a new game that keeps nothing. It is quicker than making a new match."""
        self.upcoming, self.mover = ("setup", ()), -1
        self.turns = self.steps = self.decisions = self.step_log_start = 0
        self.outcome = self.known = self.log = self.answers = self.trail = None
        self.step_start: Snapshot | None = None
        self.past: list[PastStep] | None = None
        self.reads_time, self.minted, self.observers = False, NONE_MINTED, ()
        self.shortages, self.milestones, self.relabel = {}, {}, {}
        if self.is_tended:
            self.card_states, self.play_areas, self.is_tended = {}, {}, False
        self.clock.reset()
        self.supplies.clear()
        self.game = initial_state(self, self.setup)
        self.players = self.game.players
        self.direct(self.director)

    def keep(
        self,
        known: Knowledge | None = None,
        *,
        memory: bool = False,
        log: bool = False,
        trail: bool = False,
        past: bool = False,
        answers: bool = False,
    ) -> Self:
        """Track knowledge from here on, in `known` if that is given, and whatever else is named.

        A trail is for running a step again, and needs the log and the memory. With `past`, the last
        few steps can be run again too.
        """
        if known is not None:
            known.memory, self.known = self.knowledge.memory, known
        elif self.known is None:
            self.known = Knowledge()
        if (memory or trail) and self.known.memory is None:
            self.known.start_memory(len(self.players))
        if (log or trail) and self.log is None:
            self.log = []
        if trail:
            self.trail = []
        if past:
            self.past = []
        if answers:
            self.answers = []
        self.direct(self.director)
        return self

    def observe(self, observer: Observer) -> None:
        self.observers += (observer,)

    def dismiss(self, observer: Observer) -> None:
        self.observers = tuple(each for each in self.observers if each is not observer)

    def limit(self, turns: int = NO_CAP, decisions: int = NO_CAP) -> None:
        """The game stalls once it has had so many in all."""
        self.turn_cap, self.decision_cap = turns, decisions

    def swap_new_cards(self, relabel: Relabel) -> None:
        self.relabel = relabel

    def as_it_was(self, snapshot: Snapshot, log_length: int) -> "Match":
        """Another match, only for looking at."""
        then = Match(self.setup, self.director).keep()
        restore(then, snapshot)
        then.log = (self.log or [])[:log_length]
        return then

    # Running

    def play(self, until_turn: int | None = None) -> Outcome | None:
        """Like `run`, but a crash in the rules becomes the outcome."""
        try:
            return self.run(until_turn)
        except BadInput:
            raise
        except (Exception, Looping, SystemExit) as error:
            self.outcome = Outcome(CRASHED, (), fault_from(error, place_of(self.setup.rules)))
            return self.outcome

    def run(self, until_turn: int | None = None) -> Outcome | None:
        """Run steps until the game is over, or until `until_turn` turns are done."""
        outer, pulse.match = pulse.match, self
        pulse.beats += 1
        try:
            if self.outcome is None:
                self._run_steps(until_turn or NO_CAP)
                if self.turns >= self.turn_cap:
                    self.outcome = Outcome(HORIZON if self.setup.endless else STALLED)
        except Over:
            pass
        finally:
            pulse.match = outer
        return self.outcome

    def step(self, run: Callable[[], object] | None = None) -> Outcome | None:
        """Do one step of `run` or `play`, unless it pauses. The trail is left as that step's."""
        outer, self.observers = self.observers, (_OneStep(), *self.observers)
        try:
            (run or self.run)()
        except Pause:
            pass
        finally:
            self.observers = outer
        return self.outcome

    def _run_steps(self, last_turn: int) -> None:
        game, players, count = self.game, self.players, len(self.players)
        turn, takes_player = game.turn, game._turn_takes_player
        while True:
            turns, upcoming = self.turns, self.upcoming
            last = last_turn if last_turn < self.turn_cap else self.turn_cap
            if turns >= last and self.is_between_turns:
                return
            if self.observers:
                for observer in self.observers:
                    observer.before_step()
            if self.known is not None:
                self.known.history.this_step = []
                if self.trail is not None:
                    self._begin_trail()
            if upcoming is not None:
                self._run_named(*upcoming)
                continue
            if self.quick_answers is None or self.observers:
                last = turns + 1
            # While play is random and unwatched, only `then` can come between two turns.
            mover = self.mover
            while True:
                self.turns = turns = turns + 1
                self.mover = mover = (mover + 1) % count
                if takes_player:
                    turn(players[mover])
                else:
                    turn()
                if turns >= last or self.upcoming is not None:
                    break

    def _run_named(self, name: str, arguments: tuple[Any, ...]) -> None:
        self.upcoming = None
        self.steps += 1
        if self.steps > self.decision_cap:
            self.stall()
        if name == "turn":
            self.turns += 1
            if not arguments and self.game._turn_takes_player:
                arguments = (self.players[(self.mover + 1) % len(self.players)],)
            if arguments and isinstance(arguments[0], Player):
                self.mover = arguments[0].seat
        try:
            getattr(self.game, name)(*arguments)
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:
                raise
            raise RulesError(
                f"{error}. Give `then` what the step takes: self.then(self.{name}, ...).",
                attribute=name,
            ) from None
        if name == "setup" and self.is_tended:
            for zone in self.zones:
                self.show_to_its_team(zone)
                zone.refill()

    def _begin_trail(self) -> None:
        log, memory = self.log or [], self.knowledge.memory
        announced = [line for line in log[self.step_log_start :] if line.kind == "announce"]
        if announced and memory and self.step_start and self.trail is not None:
            step = PastStep(self.step_start._replace(events=[]), self.trail, announced)
            memory.note(Announced(step, self.knowledge.copy()))
        if self.past is not None and self.step_start and self.trail is not None:
            # A step that is run again, or taken back, is not in the past.
            steps = [*self.past[-STEPS_KEPT:], PastStep(self.step_start, self.trail, announced)]
            now = self.turns + self.steps
            self.past = [step for step in steps if sum(step.start.counters[1:3]) < now]
        self.step_start = take_snapshot(self)
        self.step_log_start = len(log)
        self.trail = []
