"""Running a race or a window."""

from collections.abc import Mapping, Sequence
from typing import Any

from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.players import Player
from kibitz.engine.decisions.attempts import Attempting
from kibitz.engine.decisions.away import OneOrAway
from kibitz.engine.decisions.clock import Move, Offer
from kibitz.engine.decisions.questions import RACE, WINDOW, Offered, Question
from kibitz.engine.decisions.shapes import shape_of
from kibitz.engine.rules.referee import Referee

Options = Mapping[Any, Any]

_TIMED = (Attempting, OneOrAway)


def run_race(
    match: Referee,
    prompt: str,
    options: Options,
    values: Mapping[str, Any],
    until: int | None,
    opens: Mapping[Any, int],
    scan: int | Mapping[Any, int] | None,
    rare: Sequence[Any],
) -> Move[Any, Any] | None:
    for time in (until or 0, *opens.values()):
        if type(time) is not int:
            raise RulesError(f"Times are whole milliseconds, such as self.now + 500, not {time!r}.")
    offer = _offer(match, RACE, prompt, options, values, may_wait=until is not None)
    for question in offer.questions if rare else ():
        question.rare = rare
        question.may_wait |= all(option in rare for option in question.shape.options)
    if not offer.questions and until is None:
        match.stop_without_options(
            f"Nobody can answer the race {prompt!r}, and it has no deadline."
        )
    offer.scan = (
        {p.seat: things for p, things in scan.items()} if isinstance(scan, Mapping) else scan
    )
    clock = match.clock
    clock.deadline = until
    clock.meet(RACE)
    clock.opened = {
        q.player.seat: max(clock.opened.get(q.player.seat, clock.now), opens.get(q.player, 0))
        for q in offer.questions
    }
    move = _settle(match, offer)
    if move is None:
        clock.opened, clock.intents = {}, {}
    else:
        del clock.opened[move.player.seat]
    clock.deadline = None
    return move


def run_window(
    match: Referee, prompt: str, options: Options, values: Mapping[str, Any]
) -> Move[Any, Any] | None:
    offer = _offer(match, WINDOW, prompt, options, values, may_wait=True)
    offer.prompt = prompt
    return _settle(match, offer) if offer.seats else None


def _offer(
    match: Referee,
    timing: str,
    prompt: str,
    options: Options,
    values: Mapping[str, Any],
    may_wait: bool,
) -> Offer:
    if not isinstance(options, Mapping) or not all(isinstance(p, Player) for p in options):
        raise RulesError(f"A {timing} takes each player's options: {{p: p.hand for p in players}}.")
    match.stop_at_the_cap()
    questions = [
        Question(player, prompt, values, shape, False, timing, may_wait)
        for player, offered in options.items()
        if (shape := shape_of(offered)).possible()
    ]
    if any(isinstance(question.shape, _TIMED) for question in questions):
        raise RulesError(f"That question keeps its own time, so it cannot be a {timing}: `ask` it.")
    return Offer(timing, tuple([player.seat for player in options]), questions, match.clock)


def _settle(match: Referee, offer: Offer) -> Move[Any, Any] | None:
    reply, clock = match.director.reply(offer), match.clock
    is_race = offer.timing == RACE
    if is_race and reply is None and clock.deadline is None:
        if match.answers is not None:
            match.answers.append((None, []))
        match.stall()  # Everyone is waiting for someone else.
    if is_race:
        clock.now = max(clock.now, reply.time if reply else clock.deadline or 0)
    clock.unprompted += is_race or reply is None
    if match.trail is not None:
        match.trail.append(Offered(offer.seats, reply is not None, clock.now))
    time = clock.now if is_race else None
    if reply is not None:
        return Move(reply.question.player, match.settle(reply.question, reply.picks, time))
    match.decisions += 1
    if match.answers is not None:
        match.answers.append((None, []) if time is None else (None, [], time))
    return None
