"""Finding the characters that no font has. Typst would draw them as boxes, and say nothing."""

import json
import re
import unicodedata
from collections.abc import Iterable

from kibitz.art.fonts import CJK_PACKAGE, Typefaces, has_cjk
from kibitz.art.templates import LIBRARY, PACKAGES
from kibitz.engine.base.shell import install_command

_SPACING = ("Cc", "Cf", "Zs", "Zl", "Zp")
_CJK = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "IDEOGRAPHIC", "FULLWIDTH")
_COMPLAINT = re.compile(r"could not be displayed.*\n.*:(\d+):\d+")
_MOST_QUOTED = 5


def missing_glyphs(characters: Iterable[str], typefaces: Typefaces) -> set[str]:
    """An archival PDF may not hold a box, so Typst itself says which they would be."""
    import typst

    doubtful = sorted(c for c in set(characters) if not c.isascii() and _is_drawn(c))
    if not doubtful:
        return set()
    lines = [f'#import "{LIBRARY}": lettering; #show: lettering']
    lines += [f"\\u{{{ord(character):x}}} \\" for character in doubtful]
    inputs = {"fonts": json.dumps(typefaces.own)}
    try:
        compiler = typst.Compiler(
            font_paths=typefaces.fonts, sys_inputs=inputs, package_path=PACKAGES
        )
        compiler.compile("\n".join(lines).encode(), pdf_standards="a-2b", timestamp=0)
    except typst.TypstError as error:
        return {doubtful[int(line) - 2] for line in _COMPLAINT.findall(error.diagnostic)}
    return set()


def complaint_about(missing: Iterable[str]) -> str:
    characters = sorted(missing)
    quoted = ", ".join(f"{c} (U+{ord(c):04X})" for c in characters[:_MOST_QUOTED])
    if len(characters) > _MOST_QUOTED:
        quoted += " and more"
    is_cjk = any(word in unicodedata.name(c, "") for c in characters for word in _CJK)
    if is_cjk and not has_cjk():
        install = install_command(CJK_PACKAGE)
        return f"no font has {quoted}. For Chinese, Japanese and Korean, run: {install}"
    return f"no font has {quoted}. Use another sign or an image, or put a font in the game's folder"


def _is_drawn(character: str) -> bool:
    is_selector = "VARIATION SELECTOR" in unicodedata.name(character, "")
    return unicodedata.category(character) not in (*_SPACING, "Cs") and not is_selector
