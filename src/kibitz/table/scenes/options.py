"""A question's options, each with the things on the table that stand for it."""

from collections.abc import Sequence
from inspect import isfunction
from typing import Any

from kibitz.art.placing import BoardLayout
from kibitz.engine.base.data import Json
from kibitz.engine.boards.tiles import Placement, TileCard
from kibitz.engine.components.cards import Card, Hidden
from kibitz.engine.components.players import Player
from kibitz.engine.decisions.compositions import Composing
from kibitz.engine.decisions.questions import RACE
from kibitz.engine.observation.observation import SeenQuestion
from kibitz.engine.observation.proxies import SeenZone
from kibitz.engine.rules.actions import Act
from kibitz.table.scenes.card_states import state_words
from kibitz.table.scenes.context import SceneContext
from kibitz.table.scenes.parts import OptionPart, parts_of, space_named

MOST_BUTTONS = 12


def question_scene(
    sight: SceneContext, question: SeenQuestion, keys: Sequence[str], plans: Sequence[BoardLayout]
) -> Json:
    shape, verb = question.shape, sight.look.verbs.get(question.template)
    options, loose = [], []
    has_one_tile = len({each.tile for each in shape.options if type(each) is Placement}) == 1
    for option, label, key in zip(shape.options, question.labels, keys, strict=False):
        parts = list(parts_of(option, plans))
        is_bare = len(parts) == 1 and not parts[0].name
        is_word = is_bare and isinstance(option, str | int | None)
        targets = [_target(sight, sight.seen.players[question.seat], part, plans) for part in parts]
        if any(space_named(part, plans) for part in parts):
            # In a move on a board, a word such as "pawn" only describes what is moved.
            targets = [target for target in targets if target and not target.startswith("t:")]
        pictures = [_picture(sight, part.value) for part in parts]
        if type(placement := option.target if type(option) is Act else option) is Placement:
            pictures = [_turned(sight, placement)]
            targets = targets[has_one_tile:]  # The only tile on offer needs no click.
        shown: Json = {
            "key": key,
            "label": f"{verb} {label}" if verb and is_bare and not is_word else label,
            "kind": "word" if is_word else "thing" if is_bare else "move",
            "targets": list(dict.fromkeys(filter(None, targets))),
            "pictures": list(filter(None, pictures))[:4],
        }
        if type(placement) is Placement and any(pictures):
            shown["turned"] = True
        if spaces := _spaces(sight, option, plans):
            shown["spaces"] = [space for space in spaces if space not in targets]
        elif len(parts) > 1 and not any(targets):
            loose.append((shown, parts[0]))
        options.append(shown)
    _tell_apart(sight, question, options, plans)
    if len(loose) > MOST_BUTTONS and shape.kind == "one":
        for shown, (name, value) in loose:  # Chosen in two steps, by the first field.
            heading = "" if name == "item" else sight.label(name)
            shown["group"] = f"{heading} {sight.words(value)}".strip()
    return {
        "prompt": question.prompt,
        "shape": shape.kind,
        "limits": list(shape.limits()),
        "key": keys[0] if keys else "",
        "text": isinstance(shape, Composing) and shape.is_text,
        "race": question.timing == RACE,
        "options": options,
    } | ({"midway": True} if _is_midway(question, sight.seen.setup.rules) else {})


def _is_midway(question: SeenQuestion, rules: type) -> bool:
    """Whether it asks for more about an action or a card that has already been chosen."""
    is_about_a_card = any(isinstance(value, Card) for value in question.values.values())
    return is_about_a_card or question.template in _later_prompts(rules)


def _later_prompts(rules: type) -> set[str]:
    """Those that an action asks once it has been chosen."""
    members = (member for kind in rules.__mro__ for member in vars(kind).values())
    actions = (getattr(member, "_action", None) for member in members if isfunction(member))
    return {target.prompt for action in actions if action for target in action.targets}


def _tell_apart(
    sight: SceneContext, question: SeenQuestion, options: list[Json], plans: Sequence[BoardLayout]
) -> None:
    """Options of one label whose cards differ in place or in state say `where` their cards are."""
    alike: dict[str, list[tuple[Json, Any]]] = {}
    for shown, option in zip(options, question.shape.options, strict=False):
        alike.setdefault(shown["label"], []).append((shown, option))
    for group in (group for group in alike.values() if len(group) > 1):
        wheres = [
            "; ".join(
                _where(sight, part.value, question.positions[part.value].zone, question.seat)
                for part in parts_of(option, plans)
                if isinstance(part.value, Card | Hidden) and part.value in question.positions
            )
            for _, option in group
        ]
        for (shown, _), where in zip(group, wheres, strict=True) if len(set(wheres)) > 1 else ():
            shown["where"] = where


def _where(sight: SceneContext, card: Card | Hidden, zone: SeenZone, seat: int) -> str:
    is_rivals = zone.owner is not None and zone.owner.seat != seat
    place = (f"{sight.words(zone.owner)}'s " if is_rivals else "") + sight.label(zone.name)
    return ", ".join([place, *(state_words(sight, card) if isinstance(card, Card) else ())])


def _spaces(sight: SceneContext, option: Any, plans: Sequence[BoardLayout]) -> list[str]:
    if sight.look.spaces is None:
        return []
    spaces = sight.look._spaces_for(sight.seen.game, option)
    return [target for space in spaces if (target := space_named(OptionPart("", space), plans))]


def _target(
    sight: SceneContext, asked: Player, part: OptionPart, plans: Sequence[BoardLayout]
) -> str | None:
    value = part.value
    if isinstance(value, Player):
        return f"p{value.seat}"
    if isinstance(value, Card | Hidden | SeenZone):
        return sight.targets.get(value)
    if (space := space_named(part, plans)) or not isinstance(value, str):
        return space
    own, shared = (sight.targets.get(("token", owner, value)) for owner in (asked.seat, None))
    # A token in a move is likely to be spent, and one on its own to be taken.
    return own or shared if part.name else _word_target(sight, asked, value) or shared or own


def _word_target(sight: SceneContext, asked: Player, word: str) -> str | None:
    zones = [zone for zone in sight.seen.zones if zone and zone.owner in (None, asked)]
    names = [name.replace("_", " ") for name in sight.look.clicks.get(word, ())]
    named = [zone for name in names for zone in zones if zone.name == name]
    if word == "draw":
        named += [zone for zone in zones if zone.seen_by == "nobody"]
    if named:
        return sight.targets.get(named[0])
    return "dice" if word == "roll" else None


def _turned(sight: SceneContext, placement: Placement) -> str | None:
    tile, _, turn = placement
    return sight.gallery.tile(tile, turn) if isinstance(tile, TileCard) else _picture(sight, tile)


def _picture(sight: SceneContext, part: Any) -> str | None:
    if isinstance(part, Card | Hidden):
        return sight.gallery.card(part)[0]
    if isinstance(part, Player):
        return sight.gallery.seat_token(part.seat)
    return sight.gallery.token_for(part)
