"""What every part of a scene is drawn from."""

from typing import Any

from kibitz.art.placing import hidden_names, label_of, shown_states
from kibitz.engine.observation.observation import Observation
from kibitz.kit import Look
from kibitz.table.scenes.pictures import Pictures

LINES_TO_LOOK_BACK = 80


class SceneContext:
    """`targets` gathers the id on screen of each thing that an option might name."""

    def __init__(self, seen: Observation, gallery: Pictures, look: Look) -> None:
        self.seen, self.gallery, self.look, self.words = seen, gallery, look, seen.words
        self.targets: dict[Any, str] = {}
        self.lines = seen.lines(-LINES_TO_LOOK_BACK)
        self.modified = seen.modified()
        self._hidden = hidden_names(seen, look)
        self.game_state, *self.player_states = shown_states(seen, look)

    def hides(self, name: str) -> bool:
        return name.startswith("_") or name.replace(" ", "_") in self._hidden

    def label(self, name: str) -> str:
        return label_of(name, self.look)
