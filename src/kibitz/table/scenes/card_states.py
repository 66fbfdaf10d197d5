"""What is drawn on a card besides its face: a turn sideways, counters, and changed numbers."""

from kibitz.engine.base.data import Json
from kibitz.engine.components.cards import Card, Hidden, back_of
from kibitz.engine.components.players import Player
from kibitz.table.scenes.context import SceneContext


def dressed(sight: SceneContext, card: Card, shown: Json) -> Json:
    """`shown` is the card's bare picture and words."""
    shown, badges, said = dict(shown), list[Json](), list[str]()
    for name, value in sight.seen.state_of(card).items():
        if (
            name not in card._states
            or card._states[name].shown == "not at all"
            or sight.hides(name)
        ):
            continue
        label, way = sight.label(name), card._states[name].shown
        said.append(_words(label, value, sight))
        if way == "sideways":
            shown["sideways"] = bool(value)
        elif way == "face down":
            shown["picture"] = sight.gallery.card(Hidden(back_of(card)) if value else card)[0]
        elif isinstance(value, Player):
            badges.append({"picture": sight.gallery.seat_token(value.seat), "text": ""})
        elif picture := sight.gallery.token_for(name) if value else None:
            badges.append({"picture": picture, "text": "" if value is True else sight.words(value)})
        else:
            badges.append({"text": said[-1]})
    for name, value in sight.modified.get(card, {}).items():
        said.append(f"{sight.label(name)} now {value}")
        badges.append({"text": f"{sight.label(name)} {value}", "changed": True})
    if host := sight.seen.host_of(card):
        said.append(f"attached to {sight.words(host)}")
        shown["attached"] = True
    if said:
        shown["words"] = f"{shown['words'].removesuffix('.')} ({', '.join(said)})"
    return shown | ({"badges": badges} if badges else {})


def _words(label: str, value: object, sight: SceneContext) -> str:
    if isinstance(value, bool):
        return label if value else f"not {label}"
    return f"{label} {sight.words(value)}"
