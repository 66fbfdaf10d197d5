"""The icons that a text names in braces, as in "Pay 2 {coin}"."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path, PureWindowsPath

from kibitz.art.data import token_data
from kibitz.art.images import image_or_none
from kibitz.engine.base.data import Json
from kibitz.kit.pictures import Token
from kibitz.sheets.formats.image_files import ICONS, names_a_picture

_BRACED = re.compile(r"\{([^{}\n]{1,200})\}")


class Icons:
    """A name is a file in the icons folder, one of the look's `tokens`, or a picture's path.

    Any other word in braces stays as it is.
    """

    def __init__(self, folder: Path, tokens: Mapping[str, Token]) -> None:
        self._folder = folder.resolve()
        self._tokens = {name.lower(): token for name, token in tokens.items()}

    @cached_property
    def _files(self) -> dict[str, str]:
        files = sorted((self._folder / ICONS).glob("*.*"), reverse=True)
        return {file.stem.lower(): f"{ICONS}/{file.name}" for file in files}

    @property
    def names(self) -> list[str]:
        return sorted({*self._files, *self._tokens})

    def named_in(self, text: str) -> list[str]:
        found = dict.fromkeys(name.lower() for name in _BRACED.findall(text))
        return [name for name in found if self._is_icon(name)]

    def data(self, names: Iterable[str], complain: Callable[[str], None]) -> Json:
        icons: Json = {}
        for name in names:
            if name in self._tokens and name not in self._files:
                icons[name] = token_data(self._tokens[name])
            elif image := image_or_none(self._folder, self._files.get(name, name), complain):
                icons[name] = image
        return icons

    def as_words(self, text: str) -> str:
        """For where there are no pictures: "Pay 2 coin"."""

        def word(found: re.Match[str]) -> str:
            if not self._is_icon(found[1].lower()):
                return found[0]
            before, after = text[: found.start()][-1:], text[found.end() :][:1]
            name = PureWindowsPath(found[1]).stem if names_a_picture(found[1]) else found[1]
            gap = " " if before.isalnum() or before == "}" else ""
            return f"{gap}{name} " if after.isalnum() else f"{gap}{name}"

        return _BRACED.sub(word, text)

    def _is_icon(self, name: str) -> bool:
        return name in self._tokens or name in self._files or names_a_picture(name)
