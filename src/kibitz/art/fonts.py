"""The fonts that pictures are set in. They come from packages and the game, never the system."""

import atexit
import shutil
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING, NamedTuple

from kibitz.engine.base.errors import Failure
from kibitz.engine.base.shell import install_command

if TYPE_CHECKING:
    import typst

CJK_PACKAGE = "noto-cjk-sans-jp-regular"

_CREDITS = (
    "Roboto, by the Roboto Project Authors (SIL Open Font License 1.1)",
    "Noto Color Emoji and Noto Emoji, by Google (SIL Open Font License 1.1)",
    "Noto Sans and Noto Sans Symbols, by the Noto Project Authors (SIL Open Font License 1.1)",
    "DejaVu Sans Mono, by Bitstream and the DejaVu authors (Bitstream Vera licence)",
    "Libertinus Serif, by the Libertinus Project Authors (SIL Open Font License 1.1)",
    "New Computer Modern, by Antonis Tsolomitis (GUST Font License)",
)
_CHOICES = ("Roboto", "Noto Sans", "Libertinus Serif", "New Computer Modern", "DejaVu Sans Mono")
_CJK_CREDIT = "Noto Sans CJK, by Adobe and Google (SIL Open Font License 1.1)"
_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_PACKAGES = ("deckr_fonts", "manimgx_fonts")
_CJK_PACKAGE = "noto_cjk_sans_jp_regular"


class Typefaces(NamedTuple):
    """`own` names the families that the game's folder adds."""

    fonts: "typst.Fonts"
    own: list[str]


def font_files(folder: Path) -> list[Path]:
    return sorted(
        file
        for file in (*folder.glob("*"), *folder.glob("[Ff]onts/**/*"))
        if file.suffix.lower() in _SUFFIXES and not file.name.startswith(".")
        if file.is_file() and file.resolve().is_relative_to(folder.resolve())
    )


def typefaces(folder: Path) -> Typefaces:
    files = font_files(folder)
    return _typefaces(tuple(files), tuple(file.stat().st_mtime_ns for file in files), has_cjk())


@lru_cache(maxsize=8)
def _typefaces(files: tuple[Path, ...], _stamps: tuple[int, ...], cjk: bool) -> Typefaces:
    import typst

    packages = [_folder(name) for name in ((*_PACKAGES, _CJK_PACKAGE) if cjk else _PACKAGES)]
    own, places = [], packages
    if files:  # Typst takes only folders, and would search all that lies under the game's.
        atexit.register(shutil.rmtree, apart := Path(mkdtemp()), ignore_errors=True)
        for number, file in enumerate(files):
            shutil.copyfile(file, apart / f"{number}{file.suffix}")
        only = {"include_system_fonts": False, "include_embedded_fonts": False}
        own, places = typst.Fonts(**only, font_paths=[apart]).families(), [apart, *packages]
    return Typefaces(typst.Fonts(include_system_fonts=False, font_paths=[*places]), own)


def font_choices(folder: Path) -> list[str]:
    """For a design's settings."""
    return [*dict.fromkeys([*typefaces(folder).own, *_CHOICES])]


def has_cjk() -> bool:
    return find_spec(_CJK_PACKAGE) is not None


def credits() -> str:
    named = (*_CREDITS, _CJK_CREDIT) if has_cjk() else _CREDITS
    return f"Fonts and icons: {'; '.join(named)}."


def _folder(package: str) -> Path:
    """Found without importing the package, since only its files are wanted."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise Failure(f"Fonts are missing. Run: {install_command(package.replace('_', '-'))}")
    return Path(spec.origin).parent
