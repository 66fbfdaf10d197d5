"""A position as a scenario test.

The test arranges the start of the turn, which outlasts changes to the deal, and gives that turn's
answers. Where that does not reach the same position, it plays every move from the seed instead.
"""

import json
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from kibitz.engine.base.errors import BadInput, Looping, Pause
from kibitz.engine.boards.boards import Board
from kibitz.engine.components.cells import Cell
from kibitz.engine.components.declarations import Setting
from kibitz.engine.components.values import face_key
from kibitz.engine.decisions.away import Away
from kibitz.engine.decisions.clock import Offer, Reply
from kibitz.engine.decisions.questions import RACE, SINGLE, Question
from kibitz.engine.decisions.shapes import Free, Picks
from kibitz.engine.replay.resume import RecordDirector
from kibitz.engine.rules.match import Match
from kibitz.engine.rules.setups import Setup
from kibitz.engine.state.log import words
from kibitz.engine.state.observers import EachStep
from kibitz.engine.state.snapshots import Snapshot, restore, take_snapshot
from kibitz.table.game_host.live_game import LiveGame
from kibitz.table.game_host.sources import Sources, Unwritable, holders, literal, wrapped
from kibitz.testing import Scenario

TEMPLATE = '''\
"""A position that was saved from the table. Add an answer, and assert what should follow."""

from pathlib import Path

{imports}from kibitz.testing import Scenario

GAME = Path(__file__).parent


def test_position_{number}():
{body}
'''


class Narrator(RecordDirector):
    """Plays a game again, and writes each answer as a line of a test."""

    def __init__(self, play: LiveGame) -> None:
        super().__init__(play.seed, play.match.answers or [])
        self.lines: list[str] = []
        self.turn_start: Snapshot | None = None
        self.turn_line = 0
        self.rolls: list[int] = []
        self.match = Match(play.match.setup, self).keep()
        self.match.limit(play.match.turn_cap, play.match.decision_cap)
        self.match.observe(EachStep(self._note_step))
        with suppress(Pause):
            self.match.run()

    def _note_step(self) -> None:
        match = self.match
        if match.is_between_turns:
            self.lines += [f"# Turn {match.turns + 1}"] + (
                ["table.start()"] if not self.turn_start else []
            )
            self.turn_start, self.turn_line, self.rolls = take_snapshot(match), len(self.lines), []

    def roll(self, sides: int) -> int:
        self.rolls.append((result := super().roll(sides)) + 1)
        return result

    def answer(self, question: Question) -> Picks:
        picks, player = super().answer(question), f"table.players[{question.player.seat}]"
        details = [_choice(question, picks, player)]
        if question.timing != SINGLE:
            details.append(f"by={player}")
        if question.timing == RACE:
            details.append(f"at={self.answers[self.used - 1][-1]}")
        self.lines += wrapped("table.answer(", details, ")")
        return picks

    def reply(self, offer: Offer) -> Reply | None:
        if (reply := super().reply(offer)) is None:
            self.lines.append("table.let_pass()")
        return reply


def _choice(question: Question, picks: Picks, player: str) -> str:
    """Options go by their labels, unless that would pick an earlier one that reads the same."""
    shape = question.shape
    if isinstance(shape, Free):
        return literal(json.loads(picks[0]))
    if not shape.options:
        return literal(shape.parts(picks)[0])
    if isinstance(away := shape.value(picks), Away):
        return f"Away({away.seconds})"
    labels: list[str | None] = [words(option) for option in shape.options]
    chosen = []
    for pick in picks:
        is_first = labels.index(labels[pick]) == pick
        chosen.append(literal(labels[pick]) if is_first else f"table.options({player})[{pick}]")
        labels[pick] = None
    return chosen[0] if shape.kind == "one" else f"[{', '.join(chosen)}]"


def save_position(play: LiveGame, options: Mapping[str, Setting], copy: Path, folder: Path) -> str:
    """Write a new test in `folder`, and return its name. It is first run on the table's `copy`."""
    body = _test_body(play, options, copy)
    names = [name for name in ("Away", "Cell") if any(f"{name}(" in line for line in body)]
    imports = f"from kibitz import {', '.join(names)}\n" if names else ""
    indented = "\n".join(f"    {line}".rstrip() for line in body)
    for number in count(1):
        file = folder / f"test_position_{number}.py"
        try:
            with file.open("x", encoding="utf-8") as opened:
                opened.write(TEMPLATE.format(imports=imports, number=number, body=indented))
            break
        except FileExistsError:
            continue
        except OSError as error:
            with suppress(OSError):
                file.unlink()
            raise BadInput(f"{file.name} cannot be saved: {error.strerror}.") from None
    return file.name


def _test_body(play: LiveGame, options: Mapping[str, Setting], copy: Path) -> list[str]:
    told = Narrator(play)
    settings = _settings(play.match.setup, options)

    def arranged() -> list[str]:
        if told.turn_start is None or told.match.clock.now or play.timing == RACE:
            raise Unwritable  # A scenario cannot set the clock.
        opening = wrapped("table = Scenario(", settings, ")")
        fresh = _match_of(_run(opening, copy))
        restore(wanted := Match(play.match.setup, told), told.turn_start)
        rolls = wrapped("table.rolls(", list(map(str, told.rolls)), ")") if told.rolls else []
        changes = [*_changes(fresh, wanted), *rolls, _start(wanted)]
        return [*opening, "", f"# Turn {wanted.turns + 1}", *changes, *told.lines[told.turn_line :]]

    def replayed() -> list[str]:
        return [
            *wrapped("table = Scenario(", [*settings, f"seed={play.seed}"], ")"),
            "",
            *told.lines,
        ]

    for write in (arranged, replayed):
        with suppress(Exception, Looping):  # Whatever goes wrong, this is not the test to save.
            scenario = _run(lines := write(), copy)
            if _position(_match_of(scenario)) == _position(told.match) and _asks_alike(
                scenario, play
            ):
                if lines[-1].startswith("#"):
                    lines.pop()
                return [*lines, "", *_assertions(scenario)]
    raise BadInput(
        "This position cannot be written as a test, because its moves do not replay. "
        "Run `kibitz check` on the game."
    )


def _settings(setup: Setup, options: Mapping[str, Setting]) -> list[str]:
    edition = {} if setup.edition == setup.rules.default_edition else {"edition": setup.edition}
    chosen = {name: value for name, value in options.items() if name in setup.options}
    named = {"players": setup.players, **edition, **chosen}
    return ["GAME", *(_keyword(name, literal(value)) for name, value in named.items())]


def _keyword(name: str, value: str) -> str:
    return f"{name}={value}" if name.isidentifier() else f"**{{{literal(name)}: {value}}}"


def _run(lines: list[str], copy: Path) -> Scenario:
    names: dict[str, Any] = {"GAME": copy, "Scenario": Scenario, "Away": Away, "Cell": Cell}
    exec("\n".join(lines), names)
    scenario: Scenario = names["table"]
    return scenario


def _match_of(scenario: Scenario) -> Match:
    match: Match = scenario.game._match
    return match


def _changes(fresh: Match, wanted: Match) -> Iterator[str]:
    """The lines that turn a game that is just set up into the one that is wanted."""
    sources = Sources(wanted)
    zones = list(zip(fresh.zones, wanted.zones, strict=True))
    if any(face_key(now[:]) != face_key(then[:]) for now, then in zones):
        for now, then in zones:
            if (now or then) and not then._is_backstage:
                cards = [literal(card.name) for card in then]
                yield from wrapped("table.arrange(", [sources.of(then), *cards], ")")
    for stock, supply in zip(fresh.supplies, wanted.supplies, strict=True):
        if stock.left != supply.left:
            yield f"{sources.of(supply)}.left = {supply.left}"
    for (holder, state), (_, before) in zip(holders(wanted), holders(fresh), strict=True):
        for name, value in state.items():
            if name in wanted.setup.stats or (name in before and _is_same(before[name], value)):
                continue
            if not isinstance(value, Board):
                yield from sources.assignment(f"{holder}.{name}", value)
                continue
            for space in value:
                if not _is_same(before[name][space], value[space]):
                    target = f"{holder}.{name}[{sources.of(space)}]"
                    yield from sources.assignment(target, value[space])


def _is_same(one: Any, other: Any) -> bool:
    return face_key(one) == face_key(other)


def _start(match: Match) -> str:
    players = match.upcoming[1] if match.upcoming else ()
    if not players and match.game._turn_takes_player:
        players = (match.players[(match.mover + 1) % len(match.players)],)
    return f"table.start({', '.join(['table.game.turn', *map(Sources(match).of, players)])})"


def _position(match: Match) -> Hashable:
    """A scenario has a zone of its own, for cards that it has put away."""
    zones = [z for z in match.zones if z and not z._is_backstage and z.name != "box"]
    states = [sorted(state.items()) for state in match.attributes()]
    return face_key([states, [(z, z[:]) for z in zones], [s.left for s in match.supplies]])


def _asks_alike(scenario: Scenario, play: LiveGame) -> bool:
    return all(
        (player := scenario.players[question.player.seat]) in scenario.waiting_for
        and _is_same(scenario.options(player), list(question.shape.options))
        for question in play.pending
    )


def _assertions(scenario: Scenario) -> Iterator[str]:
    waiting = [f"table.players[{player.seat}]" for player in scenario.waiting_for]
    yield from wrapped("assert table.scores == [", list(map(literal, scenario.scores)), "]")
    yield from wrapped("assert table.waiting_for == [", waiting, "]")
    if waiting:
        yield f"assert table.prompt == {literal(scenario.prompt)}"
        if labels := scenario.labels():
            yield from wrapped("assert table.labels() == [", list(map(literal, labels)), "]")
