"""Where Kibitz's own files are, and a hash of its code."""

import hashlib
import sys
from functools import cache
from importlib.resources import files
from pathlib import Path

ROOT = Path(str(files("kibitz")))


@cache
def code_version(*folders: str) -> str:
    """A hash of the Python in these folders, or in the whole package. Line endings do not count."""
    hasher = hashlib.sha256()
    for folder in folders or ["."]:
        if not (found := sorted((ROOT / folder).rglob("*.py"), key=Path.as_posix)):
            raise FileNotFoundError(f"There is no code in {ROOT / folder} to take a hash of.")
        for file in found:
            hasher.update(file.read_text("utf-8").encode())
    return hasher.hexdigest()


def python_version() -> str:
    return f"{sys.version_info.major}.{sys.version_info.minor}"
