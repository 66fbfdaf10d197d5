"""Bots that need training: no table waits for another's, and the levels wait for none."""

import asyncio

from kibitz.bots.base.specs import parse_bot
from kibitz.engine.rules.setups import configure
from kibitz.folder.loading import load_game
from kibitz.table.base.messages import Brief, History
from kibitz.table.game_host.thinkers import Thinkers
from kibitz.table.game_host.trainers import Syllabus

from helpers import write_game

RULES = """
    class Pick(Game):
        def turn(self, player):
            right = self.ask(player, "Which?", ["a", "b", "c", "d"]) == "c"
            self.end("picked", winners=player if right else self.after(player))
"""
FOR_EVER = "learned:999999999"


def thinking(thinkers, game, table, bot):
    folder = load_game(game)
    brief = Brief(table, str(folder.path), configure(folder.rules).config, 1)
    return asyncio.create_task(thinkers.think(brief, History(None, []), 0, 0, parse_bot(bot), 1))


def test_no_table_waits_for_anothers_training(tmp_path):
    async def run():
        thinkers, game = Thinkers(), write_game(tmp_path, RULES)
        try:
            endless = thinking(thinkers, game, "one", FOR_EVER)
            others = [
                thinking(thinkers, game, bot, bot) for bot in ("expert:8:20000", "learned:20000")
            ]
            assert [thought.picks for thought in await asyncio.gather(*others)] == [(2,), (2,)]
            assert not endless.done()
        finally:
            thinkers.close()

    asyncio.run(run())


def test_the_levels_play_at_once_and_take_up_their_policy_when_it_is_ready(cli, tmp_path):
    game = write_game(tmp_path, RULES)

    async def run():
        thinkers, folder = Thinkers(), load_game(game)
        training = thinkers._trainers._policies
        syllabus = Syllabus(str(folder.path), configure(folder.rules).config, None)
        try:
            training[syllabus] = asyncio.Future()  # A training that does not end.
            assert (await thinking(thinkers, game, "one", "hard")).picks == (2,)
            del training[syllabus]
            assert await thinkers._trainers.policy(syllabus)
            for level in ("easy", "normal", "hard"):
                thought = await thinking(thinkers, game, level, level)
                assert thought.trouble is None and (level == "easy" or thought.picks == (2,))
        finally:
            thinkers.close()

    assert cli("train", game, "--plan", "training=20000", "--jobs", 1).status == 0
    asyncio.run(run())
