"""The things that a prompt is about, and the spaces of the latest move."""

from collections.abc import Sequence

from kibitz.art.placing import BoardLayout
from kibitz.engine.components.cards import Card
from kibitz.engine.observation.observation import SeenQuestion
from kibitz.engine.state import log
from kibitz.table.scenes.context import SceneContext
from kibitz.table.scenes.parts import parts_of, space_named

ASKED, MOVED = "asked", "moved"


def marks_of(
    sight: SceneContext, question: SeenQuestion | None, plans: Sequence[BoardLayout]
) -> dict[str, str]:
    marks = dict.fromkeys(_latest_move(sight, plans), MOVED)
    for name, value in question.values.items() if question else ():
        for part in parts_of(value, plans, name):
            if target := space_named(part, plans):
                marks[target] = ASKED
            elif isinstance(part.value, Card):
                marks[sight.targets.get(part.value, "")] = ASKED
    marks.pop("", None)
    return marks


def _latest_move(sight: SceneContext, plans: Sequence[BoardLayout]) -> list[str]:
    """The spaces in the last line of the log that names any, as this seat reads it."""
    for line in reversed(sight.lines if plans else ()):
        if line.kind == "chance":
            continue
        names = [field for _, field, _ in log.parse(line.template) if field]
        parts = [
            part
            for name, value in zip(names, line.values, strict=False)
            for part in parts_of(value, plans, name.rpartition(".")[2])
        ]
        if targets := [target for part in parts if (target := space_named(part, plans))]:
            return targets
    return []
