"""What happens at a table by itself: bots move at a human pace, and time runs out."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from math import inf
from random import random

from kibitz.bots.base.specs import speed_of
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput
from kibitz.engine.decisions.questions import RACE, WINDOW
from kibitz.engine.decisions.reactions import reaction_time
from kibitz.table.base.messages import Asked, Event, MoveRequest, Status
from kibitz.table.game_host.host import GameHost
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
                await room.show()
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
        game = room.status
        if room.row.status != PLAYING or game is None or room.awaits_mending:
            return inf
        if self._revision != room.row.revision:
            self._forget()
        if game.is_over:
            await room.file_result()
            await room.show()
            return 0
        running = bool(room.guests) and self._bots_are_ready() and not room.is_paused
        if watch.running != running:
            if running and game.timing == RACE and not room.moves and watch.now <= game.now:
                countdown = 1000 * room.box.lid.countdown if room.box else 0
                watch.set(min(watch.now, game.now - countdown))
            watch.run(running)
            await room.show()
        deadline = game.deadline
        if deadline is not None and abs(watch.now - room.row.clock) > (
            900 * watch.pace if running else 0
        ):
            await room.change(clock=watch.now)
        if not running:
            return inf
        if await pass_time(room, unprompted=True):
            return 0
        self._plan(game)
        closing = self._closing(game)
        thought = {seat: plan for seat, plan in self.plans.items() if plan.thinking.done()}
        due, seat = min(((plan.due, seat) for seat, plan in thought.items()), default=(inf, 0))
        now = watch.now  # Read once, or a move could fall due between two looks and be missed.
        if due < closing and due <= now:
            await self._carry_out(game, seat)
        elif closing <= now and len(thought) == len(self.plans):
            await room.commit(Event("pass"))
        else:
            upcoming = [time for time in (due, closing) if time > now]
            wait = watch.seconds_until(min(upcoming, default=inf)) + 0.001
            wait = min(wait, GLANCE_SECONDS) if waiting_for_time(room) is not None else wait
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
        moment = (room.brief, room.history, room.moves, seat)
        failed, attempt, box = self._failed, self._attempts[seat], room.box

        async def think() -> Thought:
            """A bot that has failed is not asked again: its loop would hold up other tables."""
            assert box is not None
            try:
                thought = failed.get(bot) or await self.thinkers.think(
                    *moment, box.bot(bot), attempt
                )
            except BadInput:
                thought = Thought(trouble="the game no longer has it")
            if thought.trouble:
                failed[bot] = thought
            return thought

        task = asyncio.create_task(think())
        task.add_done_callback(lambda _: self.room.changed.set())
        return task

    def _closing(self, game: Status) -> float:
        """A window lasts as long whether or not anyone could use it."""
        room = self.room
        if game.deadline is not None:
            return game.deadline
        if game.timing != WINDOW:
            return inf
        people = _people_invited(room, game)
        if game.is_last_chance and not room.going_on >= people:
            return inf
        if any(room.is_present(seat) for seat in room.holding):
            return game.now + LONGEST_HOLD_MS
        if people and room.going_on >= people:
            for plan in self.plans.values():
                plan.due = plan.due if plan.due == inf else -inf  # Bots have their say at once.
            return game.now - LONGEST_HOLD_MS
        return game.now + WINDOW_MS

    def _plan(self, game: Status) -> None:
        room, earlier, self.plans = self.room, self.plans, {}
        for seat, asked in game.asked.items():
            if bot := room.row.seats[seat].bot:
                plan = earlier.get(seat)
                if plan is None or plan.bot != bot or not self._stands(game, asked, plan):
                    due = self._due(game, asked, speed_of(bot))
                    plan = BotMove(bot, asked.keys, room.moves, due, self._think(seat, bot))
                self.plans[seat] = plan

    def _stands(self, game: Status, asked: Asked, plan: BotMove) -> bool:
        offered = asked.keys
        if game.timing == WINDOW:
            return plan.asked_at == self.room.moves
        if game.timing != RACE:
            return plan.offered == offered
        if plan.due < asked.earliest - OVERTAKEN_MS:
            return False
        if not plan.thinking.done():
            return True
        picks = plan.thinking.result().picks
        return plan.offered == offered if picks is None else set(_keys(plan, picks)) <= set(offered)

    def _due(self, game: Status, asked: Asked, speed: float) -> float:
        now = game.now
        if game.timing != RACE:
            think = THINK_MS * (0.7 + 0.6 * random()) / speed
            return now + (min(think, WINDOW_MS / 2) if game.timing == WINDOW else think)
        start = max(asked.earliest, self.room.stopwatch.now)
        return start + reaction_time(random, asked.things, speed * POINTER_SPEED)

    async def _carry_out(self, game: Status, seat: int) -> None:
        room, plan = self.room, self.plans[seat]
        (picks, trouble, is_a_guess), asked = plan.thinking.result(), game.asked[seat]
        if trouble:
            await self._complain(f"The bot {plan.bot} plays at random, because {trouble}.")
        elif is_a_guess:
            await self._complain(f"The bot {plan.bot} could not think here, and moved at random.")
        if picks is None and game.timing == WINDOW:
            plan.due = inf
            return
        del self.plans[seat]
        if picks is None and not trouble:
            return  # It looks up again, and thinks afresh.
        time = max(asked.earliest, int(plan.due)) if game.timing == RACE else None
        keys, number = _keys(plan, picks or ()), picks[0] if picks else None
        move = MoveRequest(seat, keys, number, to_chance=bool(trouble), time=time)
        try:
            event = await room.host.ask(GameHost.event_for, room.brief, move)
        except BadInput:
            return
        leaves = asked.lets_time_pass and keys == asked.keys[-1:]
        now = room.settings.wall_clock()
        await room.commit(event, by_bot=True, time_given_to=now if leaves else None)

    async def _complain(self, complaint: str) -> None:
        if complaint not in self._complaints:
            await self.room.say(complaint)
            self._complaints.add(complaint)


def window_limit(room: Room, game: Status) -> Json:
    """For pages: when a window closes, or for a last chance, whom it still waits for."""
    people = _people_invited(room, game)
    if game.is_last_chance and people:
        return {"deadline": None, "waits": sorted(people - room.going_on)}
    return {"deadline": game.now + WINDOW_MS}


def _people_invited(room: Room, game: Status) -> set[int]:
    return {seat for seat in game.invited if not room.row.seats[seat].bot}


def _keys(plan: BotMove, picks: tuple[int, ...]) -> list[str]:
    """A number has one key, whatever its size."""
    return plan.offered if len(plan.offered) == 1 and picks else [plan.offered[p] for p in picks]
