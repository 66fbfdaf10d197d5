"""Attributes as counters, meters, badges and heaps of tokens. Bookkeeping is left out."""

from collections import Counter
from collections.abc import Collection, Mapping
from enum import Enum
from typing import Any

from kibitz.art.choices import named_token
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import RulesError
from kibitz.engine.components.cards import Card, Hidden
from kibitz.engine.components.cells import Cell
from kibitz.engine.components.players import Player
from kibitz.engine.components.resources import Resources, Screened
from kibitz.engine.components.supplies import SeenSupply
from kibitz.engine.components.walker import field_names
from kibitz.engine.observation.proxies import SeenZone
from kibitz.engine.state.log import DIE
from kibitz.table.scenes.context import SceneContext

LONGEST_LIST = 14
LONGEST_TEXT = 60
MOST_DICE = 16
_SAYABLE = (int, float, str, Card, Hidden, Cell, Enum, Player)
_DICE_NAMES = {"dice", "roll", "rolls", "rolled"}


def facts_of(
    sight: SceneContext, state: Mapping[str, Any], skip: Collection[str], owner: int | None
) -> list[Json]:
    facts = []
    for name, value in state.items():
        if isinstance(value, Resources):
            facts += [
                _resource(sight, name, value, kind) for kind in value if not sight.hides(kind)
            ]
        elif name not in skip and (fact := _fact(sight, name, value, owner)):
            facts.append({"name": name, "label": sight.label(name), **fact})
    return facts


def _resource(sight: SceneContext, name: str, held: Resources, kind: str) -> Json:
    return {
        "name": f"{name} {kind}",
        "label": sight.label(kind),
        "kind": "number",
        "text": f"{held[kind]:,}",
        "most": held._kinds.most.get(kind) or top_of_meter(sight, kind),
        "picture": sight.gallery.token_for(kind),
    }


def top_of_meter(sight: SceneContext, name: str) -> int | float | None:
    most = sight.look.meters.get(name)
    if isinstance(most, str):
        if not hasattr(sight.seen.game, most):
            raise RulesError(f"`meters` names {most!r}, which the game lacks.", attribute="meters")
        most = getattr(sight.seen.game, most)
    return most if isinstance(most, int | float) and most > 0 else None


def _fact(sight: SceneContext, name: str, value: Any, owner: int | None) -> Json | None:
    if value is None or value is False or isinstance(value, SeenZone):
        return None
    if isinstance(value, Screened):
        return {"kind": "text", "text": "behind a screen", "picture": None}
    if value is True:
        return {"kind": "badge"}
    if isinstance(value, int | float) and not isinstance(value, Enum):
        return {
            "kind": "number",
            "text": f"{value:,}" if isinstance(value, int) else f"{value:.4g}",
            "most": top_of_meter(sight, name),
            "picture": sight.gallery.token_for(name),
        }
    if isinstance(value, _SAYABLE):
        return _text(sight, name, value)
    if (fields := field_names(type(value))) is not None:
        is_plain = all(isinstance(getattr(value, field), _SAYABLE) for field in fields)
    elif isinstance(value, list | tuple | dict) and value:
        if tokens := _tokens(sight, name, value, owner):
            return {"kind": "tokens", "tokens": tokens}
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        is_short = len(value) <= LONGEST_LIST
        is_plain = is_short and all(isinstance(part, int | str | Player) for part in parts)
        if is_plain and (numbers := _numbers(sight, name, value)):
            return numbers
    else:
        return None
    return _text(sight, name, value) if is_plain or name in sight.look.labels else None


def _text(sight: SceneContext, name: str, value: Any) -> Json | None:
    """A long text is taken for bookkeeping, unless the look gives it a label."""
    text = sight.words(value).removeprefix(f"{sight.label(name)}: ")
    if not text or (len(text) > LONGEST_TEXT and name not in sight.look.labels):
        return None
    return {"kind": "text", "text": text, "picture": sight.gallery.token_for(value)}


def _numbers(sight: SceneContext, name: str, value: Any) -> Json | None:
    is_named = isinstance(value, dict)
    numbers = list(value.values() if is_named else value)
    if not all(type(number) is int for number in numbers):
        return None
    if not is_named and _DICE_NAMES & set(name.split("_")) and min(numbers) > 0:
        return {"kind": "dice", "rolls": numbers}
    labels = [sight.words(key) if is_named else "" for key in value]
    return {"kind": "counts", "counts": list(zip(labels, numbers, strict=True))}


def _tokens(sight: SceneContext, name: str, value: Any, owner: int | None) -> list[Json] | None:
    if not all(sight.gallery.token_for(word) for word in value):
        return None
    counts = value if isinstance(value, dict) else Counter(value)
    if not all(type(count) is int for count in counts.values()):
        return None
    tokens = []
    for word, count in sorted(counts.items()):
        heap = f"t:{'' if owner is None else owner}{name}:{word}"
        sight.targets.setdefault(("token", owner, word), heap)
        token = named_token(word, sight.gallery.folder.look)
        tokens.append(
            {
                "id": heap,
                "picture": sight.gallery.token_for(word),
                "words": word,
                "count": count,
                "signed": bool(token and token.icon),
            }
        )
    return tokens


def supply_fact(sight: SceneContext, supply: SeenSupply) -> Json:
    return {
        "name": supply.name,
        "label": sight.label(supply.name),
        "kind": "number",
        "text": f"{supply.left:,}",
        "most": supply.size,
        "picture": sight.gallery.token_for(supply.name),
    }


def latest_dice(sight: SceneContext) -> Json | None:
    """The last dice that were rolled together. `at` changes with each new roll."""
    rolls, at = [], 0
    for back, line in enumerate(reversed(sight.lines)):
        if line.kind == "chance" and line.template == DIE:
            rolls.append(line.values)
            at = at or sight.seen.log_length - back
        elif rolls:
            break
    return {"at": at, "rolls": rolls[::-1][:MOST_DICE]} if rolls else None
