"""What happens at a table by itself: bots move at a human pace, and time runs out."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from math import inf
from random import random

from kibitz.bots.registry import speed_of
from kibitz.engine.base.errors import BadInput
from kibitz.engine.decisions.questions import RACE, WINDOW, Question
from kibitz.engine.decisions.reactions import reaction_time
from kibitz.table.game_host.answers import answer_event, picks_for
from kibitz.table.game_host.live_game import Event, LiveGame
from kibitz.table.game_host.thinkers import Thinkers, Thought
from kibitz.table.rooms.away import pass_time, waiting_for_time
from kibitz.table.rooms.rooms import Room
from kibitz.table.storage.database import NotSaved
from kibitz.table.storage.rows import PLAYING

THINK_MS = 900
WINDOW_MS = 2000
LONGEST_HOLD_MS = 60_000
POINTER_SPEED = 0.5  # People take longer to click on a card than to reach for one.
OVERTAKEN_MS = 200  # A bot that was due this long before the race reopened starts again.
CLOCK_SAVED_SECONDS, RETRY_SECONDS = 1.0, 2.0
GLANCE_SECONDS = 5.0  # The wall clock can jump, as when a laptop wakes.


@dataclass
class BotMove:
    """A bot's next move. In a race it survives others' moves while its option is on offer."""

    bot: str
    offered: list[str]
    asked_at: int
    due: float
    thinking: asyncio.Task[Thought]


class Pacer:
    """Runs while anyone is at the table."""

    def __init__(self, room: Room, thinkers: Thinkers) -> None:
        self.room, self.thinkers = room, thinkers
        self._forget()

    def _forget(self) -> None:
        """Nothing that was thought under earlier rules, or before a rewind, may be acted on."""
        self._revision = self.room.row.revision
        self.plans: dict[int, BotMove] = {}
        self._warming: dict[str, asyncio.Task[Thought]] = {}
        self._attempts, self._attempts_at = Counter[int | None](), 0
        self._complaints: set[str] = set()
        self._failed: dict[str, Thought] = {}

    async def run(self) -> None:
        room = self.room
        while True:
            room.changed.clear()
            try:
                async with room.lock:
                    wait = await self._act()
            except NotSaved as error:
                room.stopwatch.run(False)
                room.show()
                room.changed.clear()
                room.tell(str(error))
                wait = RETRY_SECONDS
            if not room.guests:
                return room.stopwatch.run(False)
            try:
                async with asyncio.timeout(None if wait == inf else wait):
                    await room.changed.wait()
            except TimeoutError:
                pass

    async def _act(self) -> float:
        """Do one thing that is due, and return the seconds until the next."""
        room, watch = self.room, self.room.stopwatch
        play = room.play
        if room.row.status != PLAYING or play is None or room.awaits_mending:
            return inf
        if self._revision != room.row.revision:
            self._forget()
        if play.match.outcome:
            await room.file_result()
            room.show()
            return 0
        running = bool(room.guests) and self._bots_are_ready() and not room.is_paused
        if watch.running != running:
            watch.run(running)
            room.show()
        deadline = play.match.clock.deadline if play.timing == RACE else None
        if deadline is not None and abs(watch.now - room.row.clock) > 900 * watch.pace * running:
            await room.change(clock=watch.now)
        if not running:
            return inf
        if await pass_time(room, unprompted=True):
            return 0
        self._plan(play)
        closing = self._closing(play)
        thought = {seat: plan for seat, plan in self.plans.items() if plan.thinking.done()}
        due, seat = min(((plan.due, seat) for seat, plan in thought.items()), default=(inf, 0))
        if due < closing and due <= watch.now:
            await self._carry_out(play, seat)
        elif closing <= watch.now and len(thought) == len(self.plans):
            await room.commit(Event("pass"))
        else:
            upcoming = [time for time in (due, closing) if time > watch.now]
            wait = watch.seconds_until(min(upcoming, default=inf)) + 0.001
            wait = min(wait, GLANCE_SECONDS) if waiting_for_time(room) else wait
            return wait if deadline is None else min(wait, CLOCK_SAVED_SECONDS)
        return 0

    def _bots_are_ready(self) -> bool:
        for bot in {seat.bot for seat in self.room.row.seats if seat.bot} - set(self._warming):
            self._warming[bot] = self._think(None, bot)
        return all(task.done() for task in self._warming.values())

    def _think(self, seat: int | None, bot: str) -> asyncio.Task[Thought]:
        room = self.room
        if self._attempts_at != room.moves:
            self._attempts, self._attempts_at = Counter(), room.moves
        self._attempts[seat] += 1  # A bot that waited must not be bound to wait again.
        asking = (room.brief, room.history, room.moves, seat, bot, self._attempts[seat])
        failed = self._failed

        async def think() -> Thought:
            """A bot that has failed is not asked again: its loop would hold up other tables."""
            thought = failed.get(bot) or await self.thinkers.think(*asking)
            if thought.trouble:
                failed[bot] = thought
            return thought

        task = asyncio.create_task(think())
        task.add_done_callback(lambda _: self.room.changed.set())
        return task

    def _closing(self, play: LiveGame) -> float:
        """A window lasts as long whether or not anyone could use it."""
        clock, room = play.match.clock, self.room
        if play.timing == RACE and clock.deadline is not None:
            return clock.deadline
        if play.timing != WINDOW:
            return inf
        if any(room.is_present(seat) for seat in room.holding):
            return clock.now + LONGEST_HOLD_MS
        people = [seat for seat in play.invited if not room.row.seats[seat].bot]
        if people and room.going_on >= set(people):
            for plan in self.plans.values():
                plan.due = plan.due if plan.due == inf else -inf  # Bots have their say at once.
            return clock.now - LONGEST_HOLD_MS
        return clock.now + WINDOW_MS

    def _plan(self, play: LiveGame) -> None:
        room, earlier, self.plans = self.room, self.plans, {}
        for question in play.pending:
            seat = question.player.seat
            if bot := room.row.seats[seat].bot:
                plan = earlier.get(seat)
                if plan is None or plan.bot != bot or not self._stands(play, question, plan):
                    due = self._due(play, question, speed_of(bot))
                    plan = BotMove(bot, play.keys.of(seat), room.moves, due, self._think(seat, bot))
                self.plans[seat] = plan

    def _stands(self, play: LiveGame, question: Question, plan: BotMove) -> bool:
        offered = play.keys.of(seat := question.player.seat)
        if play.timing == WINDOW:
            return plan.asked_at == self.room.moves
        if play.timing != RACE:
            return plan.offered == offered
        assert play.offer is not None
        if plan.due < play.offer.earliest(seat) - OVERTAKEN_MS:
            return False
        if not plan.thinking.done():
            return True
        picks = plan.thinking.result().picks
        return plan.offered == offered if picks is None else set(_keys(plan, picks)) <= set(offered)

    def _due(self, play: LiveGame, question: Question, speed: float) -> float:
        now = play.match.clock.now
        if play.offer is None or play.timing != RACE:
            think = THINK_MS * (0.7 + 0.6 * random()) / speed
            return now + (min(think, WINDOW_MS / 2) if play.timing == WINDOW else think)
        things, seat = play.offer.things_to_scan(question), question.player.seat
        start = max(play.offer.earliest(seat), self.room.stopwatch.now)
        return start + reaction_time(random, things, speed * POINTER_SPEED)

    async def _carry_out(self, play: LiveGame, seat: int) -> None:
        room, plan = self.room, self.plans[seat]
        picks, trouble = plan.thinking.result()
        if trouble:
            complaint = f"The bot {plan.bot} plays at random, because {trouble}."
            if complaint not in self._complaints:
                await room.say(complaint)
                self._complaints.add(complaint)
            question = play.question_for(seat)
            plan.offered = play.keys.of(seat)
            picks = (
                None
                if question is None or play.timing == WINDOW
                else question.shape.at_random(random)
            )
        if picks is None and play.timing == WINDOW:
            plan.due = inf
            return
        del self.plans[seat]
        if picks is None:
            return  # It looks up again, and thinks afresh.
        time = (
            max(play.offer.earliest(seat), int(plan.due))
            if play.offer and play.timing == RACE
            else None
        )
        try:
            picks = picks_for(play, seat, _keys(plan, picks), picks[0] if picks else None)
            event = answer_event(play, seat, picks, time)
        except BadInput:
            return
        if play.fits(event):
            await room.commit(event, by_bot=True)


def _keys(plan: BotMove, picks: tuple[int, ...]) -> list[str]:
    """A number has one key, whatever its size."""
    return plan.offered if len(plan.offered) == 1 and picks else [plan.offered[p] for p in picks]
