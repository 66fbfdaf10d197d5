"""Routes for games: the shelf, pictures and widgets."""

from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from kibitz.bots.registry import bot_names
from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.rules.setups import configure, editions_of, options_of, player_range
from kibitz.folder.rulebook_checks import facts_in
from kibitz.folder.rulebooks import written_rulebook
from kibitz.kit import Token
from kibitz.table.base.auth import Missing, Visitor
from kibitz.table.game_host.kinds import minutes_in
from kibitz.table.game_host.shelf import FOR_WIDGETS, Box
from kibitz.table.lobby.launch import usual_edition
from kibitz.table.rooms.seats import usual_bot
from kibitz.table.rooms.showing import box_data
from kibitz.table.transport.requests import Asker, TheLobby

UNLOADABLE = "This game cannot be loaded just now."
PICTURE_HEADERS = {
    "cache-control": "private, max-age=86400",
    "content-security-policy": "default-src 'none'; img-src data:; style-src 'unsafe-inline'",
}

router = APIRouter()


@router.get("/api/games")
async def games(lobby: TheLobby, visitor: Asker) -> dict[str, Any]:
    listed = [await _entry(game, lobby.shelf.listed, visitor) for game in lobby.shelf.sources]
    return {"games": listed, "host": visitor.is_host}


@router.get("/api/games/{game}")
async def one_game(lobby: TheLobby, visitor: Asker, game: str) -> dict[str, Any]:
    """As its folder is now."""
    return await _entry(game, lobby.shelf.latest, visitor)


async def _entry(
    game: str, find: Callable[[str], Awaitable[Box]], visitor: Visitor
) -> dict[str, Any]:
    try:
        return _game_data(await find(game))
    except Missing:
        raise
    except (BadInput, Failure) as error:
        return {"id": game, "name": game, "trouble": str(error) if visitor.is_host else UNLOADABLE}


def _facts(box: Box) -> dict[str, str]:
    try:
        return facts_in(written_rulebook(box.folder) or "")
    except BadInput:  # The rules' own pane says what is wrong.
        return {}


def _game_data(box: Box) -> dict[str, Any]:
    folder, rules = box.folder, box.folder.rules
    editions, facts = editions_of(rules), _facts(box)
    return {
        "id": folder.id,
        "name": folder.name,
        "summary": folder.summary,
        "facts": [facts[name] for name in ("age", "time") if name in facts],
        "minutes": minutes_in(facts.get("time", "")),
        "kinds": box.kinds,
        "reconstruction": folder.look.reconstruction,
        "box": box_data(box),
        "icon": box.gallery.token(Token(folder.look.icon or folder.name[:1], "white", "none")),
        "players": player_range(rules),
        "usual_players": configure(rules).players,
        "editions": {name: configure(rules, edition=name).options for name in editions},
        "edition": usual_edition(folder),
        "options": [
            {"name": name, "about": o.about, "between": o.between, "among": o.among}
            for name, o in options_of(rules).items()
        ],
        "bots": list(dict.fromkeys([usual_bot(folder), *bot_names(folder.personas)])),
    }


@router.get("/boxes/{copy}/files/{name:path}")
async def widget_file(lobby: TheLobby, copy: str, name: str) -> Response:
    if (file := lobby.shelf.loaded(copy).files.get(name)) is None:
        raise Missing("This game's widget has no such file.")
    return FileResponse(file, 200, PICTURE_HEADERS, FOR_WIDGETS[file.suffix.lower()])


@router.get("/boxes/{copy}/{picture}.svg")
async def picture(lobby: TheLobby, copy: str, picture: str) -> Response:
    return Response(await lobby.shelf.svg(copy, picture), 200, PICTURE_HEADERS, "image/svg+xml")
