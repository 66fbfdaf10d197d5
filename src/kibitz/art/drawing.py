"""Drawing pictures with Typst."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from kibitz.art.data import (
    Back,
    back_data,
    bounds,
    face_data,
    loose_tile_data,
    map_data,
    spinner_data,
    token_data,
    words_on,
)
from kibitz.art.fonts import Typefaces, typefaces
from kibitz.art.icons import Icons
from kibitz.art.images import image_or_none
from kibitz.art.low_ink import thinned
from kibitz.art.templates import LIBRARY, PACKAGES, TEMPLATE, explain, vet
from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput
from kibitz.kit.pictures import Face, LooseTile, Map, Spinner, Token

if TYPE_CHECKING:
    import typst

__all__ = ["Artist", "Back", "Picture", "bounds"]

Picture = Face | Back | Token | Map | Spinner | LooseTile

PAPER_LIBRARY = "@kibitz/paper:1.0.0"

_NO_TEMPLATE = "#let own = (:)"
_TEMPLATE = f'#import "/{TEMPLATE}": card\n#import "/{TEMPLATE}" as own\n#let own = dictionary(own)'


class Typeset(NamedTuple):
    """A PDF, or a PNG a page. `cramped` has the `proof` of each card whose text does not fit."""

    files: list[bytes]
    cramped: set[int]


class Artist:
    """Draws one game's pictures. It keeps a warm compiler, so use it from one thread at a time.

    `tokens` may be named in a card's text, as {coin}, beside the files in the icons folder.
    """

    def __init__(
        self, folder_path: Path, tokens: Mapping[str, Token] | None = None, *, low_ink: bool = False
    ) -> None:
        self._folder = folder_path.resolve()
        self.icons = Icons(self._folder, tokens or {})
        self._low_ink = low_ink

    @property
    def has_template(self) -> bool:
        return (self._folder / TEMPLATE).is_file()

    def data(self, picture: Picture, complain: Callable[[str], None] = lambda _: None) -> Json:
        """What Typst needs to draw it. An image that cannot be read is left out."""
        match picture:
            case Face():
                data = face_data(picture) | {"kind": "face"}
                data["image"] = self.image(picture.image, complain) if picture.image else None
            case LooseTile():
                data = loose_tile_data(picture) | {"kind": "tile"}
                data["image"] = self.image(picture.image, complain) if picture.image else None
            case Back():
                data = back_data(picture) | {"kind": "back"}
                data["image"] = self.image(picture.picture, complain) if picture.picture else None
            case Map():
                data = map_data(picture) | {"kind": "map"}
                for tile in (*data["under"], *data["over"]):
                    tile["image"] = self.image(tile["image"], complain) if tile["image"] else None
            case Token():
                return token_data(picture) | {"kind": "token"}
            case Spinner():
                return spinner_data(picture, self._low_ink) | {"kind": "spinner"}
            case _:
                raise BadInput(f"{picture!r} cannot be drawn. Use a Face, a Token or a Map.")
        return thinned(data) if self._low_ink else data

    def image(self, name: str, complain: Callable[[str], None]) -> str | None:
        return image_or_none(self._folder, str(name), complain)

    @cached_property
    def typefaces(self) -> Typefaces:
        return typefaces(self._folder)

    def svg(self, picture: Picture, *, built_in: bool = False) -> bytes:
        data = self.data(picture)
        custom = self.has_template and not built_in and data["kind"] in ("face", "back")
        try:
            return self._svg(data, custom)
        except BadInput:
            if not (custom and data["kind"] == "back"):
                raise
            return self._svg(data, custom=False)  # The fronts will say what is wrong.

    def typeset(
        self, function: str, data: Json, format: Literal["pdf", "png"] = "pdf", ppi: float = 300
    ) -> Typeset:
        """Run a function of the paper library on some data."""
        import typst

        custom = self.has_template
        medium = "low-ink" if self._low_ink else "paper"
        with self._explaining(custom):
            compiler = typst.Compiler(
                source := self._source(PAPER_LIBRARY, function, custom),
                root=self._folder,
                font_paths=self.typefaces.fonts,
                sys_inputs={"medium": medium, **self._inputs(data, custom)},
                package_path=PACKAGES,
            )
            try:  # Typst keeps the layout, so to compile after this costs little more.
                cramped = json.loads(compiler.eval("query(<cramped-card>).map(it => it.value)"))
            except RuntimeError:  # Compiling gives the same error, with its line.
                cramped = []
            drawn = compiler.compile(source, format=format, ppi=ppi, pdf_tags=False)
        assert drawn is not None
        return Typeset([drawn] if isinstance(drawn, bytes) else drawn, set(cramped))

    def _svg(self, data: Json, custom: bool) -> bytes:
        with self._explaining(custom):
            drawn = self._compiler.compile(
                self._source(LIBRARY, "screen", custom),
                format="svg",
                root=self._folder,
                sys_inputs=self._inputs(data, custom),
            )
        assert isinstance(drawn, bytes), "Everything is drawn inside a box, on one page."
        return drawn

    def _source(self, library: str, function: str, custom: bool) -> bytes:
        if custom:
            vet(self._folder)
        own = _TEMPLATE if custom else _NO_TEMPLATE
        call = f"#{function}(json(bytes(sys.inputs.data)), own)"
        return f'#import "{library}": {function}\n{own}\n{call}'.encode()

    @contextmanager
    def _explaining(self, custom: bool) -> Iterator[None]:
        import typst

        try:
            yield
        except typst.TypstError as error:
            if custom:
                raise explain(self._folder, error.message, error.diagnostic) from None
            raise BadInput(f"This cannot be drawn: {error.message}.") from error

    def _inputs(self, data: Json, custom: bool) -> dict[str, str]:
        """A template may write any icon's name itself. `Proof` tells of one that cannot be read."""
        names = [*self.icons.named_in(words_on(data)), *(self.icons.names if custom else ())]
        icons = self.icons.data(names, lambda _: None)
        return {"data": _json(data), "icons": _json(icons), "fonts": _json(self.typefaces.own)}

    @cached_property
    def _compiler(self) -> "typst.Compiler":
        import typst

        return typst.Compiler(
            root=self._folder, font_paths=self.typefaces.fonts, package_path=PACKAGES
        )


def _json(data: Any) -> str:
    """Half of a surrogate pair, as a command line may give, would not reach Typst."""
    return json.dumps(data, ensure_ascii=False).encode(errors="replace").decode()
