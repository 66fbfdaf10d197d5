"""What `print` and `export` share, and the PDF that the lobby offers."""

from collections.abc import Mapping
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


def require_pdf(out: Path) -> None:
    from kibitz.report.files import require_writable

    if out.suffix.lower() != ".pdf":
        raise BadInput(f"--out must end in .pdf, and {out} does not.")
    require_writable(out)


def write_file(path: Path, content: bytes) -> None:
    from kibitz.report.files import replacing

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{path.parent} cannot be made: {error.strerror}. Change --out.") from None
    with replacing(path) as file:
        file.buffer.write(content)


def lobby_pdf(path: Path, edition: str, options: Mapping[str, object], paper: str) -> bytes:
    from kibitz.folder.loading import load_game
    from kibitz.press.boxes import pack, setup_to_print
    from kibitz.press.prototypes import PrintOptions, make_prototype
    from kibitz.press.sizes import card_size_named, paper_named

    folder = load_game(str(path))
    order = PrintOptions(paper_named(paper), card_size_named(folder.look.card_size))
    pdf = make_prototype(pack(folder, setup_to_print(folder, None, edition, options)), order).pdf
    assert pdf, "Only a print of changes can be empty."
    return pdf
