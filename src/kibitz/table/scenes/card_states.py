"""What is drawn on a card besides its face: a turn sideways, counters, and changed numbers."""

from kibitz.engine.base.data import Json
from kibitz.engine.components.cards import Card, Hidden, back_of
from kibitz.engine.components.players import Player
from kibitz.table.scenes.context import SceneContext


def dressed(sight: SceneContext, card: Card, shown: Json) -> Json:
    """`shown` is the card's bare picture and words."""
    shown, badges = dict(shown), list[Json]()
    for name, value in _shown_states(sight, card).items():
        way = card._states[name].shown
        if way == "sideways":
            shown["sideways"] = bool(value)
        elif way == "face down":
            shown["picture"] = sight.gallery.card(Hidden(back_of(card)) if value else card)[0]
        elif isinstance(value, Player):
            badges.append({"picture": sight.gallery.seat_token(value.seat), "text": ""})
        elif picture := sight.gallery.token_for(name) if value else None:
            badges.append({"picture": picture, "text": "" if value is True else sight.words(value)})
        else:
            badges.append({"text": _words(sight.label(name), value, sight)})
    for name, value in sight.modified.get(card, {}).items():
        badges.append({"text": f"{sight.label(name)} {value}", "changed": True})
    if sight.seen.host_of(card):
        shown["attached"] = True
    if said := state_words(sight, card):
        shown["words"] = f"{shown['words'].removesuffix('.')} ({', '.join(said)})"
    return shown | ({"badges": badges} if badges else {})


def state_words(sight: SceneContext, card: Card) -> list[str]:
    states, changed = _shown_states(sight, card), sight.modified.get(card, {})
    host = sight.seen.host_of(card)
    return [
        *(_words(sight.label(name), value, sight) for name, value in states.items()),
        *(f"{sight.label(name)} now {value}" for name, value in changed.items()),
        *([f"attached to {sight.words(host)}"] if host else []),
    ]


def _shown_states(sight: SceneContext, card: Card) -> dict[str, object]:
    return {
        name: value
        for name, value in sight.seen.state_of(card).items()
        if name in card._states and card._states[name].shown != "not at all"
        if not sight.hides(name)
    }


def _words(label: str, value: object, sight: SceneContext) -> str:
    if isinstance(value, bool):
        return label if value else f"not {label}"
    return f"{label} {sight.words(value)}"
