"""Routes for what a game has on paper: its rulebook, and its print-and-play PDF."""

from html import escape
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import TypeAdapter, ValidationError

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.components.declarations import Setting
from kibitz.engine.rules.setups import Configuration
from kibitz.folder.rulebooks import markdown
from kibitz.studio.printing import Prints, without_paths
from kibitz.table.base.auth import Forbidden
from kibitz.table.game_host.host import GameHost
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.rooms.shelf import Box
from kibitz.table.transport.box_access import BoxAccess
from kibitz.table.transport.requests import TheLobby
from kibitz.table.transport.texts import Message, Word, complaint

LONGEST_SETUP = 4000
_OPTIONS = TypeAdapter(dict[Word, Setting])

router = APIRouter()

_markdown = markdown()
for _rule in ("link_open", "link_close"):
    _markdown.add_render_rule(_rule, lambda *_: "")
_markdown.add_render_rule("image", lambda _, tokens, at, *__: _in_words(tokens[at].content))


def _in_words(description: str) -> str:
    about = f": {escape(description)}" if description else ""
    return f"<em>(The printed rules have a picture here{about})</em>"


class SetupQuery(Message):
    players: int | None = None
    edition: Word | None = None
    options: dict[Word, Setting] = {}


@router.get("/boxes/{copy}/rulebook")
async def rulebook(
    lobby: TheLobby,
    access: BoxAccess,
    setup: Annotated[str, Query(max_length=LONGEST_SETUP)] = "{}",
) -> dict[str, str]:
    """Markup in a rulebook stays text, and it can link to and load nothing."""
    return {"html": await _rulebook(lobby, access.box, setup)}


async def _configured(lobby: Lobby, box: Box, asked: SetupQuery) -> Configuration:
    edition = asked.edition or box.lid.listing["edition"]
    return await lobby.host.ask(
        GameHost.configure, box.folder, asked.players, edition, asked.options
    )


async def _rulebook(lobby: Lobby, box: Box, setup: str) -> str:
    try:
        asked = SetupQuery.model_validate_json(setup)
    except ValidationError as error:
        raise BadInput(complaint(error)) from None
    try:
        config = await _configured(lobby, box, asked)
        text = await lobby.host.ask(GameHost.rulebook, box.folder, config)
    except BadInput as error:
        return f"<p>The rules cannot be shown. {escape(without_paths(error, box))}</p>"
    except Failure:
        return "<p>The rules cannot be shown, because the game cannot be set up.</p>"
    return str(_markdown.render(text))


@router.get("/boxes/{copy}/print.pdf")
async def pdf(
    request: Request,
    lobby: TheLobby,
    access: BoxAccess,
    edition: Word | None = None,
    paper: Literal["a4", "letter"] = "a4",
    options: Annotated[str, Query(max_length=LONGEST_SETUP)] = "{}",
) -> Response:
    if access.guest is not None:
        raise Forbidden("The print-and-play shows every card, so only the host can make it here.")
    box = access.box
    try:
        changed = _OPTIONS.validate_json(options)
    except ValidationError as error:
        raise BadInput(complaint(error)) from None
    config = await _configured(lobby, box, SetupQuery(edition=edition, options=changed))
    prints: Prints = request.app.state.prints
    made = await prints.pdf(box, config, paper)
    return Response(made, media_type="application/pdf")
