"""Kinds of text that a page may send."""

import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from kibitz.table.base import limits

_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _one_line(text: str) -> str:
    """Control characters go, with those that would turn the words around them backwards."""
    return " ".join(_UNSEEN.sub(" ", text).split())


Name = Annotated[str, Field(max_length=limits.NAME_LENGTH), AfterValidator(_one_line)]
Line = Annotated[str, Field(max_length=limits.CHAT_LENGTH), AfterValidator(_one_line)]
Word = Annotated[str, Field(max_length=200)]
Essay = Annotated[str, Field(max_length=limits.FEEDBACK_LENGTH)]


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


def complaint(error: ValidationError) -> str:
    first = error.errors()[0]
    where = " ".join(str(part)[:40] for part in first["loc"][-1:])
    return f"That cannot be used{where and f' ({where})'}: {first['msg'][:200]}."
