"""Naming a new game after its folder."""

import builtins
import json
import keyword
import re
import unicodedata

from kibitz.folder.catalogue import RULEBOOK, RULES_FILE

PLACEHOLDER_CLASS = "MyGame"


def title_for(folder_name: str) -> str:
    printable = "".join(sign if sign.isprintable() else " " for sign in folder_name)
    words = re.sub(r"[-_]", " ", unicodedata.normalize("NFC", printable)).split()
    return " ".join(word.capitalize() if word.islower() else word for word in words) or "My Game"


def class_name_for(title: str, source: str) -> str:
    """A legal name that means nothing else in `source`."""
    signs = unicodedata.normalize("NFKC", title)
    name = "".join(sign for sign in signs if f"_{sign}".isidentifier()) or PLACEHOLDER_CLASS
    if not name.isidentifier():
        name = f"Game{name}"
    taken = {*re.findall(r"\w+", source), *keyword.kwlist, *vars(builtins)} - {PLACEHOLDER_CLASS}
    while name in taken:
        name += "Game"
    return name


def renamed(files: dict[str, bytes], title: str) -> dict[str, bytes]:
    """The files with the game's `title`, its rulebook's heading and a template's class renamed."""
    source = files[RULES_FILE].decode(errors="surrogateescape")
    name, quoted = class_name_for(title, source), json.dumps(title, ensure_ascii=False)
    source = re.sub(rf"\b{PLACEHOLDER_CLASS}\b", name, source)
    source = re.sub(
        r'(?m)^(    title = )"[^"\\\n]*"', lambda line: line[1] + quoted, source, count=1
    )
    changed = {RULES_FILE: source.encode(errors="surrogateescape")}
    if RULEBOOK in files:
        heading = "# " + re.sub(r"[\\`*\[\]<>&#~]", r"\\\g<0>", title)
        changed[RULEBOOK] = re.sub(rb"\A# [^\r\n]*", lambda _: heading.encode(), files[RULEBOOK])
    return files | changed
