import re
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from kibitz.cli import common, pressing
from kibitz.engine.base.errors import BadInput
from kibitz.engine.base.wording import count

MOST_NAMED = 12


def print_game(
    game: common.GameOrSheet,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The PDF to write. [default: GAME.pdf]")
    ] = None,
    players: pressing.Players = None,
    edition: common.Edition = None,
    settings: common.Settings = None,
    paper: pressing.Paper = None,
    card_size: pressing.CardSize = None,
    backs: Annotated[
        str, Option(metavar="HOW", help="Card backs: none, duplex (two-sided) or fold.")
    ] = "none",
    offset: Annotated[
        str, Option(metavar="X,Y", help="Move duplex backs right and down, in mm.")
    ] = "0,0",
    bleed: Annotated[
        float, Option(metavar="MM", help="Extra picture round each card, in case a cut is off.")
    ] = 0,
    space: Annotated[
        float | None, Option(metavar="MM", help="The side of a board's space. [default: to fit]")
    ] = None,
    low_ink: Annotated[bool, Option("--low-ink", help="Pale tints and outlines.")] = False,
    only: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help="Some of: cover, parts, rulebook, cards, boards, tokens, score, feedback.",
        ),
    ] = None,
    since: Annotated[
        Path | None, Option(metavar="OLD.pdf", help="Only the cards changed since that print.")
    ] = None,
    anyway: pressing.Anyway = False,
    as_json: common.AsJson = False,
) -> None:
    """Make a print-and-play PDF, with rules, cards, boards and tokens."""
    from kibitz.folder.loading import load_game
    from kibitz.press import changes
    from kibitz.press.boxes import pack, setup_to_print
    from kibitz.press.census import MOST_GUESSED
    from kibitz.press.prototypes import PrintOptions, make_prototype, usual_sections
    from kibitz.press.sizes import card_size_named, paper_named

    folder = load_game(game)
    out = out or Path(f"{folder.stem}{'-changes' if since else ''}.pdf")
    pressing.require_file(out, ".pdf")
    if since and only not in (None, "cards"):
        raise BadInput("--since prints only cards. Leave out --only.")
    sections = [name.strip() for name in only.split(",")] if only else usual_sections(folder)
    order = PrintOptions(
        paper=paper_named(paper or "a4"),
        card=card_size_named(card_size or folder.look.card_size),
        backs=backs,
        bleed=bleed,
        offset=_offset(offset),
        space=space,
        low_ink=low_ink,
        sections=["cards"] if since else sections,
        since=changes.read_stock(since) if since else None,
        anyway=anyway,
    )
    setup = setup_to_print(folder, players, edition, common.parse_settings(settings))
    box = pack(folder, setup, with_tokens=not {*order.sections} <= {"cards", "rulebook", "boards"})
    pdf, cards, warnings = make_prototype(box, order)
    if pdf:
        out = pressing.write_file(out, pdf)
    gone = {} if order.since is None else changes.withdrawn(box, order.card, order.since)
    for warning in warnings:
        print(warning, file=sys.stderr)
    if as_json:
        files = [str(out)] if pdf else []
        common.print_json(
            {
                "files": files,
                "edition": setup.edition,
                "cards": cards,
                "take_out": gone,
                "warnings": warnings,
            }
        )
        return
    common.name_the_edition(setup)
    if not pdf:
        print(f"No card is new or changed since {since}, so nothing was written.")
    else:
        held = f", with {count(cards, 'card')}" if cards else ""
        print(f"Wrote {out}{f' for {box.edition_words}' if folder.has_rules else ''}{held}.")
        sides = ", on both sides, flipped on the long edge" if backs == "duplex" else ""
        print(f"Print it at actual size{sides}.")
    if gone:
        names = [f"{copies} of {name}" for name, copies in gone.items()]
        more = f", and {len(names) - MOST_NAMED} more kinds" if len(names) > MOST_NAMED else ""
        print(f"Take out of the old deck: {', '.join(names[:MOST_NAMED])}{more}.")
    if cards and backs == "none":
        print("For card backs, add --backs duplex or --backs fold.")
    if box.guessed and "tokens" in order.sections:
        print("Tokens were counted in games between bots. To choose them, give the look `parts`.")
        for part in box.parts:
            if part.count == MOST_GUESSED:
                print(f"Games may need over {MOST_GUESSED} of {part.name}. Keep the rest on paper.")


def _offset(text: str) -> tuple[float, float]:
    number = r"\s*([-+]?\d*\.?\d+)\s*(?:mm)?\s*"
    if not (found := re.fullmatch(f"{number},{number}", text)):
        raise BadInput(f"--offset takes two lengths in mm, such as 1.5,-0.5, not {text!r}.")
    return float(found[1]), float(found[2])
