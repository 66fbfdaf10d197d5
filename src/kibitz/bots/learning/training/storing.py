"""Policies and trainings as files of numbers and JSON. Reading one never runs code."""

import json
import os
from collections import Counter
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np

from kibitz.bots.learning.play.policies import CurvePoint, Policy, Weights
from kibitz.bots.learning.play.tactics import Habit, Tactic
from kibitz.bots.learning.ppo.evidence import Evidence
from kibitz.bots.learning.ppo.learner import Learner
from kibitz.bots.learning.ppo.parameters import Layer, Vocabulary
from kibitz.bots.learning.training.rounds import Checkpoint, Training

_RECORDS = (
    *(Policy, Weights, CurvePoint, Tactic, Habit),
    *(Training, Checkpoint, Layer, Vocabulary, Evidence),
)
_KINDS: dict[str, Any] = {
    kind.__name__: kind for kind in (*_RECORDS, Learner, tuple, dict, Counter)
}


def write(path: Path, value: object) -> None:
    """The file holds its own name, so that one that is copied over another is not taken for it."""
    arrays: list[np.ndarray] = []
    text = json.dumps([path.name, _encoded(value, arrays)])
    path.parent.mkdir(parents=True, exist_ok=True)
    with (draft := path.with_suffix(f".{os.getpid()}.part")).open("wb") as file:
        np.savez(file, *arrays, text=np.frombuffer(text.encode(), np.uint8))
    draft.replace(path)


def read(path: Path) -> Any:
    """None if it is missing, damaged or foreign. A zip file has a checksum for each part."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as parts:
            name, value = json.loads(parts["text"].tobytes())
            return _decoded(value, parts) if name == path.name else None
    except Exception:
        return None


def _encoded(value: Any, arrays: list[np.ndarray]) -> Any:
    parts: Any
    if isinstance(value, np.ndarray):
        arrays.append(value)
        return {"array": f"arr_{len(arrays) - 1}"}
    if isinstance(value, list):
        return [_encoded(part, arrays) for part in value]
    if isinstance(value, Learner):
        parts = [item for item in vars(value).items() if not item[0].startswith("_")]
    elif is_dataclass(value):
        parts = [getattr(value, each.name) for each in fields(value)]
    elif isinstance(value, dict | tuple):
        parts = [*(value.items() if isinstance(value, dict) else value)]
    else:
        return value
    return {type(value).__name__: _encoded(parts, arrays)}


def _decoded(value: Any, arrays: Any) -> Any:
    if isinstance(value, list):
        return [_decoded(part, arrays) for part in value]
    if not isinstance(value, dict):
        return value
    ((name, parts),) = value.items()
    if name == "array":
        return arrays[parts]
    kind, parts = _KINDS[name], _decoded(parts, arrays)
    if kind is Learner:
        vars(learner := Learner(0)).update(parts)
        return learner
    return kind(*parts) if kind in _RECORDS else kind(parts if kind is tuple else dict(parts))
