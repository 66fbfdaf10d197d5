"""The type of plain data on its way to JSON."""

from typing import Any

Json = dict[str, Any]
