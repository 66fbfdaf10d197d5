"""Any game, played on at random without a browser until its first seat has a move in mid-game."""

from random import Random
from unittest.mock import patch

from serving import any_answer

from kibitz.engine.rules.setups import configure, usual_edition
from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game
from kibitz.table.base import limits

from helpers import ROOT

EXAMPLES = sorted(path.parent for path in (ROOT / "examples").glob("*/rules.py"))
GAMES = {game: game for game in bundled_ids()} | {path.name: str(path) for path in EXAMPLES}

USUAL_ANSWERS = 14
# By then each has cards in play, and the short games are not yet over.
ANSWERS = {
    "chewy": 0,
    "cinderworks": 55,
    "crazy-climber": 30,
    "digital-pet": 2,
    "fenland": 26,
    "flappy-bird-cage": 0,
    "four-in-a-row": 6,
    "goofspiel": 6,
    "hearthside": 30,
    "leduc": 1,
    "liars-dice": 4,
    "saltmarket": 40,
    "shock-duel": 2,
    "takedown": 6,
    "thornwood": 30,
    "tic-tac-toe": 4,
}


@patch.object(limits, "MESSAGE_BURST", 10_000)
def reach_midgame(server, person, game, answers=None, players=None):
    """Open a table of people, and leave it when `person` is asked something. Returns its id.

    The server's `seconds` must be a `Clock`, so that the table then stays as it is.
    """
    rules = load_game(GAMES[game]).rules
    edition = usual_edition(rules)
    players = players or configure(rules, edition=edition).players
    table = person.open(game, ["me", *["friend"] * (players - 1)], edition=edition)
    pages = [person.visit(table)]
    for name in ("Benedict", "Cat", "Dan", "Eve", "Femi", "Gus", "Hana")[: players - 1]:
        pages.append(server.person().visit(table))
        assert pages[-1].ask("join", name=name) is None
    left, random = ANSWERS.get(game, USUAL_ANSWERS) if answers is None else answers, Random(1)
    pages[0].wait_for(lambda now: (now["game"] or {}).get("running"))
    while True:
        asked = [page for page in pages if _is_asked(page.catch_up())]
        assert not pages[0].result, f"{game} is over. Give it a smaller number in ANSWERS."
        if left <= 0 and pages[0] in asked:
            break
        _move(server, random, pages, asked)
        left -= 1
    _wait_until_open(server, pages[0])
    for page in pages:
        page.close()
    return table


def _is_asked(page):
    question = page.question
    return bool(question and (question["options"] or question["shape"] not in ("one", "some")))


def _wait_until_open(server, page):
    if clock := page.state["game"]["clock"]:
        server.lobby.settings.seconds.now += max(clock["opens"] - clock["now"] + 1, 0) / 1000


def _move(server, random, pages, asked):
    game = pages[0].state["game"]
    if game["timing"] == "window":
        for seat, page in enumerate(pages):
            assert page.ask("hold", seat=seat, on=False) is None
        pages[0].wait_for(lambda now: now["game"]["scene"] != game["scene"])
    elif not asked:
        server.lobby.settings.seconds.now += (
            game["clock"]["deadline"] - game["clock"]["now"]
        ) / 999
        pages[0].wait_for(lambda now: now["game"]["scene"] != game["scene"])
    else:
        page = random.choice(asked)
        question, seat = page.question, page.state["you"]["seat"]
        is_free = question["shape"] in ("compose", "attempt")
        stand_in = {"keys": [], "asked": question["key"], "stand_in": True}
        _wait_until_open(server, page)
        page.ask("answer", seat=seat, **(stand_in if is_free else any_answer(question, random)))
