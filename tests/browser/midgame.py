"""Any game, played on at random without a browser until its first seat has a move in mid-game."""

import time
from random import Random

from serving import any_answer

from kibitz.engine.rules.setups import configure, usual_edition
from kibitz.folder.catalogue import bundled_ids
from kibitz.folder.loading import load_game

from helpers import ROOT

EXAMPLES = sorted(path.parent for path in (ROOT / "examples").glob("*/rules.py"))
GAMES = {game: game for game in bundled_ids()} | {path.name: str(path) for path in EXAMPLES}

USUAL_ANSWERS = 14
# By then each has cards in play, and the short games are not yet over.
ANSWERS = {
    "chewy": 0,
    "cinderworks": 55,
    "crazy-climber": 30,
    "fenland": 26,
    "flappy-bird-cage": 0,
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




def reach_midgame(server, person, game, answers=None, players=None):
    """Open a table of people, and leave it when `person` is asked something. Returns its id."""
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
        is_open = _is_open(pages[0])
        if left <= 0 and pages[0] in asked and is_open:
            break
        if not _move(random, pages, asked):
            server.lobby.settings.seconds.now += 0.5
            time.sleep(0.002)
        else:
            left -= 1
    for page in pages:
        page.close()
    return table


def _is_asked(page):
    question = page.question
    return bool(question and (question["options"] or question["shape"] not in ("one", "some")))


def _is_open(page):
    clock = page.state["game"]["clock"]
    return not clock or clock["opens"] <= clock["now"]


def _move(random, pages, asked):
    """False if nobody can move until time has passed."""
    if pages[0].state["game"]["timing"] == "window":
        return not any([page.ask("hold", seat=at, on=False) for at, page in enumerate(pages)])
    ready = [page for page in asked if _is_open(page)]
    if not ready:
        return False
    page = random.choice(ready)
    question, seat = page.question, page.state["you"]["seat"]
    if question["shape"] in ("compose", "attempt"):
        answer = {"keys": [], "asked": question["key"], "stand_in": True}
    else:
        answer = any_answer(question, random)
    return page.ask("answer", seat=seat, **answer) is None
