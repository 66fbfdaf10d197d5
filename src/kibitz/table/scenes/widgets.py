"""A seat's view as plain data, for a game's own widget."""

from collections.abc import Sequence
from typing import Any

from kibitz.engine.base.data import Json
from kibitz.engine.components.cards import Card, Hidden, columns_of
from kibitz.engine.components.widget_json import plain
from kibitz.engine.decisions.questions import Question
from kibitz.engine.observation.observation import Observation, SeenQuestion
from kibitz.table.scenes.pictures import Pictures


def widget_view(
    seen: Observation, gallery: Pictures, question: Question | None = None, keys: Sequence[str] = ()
) -> Json | None:
    """In mid-step, or after a crash, the rules may hold something that cannot be shown."""

    def card_data(card: Card | Hidden) -> Json:
        picture, words = gallery.card(card)
        columns = {"back": card.back} if isinstance(card, Hidden) else columns_of(card)
        if isinstance(card, Card):
            usual = {n: each.default for n, each in card._states.items() if each.key == n}
            columns |= data(usual | seen.state_of(card))
        return {**columns, "$picture": picture, "$words": words}

    def data(value: Any) -> Any:
        return plain(value, card_data)

    def question_data(asked: SeenQuestion) -> Json:
        options = zip(keys, asked.labels, asked.shape.options, strict=False)
        return {
            "prompt": asked.prompt,
            "shape": asked.shape.kind,
            "limits": asked.shape.limits(),
            "key": keys[0] if keys else "",
            "options": [{"key": k, "label": label, "value": data(v)} for k, label, v in options],
            **data(asked.data),
        }

    try:
        game, *players = (
            {name: data(value) for name, value in holder.items()} for holder in seen.attributes()
        )
        asked = question_data(seen.question(question)) if question else None
    except Exception:
        return None
    view = {"seat": seen.seat, "turn": seen.turns, "now": seen.now}
    return view | {"game": game, "players": players, "question": asked}
