"""What to do about one of Python's own errors, for someone who has not met it before."""

import re
import sys
import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from types import FrameType
from typing import Any

from kibitz.engine.components.cards import Card, columns_of
from kibitz.engine.components.players import Player

_CALLS = {
    "Game.ask": 'self.ask(player, "Prompt", [one, another])',
    "Game.ask_all": 'self.ask_all("Prompt", {player: player.hand for player in self.players})',
    "Game.race": 'self.race("Prompt", {player: player.hand for player in self.players})',
    "Game.window": 'self.window("Prompt", {player: player.hand for player in self.players})',
    "Game.say": 'self.say("{player} draws {card}", player=player, card=card)',
    "Game.end": 'self.end("target"), or self.end("target", winners=player)',
    "Game.after": "self.after(player)",
    "Game.others": "self.others(player)",
    "Zone.add": "self.deck.add(CARDS)",
    "Zone.deal": "self.deck.deal(5, to=player.hand)",
    "Zone.draw": "self.deck.draw(to=player.hand)",
    "Zone.move": "player.hand.move(card, to=self.pile)",
    "Zone.move_all": "self.pile.move_all(to=self.deck)",
}
_ZONE_METHODS = [name.partition(".")[2] for name in _CALLS if name.startswith("Zone.")]
_BY_WORDING = {
    "invalid character": "Retype it with plain keys: word processors curl quotes and dashes.",
    "expected ':'": "End the line with a colon.",
    "indent|tabs and spaces": "Line it up with the rest of its block, at four spaces a level.",
    "was never closed": "Add the closing bracket.",
    "unterminated string": "Add the closing quote.",
    "'NoneType'": "A value here is None. A method gives None unless it reaches a `return`.",
    "'str'.*'(int|float)'|'(int|float)'.*'str'|concatenate str": (
        "This mixes text with a number. Write numbers without quotes, "
        "and declare a card's number column as `int`."
    ),
    "'(tuple|list|Zone)' object cannot be interpreted as an integer": (
        "Loop over it directly, as in `for player in self.players:`, or count it with len(...)."
    ),
    "index out of range": "Positions count from 0 to len(...) - 1, and an empty list has none.",
    "empty sequence|argument is empty": "Test for an empty list first, or give `default=`.",
    "by zero": "Test for 0 before dividing.",
    "changed size during iteration": "Loop over a copy, as in `for key in list(...):`.",
    "cannot access local variable": (
        "It gets a value only on some paths through this method. Give it one at the top, or "
        "keep it from step to step as self.something."
    ),
}


def explain(error: BaseException, frame: FrameType | None = None) -> str:
    """The error in Python's words, and its usual fix. `frame` is the designer's innermost."""
    said = error.msg if isinstance(error, SyntaxError | ImportError) else str(error)
    fix = (frame and _from_context(error, frame)) or next(
        (fix for wording, fix in _BY_WORDING.items() if re.search(wording, said)), ""
    )
    if isinstance(error, ImportError):
        said = re.sub(r" \(.*\)$", "", said)  # Where Python looked is of no help.
    if fix:
        said += f" {fix}" if said.endswith("?") else f". {fix}"
    return f"{type(error).__name__}: {said}"


def _from_context(error: BaseException, frame: FrameType) -> str:
    if isinstance(error, AttributeError) and error.name in ("seen_by", "_viewers", "_rules"):
        return "Cards can only go to a zone. Declare one in the class body: `hand = zone()`."
    if isinstance(error, TypeError | AttributeError) and (call := _misused_call(error, frame)):
        return f"Write it like this: {_CALLS[call]}."
    if type(error) is NameError and error.name:
        return _unknown_name(error.name, frame)
    if isinstance(error, AttributeError) and error.name:
        return _unknown_attribute(error.obj, error.name, frame)
    if isinstance(error, ImportError) and (name := re.search(r"name '(\w+)'", str(error))):
        return _import_of(name[1]) or _nearest(name[1], _offered_names())
    if isinstance(error, KeyError):
        return "The dict has no such key. Test with `in` first, or use .get(key, default)."
    return ""


def _misused_call(error: BaseException, frame: FrameType) -> str | None:
    frames = [each for each, _ in traceback.walk_tb(error.__traceback__)]
    called = [each.f_code.co_qualname for each in frames[frames.index(frame) + 1 :]]
    if not called:
        name = str(error).partition("()")[0]
        return name if name in _CALLS else None
    # Past a question, the fault may be a bot's and not the call's.
    is_direct = len(called) == 1 or called[0].startswith("Zone.")
    return called[0] if is_direct and called[0] in _CALLS else None


def _unknown_name(name: str, frame: FrameType) -> str:
    if hasattr(frame.f_locals.get("self"), name) and "self" in frame.f_locals:
        return f"Write self.{name}."
    known = [*frame.f_locals, *frame.f_globals, "True", "False", "None"]
    return (
        _import_of(name)
        or _nearest(name, known)
        or f'Give it a value before this line, or put quotes around text: "{name}".'
    )


def _unknown_attribute(holder: Any, name: str, frame: FrameType) -> str:
    game = frame.f_locals.get("self")
    players = getattr(game, "players", ())
    if holder is None:
        return ""
    if holder is game and players and hasattr(players[0], name):
        return f"`{name}` belongs to a player. Write player.{name}."
    if isinstance(holder, Player) and holder is not game and hasattr(game, name):
        return f"`{name}` belongs to the game. Write self.{name}."
    for kind in frame.f_globals.values() if type(holder) is Player else ():
        if isinstance(kind, type) and issubclass(kind, Player) and name in kind._declared:
            return f"Seat your own players, with `class MyGame(Game[{kind.__name__}]):`."
    if isinstance(holder, Card) and name in _ZONE_METHODS:
        return f"It is zones that move cards: {_CALLS['Zone.move']}."
    if type(holder) in (list, tuple) and name in (*_ZONE_METHODS, "shuffle", "top"):
        return (
            "That is a plain list. Declare `deck = zone()` in the class body, "
            f"and fill it in setup with {_CALLS['Zone.add']}."
        )
    if nearest := _nearest(name, dir(holder)):
        return nearest
    if isinstance(holder, Card):
        return f"Its columns are {', '.join(columns_of(holder))}."
    if holder is game or isinstance(holder, Player):
        return f"Give it a first value in the class body, such as `{name} = 0`."
    return ""


def _offered_names() -> dict[str, str]:
    """What a game may import, and from where. The engine itself must not import those."""
    packages = [name for name in ("kibitz.kit", "kibitz") if name in sys.modules]
    return {name: package for package in packages for name in sys.modules[package].__all__}


def _import_of(name: str) -> str:
    package = _offered_names().get(name)
    return f"Write `from {package} import {name}` at the top." if package else ""


def _nearest(name: str, known: Iterable[str]) -> str:
    spellings = {each.lower(): each for each in known if not each.startswith("_")}
    close = get_close_matches(name.lower(), spellings, n=1, cutoff=0.75)
    return f"Did you mean `{spellings[close[0]]}`?" if close else ""
