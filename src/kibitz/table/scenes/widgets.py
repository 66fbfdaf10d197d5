"""A seat's view as plain data, for a game's own widget."""

from collections.abc import Sequence
from typing import Any

from kibitz.engine.components.cards import Card, Hidden, columns_of
from kibitz.engine.components.knowledge import mask_of
from kibitz.engine.components.widget_json import plain
from kibitz.engine.decisions.questions import Question
from kibitz.engine.decisions.shapes import Free
from kibitz.engine.observation.json_view import as_seen, option_labels, prompt_text
from kibitz.engine.rules.match import Match
from kibitz.engine.state.snapshots import public_attributes
from kibitz.table.scenes.context import Data
from kibitz.table.scenes.pictures import Pictures


def widget_view(
    match: Match,
    seat: int | None,
    gallery: Pictures,
    question: Question | None,
    keys: Sequence[str],
) -> Data:
    def card_data(card: Card | Hidden) -> Data:
        picture, words = gallery.card(card)
        columns = {"back": card.back} if isinstance(card, Hidden) else columns_of(card)
        return {**columns, "$picture": picture, "$words": words}

    def data(value: Any) -> Any:
        return plain(value, as_seen(match, mask_of(seat), card_data))

    game, *players = map(data, public_attributes(match))
    view = {"seat": seat, "turn": match.turns, "game": game, "players": players, "question": None}
    view["now"] = match.clock.now
    if question:
        shape, labels = question.shape, option_labels(match, question)
        view["question"] = {
            "prompt": prompt_text(match, question),
            "shape": shape.kind,
            "limits": shape.limits(),
            "key": keys[0] if keys else "",
            "options": [
                {"key": key, "label": label, "value": data(option)}
                for key, label, option in zip(keys, labels, shape.options, strict=False)
            ],
            **data(shape.for_widget() if isinstance(shape, Free) else {}),
        }
    return view
