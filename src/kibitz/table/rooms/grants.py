"""Which of a game's files each browser has been shown, and so may fetch from a public server."""

import re
from collections import OrderedDict

from kibitz.table.rooms.connections import as_json

MOST_KEPT = 20_000
_PICTURE = re.compile(r'(?<=")[0-9a-f]{12}(?=")')


class Grants:
    """None is stored: a page that reconnects is shown its table again."""

    def __init__(self) -> None:
        self._pictures = OrderedDict[tuple[str, str], set[str]]()

    def add(self, holder: str, copy: str, shown: object = None) -> None:
        """Let a browser fetch this copy's rules and widget, and each picture that `shown` names."""
        pictures = self._pictures.setdefault((holder, copy), set())
        pictures.update(_PICTURE.findall(as_json(shown)))
        self._pictures.move_to_end((holder, copy))
        if len(self._pictures) > MOST_KEPT:
            self._pictures.popitem(last=False)

    def has_box(self, holder: str, copy: str) -> bool:
        return (holder, copy) in self._pictures

    def has_picture(self, holder: str, copy: str, picture: str) -> bool:
        return picture in self._pictures.get((holder, copy), ())
