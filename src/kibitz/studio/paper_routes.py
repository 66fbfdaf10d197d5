"""Routes for what a game has on paper: its rulebook, and its print-and-play PDF."""

from functools import lru_cache
from html import escape
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import TypeAdapter, ValidationError

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.components.declarations import Setting
from kibitz.engine.rules.setups import configure
from kibitz.folder.rulebooks import markdown, rulebook_of
from kibitz.studio.printing import Prints, without_paths
from kibitz.table.game_host.shelf import Box
from kibitz.table.lobby.launch import usual_edition
from kibitz.table.transport.requests import TheLobby
from kibitz.table.transport.texts import Message, Word, complaint

LONGEST_SETUP = 4000
RULEBOOKS_IN_MEMORY = 100
_OPTIONS = TypeAdapter(dict[Word, Setting])

router = APIRouter()

_markdown = markdown()
for _rule in ("link_open", "link_close", "image"):
    _markdown.add_render_rule(_rule, lambda *_: "")


class SetupQuery(Message):
    players: int | None = None
    edition: Word | None = None
    options: dict[Word, Setting] = {}


@router.get("/boxes/{copy}/rulebook")
async def rulebook(
    lobby: TheLobby, copy: str, setup: Annotated[str, Query(max_length=LONGEST_SETUP)] = "{}"
) -> dict[str, str]:
    """Markup in a rulebook stays text, and it can link to and load nothing."""
    return {"html": _rulebook(lobby.shelf.loaded(copy), setup)}


@lru_cache(RULEBOOKS_IN_MEMORY)
def _rulebook(box: Box, setup: str) -> str:
    try:
        played = SetupQuery.model_validate_json(setup)
    except ValidationError as error:
        raise BadInput(complaint(error)) from None
    folder = box.folder
    try:
        edition = played.edition or usual_edition(folder)
        text = rulebook_of(folder, configure(folder.rules, played.players, edition, played.options))
    except BadInput as error:
        return f"<p>The rules cannot be shown. {escape(without_paths(error, box))}</p>"
    except Failure:
        return "<p>The rules cannot be shown, because the game cannot be set up.</p>"
    return str(_markdown.render(box.gallery.icons.as_words(text)))


@router.get("/boxes/{copy}/print.pdf")
async def pdf(
    request: Request,
    lobby: TheLobby,
    copy: str,
    edition: Word | None = None,
    paper: Literal["a4", "letter"] = "a4",
    options: Annotated[str, Query(max_length=LONGEST_SETUP)] = "{}",
) -> Response:
    box = lobby.shelf.loaded(copy)
    try:
        changed = _OPTIONS.validate_json(options)
    except ValidationError as error:
        raise BadInput(complaint(error)) from None
    setup = configure(box.folder.rules, None, edition or usual_edition(box.folder), changed)
    prints: Prints = request.app.state.prints
    made = await prints.pdf(box, setup.edition, setup.options, paper)
    return Response(made, media_type="application/pdf")
