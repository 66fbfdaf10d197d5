"""A match: one playing of a game, step by step."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, NoReturn, TypeVar

from kibitz.engine.base.chance import Stream
from kibitz.engine.base.errors import BadInput, Looping, Over, RulesError
from kibitz.engine.base.watchdog import pulse
from kibitz.engine.components.cards import Card
from kibitz.engine.components.knowledge import Knowledge
from kibitz.engine.components.minting import NONE_MINTED
from kibitz.engine.components.players import Player
from kibitz.engine.components.supplies import Supply
from kibitz.engine.components.values import key, to_json
from kibitz.engine.components.zones import Zone
from kibitz.engine.decisions.clock import Clock
from kibitz.engine.decisions.directors import Director
from kibitz.engine.decisions.questions import (
    SEALED,
    Answered,
    Picked,
    Question,
    Rolled,
    Shuffled,
    TrailEntry,
)
from kibitz.engine.decisions.shapes import Free, Picks, shape_of
from kibitz.engine.rules.game import Game
from kibitz.engine.rules.initial_state import initial_state
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state import log
from kibitz.engine.state.answer_lines import answer_lines
from kibitz.engine.state.faults import Fault, Place, caller, fault_from, place_of
from kibitz.engine.state.outcomes import CRASHED, CUT_OFF, DEAD_END, HORIZON, STALLED, Outcome
from kibitz.engine.state.snapshots import Relabel, Snapshot, take_snapshot

T = TypeVar("T")
Step = tuple[str, tuple[Any, ...]]
# The seat (None if nobody answered), what it picked, and in a race the time.
Answer = tuple[int | None, list[Any]] | tuple[int | None, list[Any], int]

NO_CAP = 2**29
DECISIONS_PER_TURN = 50
FEWEST_DECISIONS = 20_000


class Shortage(NamedTuple):
    turn: int
    place: Place | None


class Match:
    """The engine's side of a game in play.

    Knowledge, the log, the trail and the answers cost time, so each is None until it is asked for.
    """

    __slots__ = (
        "answers",
        "clock",
        "decision_cap",
        "decisions",
        "director",
        "game",
        "known",
        "log",
        "milestones",
        "minted",
        "mover",
        "on_pause",
        "on_step",
        "outcome",
        "players",
        "quick_answers",
        "quick_chance",
        "quick_pick",
        "reads_time",
        "relabel",
        "setup",
        "shortages",
        "step_log_start",
        "step_start",
        "steps",
        "supplies",
        "trail",
        "turn_cap",
        "turns",
        "upcoming",
        "zones",
    )

    def __init__(self, setup: Setup, director: Director) -> None:
        self.setup = setup
        self.director = director
        self.turn_cap = setup.max_turns
        self.decision_cap = max(FEWEST_DECISIONS, DECISIONS_PER_TURN * setup.max_turns)
        self.zones: list[Zone[Any]] = []
        self.supplies: list[Supply] = []
        self.clock = Clock()
        self.restart()

    def restart(self) -> None:
        """Begin a new game that keeps nothing. It is quicker than making a new match."""
        self.outcome: Outcome | None = None
        self.upcoming: Step | None = ("setup", ())
        self.mover = -1
        self.turns = self.steps = self.decisions = 0
        self.reads_time = False
        self.clock.reset()
        self.minted = NONE_MINTED
        self.shortages: dict[str, Shortage] = {}
        # Replaced, never changed, so that snapshots can share it.
        self.milestones: Mapping[str, int] = {}
        self.relabel: Relabel = {}

        self.known: Knowledge | None = None
        self.log: list[log.Line] | None = None
        self.answers: list[Answer] | None = None
        self.trail: list[TrailEntry] | None = None
        self.step_start: Snapshot | None = None
        self.step_log_start = 0
        self.on_step: Callable[[], None] | None = None
        self.on_pause: Callable[[int], None] | None = None
        # Set only while nothing is kept and the director would do just the same.
        self.quick_answers: Stream | None = None
        self.quick_chance: Stream | None = None
        self.quick_pick: Callable[[int, str, Sequence[Any]], int] | None = None

        self.supplies.clear()
        self.game: Game[Any] = initial_state(self)
        self.players: tuple[Player, ...] = self.game.players

    def keep(self, *, log: bool = False, trail: bool = False, answers: bool = False) -> Match:
        """Track knowledge from here on, and whatever else is named. A trail needs the log."""
        self.known = {} if self.known is None else self.known
        if (log or trail) and self.log is None:
            self.log = []
        if trail:
            self.trail = []
        if answers:
            self.answers = []
        self.quick_answers = self.quick_chance = self.quick_pick = None
        return self

    @property
    def scores(self) -> list[int]:
        return [player.score for player in self.players]

    @property
    def finished(self) -> bool:
        """Whether the game came to one of its own endings."""
        return self.outcome is not None and self.outcome.ending not in CUT_OFF

    @property
    def objectives(self) -> list[float]:
        return [*map(self.game.objective, self.players)]

    @property
    def teams(self) -> list[Hashable]:
        """Each seat's team, which may be a secret. A player with none is a team of one."""
        if self.game.cooperative:
            return [0] * len(self.players)
        return [self.game.team(player) or player.seat for player in self.players]

    @property
    def stats(self) -> dict[str, Any]:
        return {name: getattr(self.game, name) for name in self.setup.stats}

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

    def _run_steps(self, last_turn: int) -> None:
        game, players, count = self.game, self.players, len(self.players)
        turn, takes_player = game.turn, game._turn_takes_player
        while True:
            turns, upcoming = self.turns, self.upcoming
            last = last_turn if last_turn < self.turn_cap else self.turn_cap
            if turns >= last and self._is_between_turns():
                return
            if self.on_step is not None:
                self.on_step()
            if self.trail is not None:
                self._begin_trail()
            if upcoming is not None:
                self._run_named(*upcoming)
                continue
            if self.quick_answers is None or self.on_step is not None:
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

    def _is_between_turns(self) -> bool:
        return self.upcoming is None or self.upcoming[0] == "turn"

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

    def _begin_trail(self) -> None:
        self.step_start = take_snapshot(self)
        self.step_log_start = len(self.log or ())
        self.trail = []

    def _stop(self, outcome: Outcome) -> NoReturn:
        self.outcome = outcome
        raise Over

    def stall(self) -> NoReturn:
        self._stop(Outcome(STALLED))

    def stop_at_the_cap(self) -> None:
        if self.decisions >= self.decision_cap:
            self.stall()

    def stop_without_options(self, message: str) -> NoReturn:
        self._stop(Outcome(DEAD_END, (), Fault(message, (caller() or place_of(self.setup.rules),))))

    def note_shortage(self, name: str) -> None:
        if name not in self.shortages:
            self.shortages[name] = Shortage(self.turns, caller())

    def note_milestone(self, name: str) -> None:
        if not isinstance(name, str) or not name.strip():
            raise RulesError(
                f'{name!r} cannot name a milestone. Use words: self.milestone("first harvest").'
            )
        if name not in self.milestones:
            self.milestones = {**self.milestones, name: self.turns}
            self.say("Milestone: {name}", {"name": name}, "say")

    # Asking

    def ask(
        self, player: Player, prompt: str, options: Any, private: bool, values: Mapping[str, Any]
    ) -> Any:
        pick = self.quick_pick
        if pick and isinstance(options, list) and options and self.decisions < self.decision_cap:
            self.decisions += 1
            return options[pick(player.seat, prompt, tuple(options))]
        question = self._question(player, prompt, options, private, values)
        return self.settle(question, self.director.answer(question))

    def ask_all(
        self, prompt: str, options: Mapping[Any, Any], private: bool, values: Mapping[str, Any]
    ) -> dict[Player, Any]:
        if not isinstance(options, Mapping):
            raise RulesError("ask_all takes each player's options: {p: p.hand for p in players}.")
        questions = [
            self._question(player, prompt, offered, private, values)
            for player, offered in options.items()
        ]
        for question in questions:
            question.timing = SEALED
        answers = self.director.answer_all(questions) if questions else []
        return {
            q.player: self.settle(q, picks) for q, picks in zip(questions, answers, strict=True)
        }

    def _question(
        self, player: Player, prompt: str, options: Any, private: bool, values: Mapping[str, Any]
    ) -> Question:
        if not isinstance(player, Player):
            raise RulesError(f"Ask a player, such as self.players[0], not {player!r}.")
        shape = shape_of(options)
        if not shape.possible():
            self.stop_without_options(f"{player} is asked {prompt!r} and has no possible answer.")
        self.stop_at_the_cap()
        return Question(player, prompt, values, shape, private)

    def settle(self, question: Question, picks: Picks, time: int | None = None) -> Any:
        """Note an answer wherever it is kept, and return its value."""
        self.decisions += 1
        shape, seat = question.shape, question.player.seat
        said = value = shape.value(picks)
        if not shape.options and isinstance(shape, Free):
            said, spent = shape.shown(value), shape.milliseconds(value)
            self.clock.meet(shape.kind)
            self.clock.now += spent
            self.clock.unprompted += spent > 0
        if self.answers is not None:
            saved = [to_json(part) for part in shape.parts(picks)]
            self.answers.append((seat, saved) if time is None else (seat, saved, time))
        if self.trail is not None:
            parts = tuple([key(part) for part in shape.parts(picks)])
            self.trail.append(Answered(seat, parts, question.private))
        if self.log is not None:
            self.log += answer_lines(self, question, picks, said)
        return value

    def say(self, template: str, values: Mapping[str, Any], kind: log.LineKind) -> None:
        if self.log is not None:
            self.log.append(
                log.write(kind, self.turns, template, values, self.known or {}, self.clock.now)
            )

    # Chance

    def roll(self, sides: int) -> int:
        result = self._public_chance(sides) + 1
        if self.log is not None:
            self.log.append(
                log.Line("chance", self.turns, log.DIE, (result, sides), self.clock.now)
            )
        return result

    def pick(self, options: Sequence[T]) -> T:
        if not options:
            raise RulesError("There is nothing to pick from.")
        if isinstance(options[0], Card):
            result = options[self.blind_pick(options)]  # type: ignore[arg-type]
        else:
            result = options[self._public_chance(len(options))]
        self.say("Chance picks {result}", {"result": result}, "chance")
        return result

    def _public_chance(self, sides: int) -> int:
        result = self.director.roll(sides)
        if self.trail is not None:
            self.trail.append(Rolled(result))
        return result

    def blind_pick(self, cards: Sequence[Card]) -> int:
        position = self.director.blind_pick(cards)
        if self.trail is not None:
            self.trail.append(Picked(cards[position]))
        return position

    def shuffled(self, cards: Sequence[Card]) -> list[Any]:
        mixed = self.director.shuffled(cards)
        if self.trail is not None:
            known = self.known or {}
            self.trail.append(Shuffled(tuple(mixed), tuple([known[card] for card in mixed])))
        return mixed
