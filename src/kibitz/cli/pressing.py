"""What `print` and `export` share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from kibitz.engine.base.errors import BadInput

Players = Annotated[int | None, Option(metavar="N", help="How many play. [default: the most]")]
Paper = Annotated[str | None, Option(metavar="NAME", help="a4 or letter. [default: a4]")]
CardSize = Annotated[
    str | None,
    Option(metavar="SIZE", help="poker, bridge, tarot, mini, square, or mm as 70x100."),
]
Anyway = Annotated[
    bool, Option("--anyway", help="Go ahead despite tiny text, missing glyphs or missing images.")
]


def require_file(out: Path, ending: str) -> None:
    from kibitz.report.base.files import require_writable

    if out.suffix.lower() != ending:
        raise BadInput(f"--out must end in {ending}, and {out} does not.")
    require_writable(out)


def write_file(path: Path, content: bytes) -> Path:
    from kibitz.report.base.files import save

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{path.parent} cannot be made: {error.strerror}. Change --out.") from None
    return save(path, content)
