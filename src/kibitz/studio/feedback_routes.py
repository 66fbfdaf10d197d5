"""Routes for the host's feedback page."""

import asyncio
from collections import defaultdict
from typing import Literal

from fastapi import APIRouter, Request, Response

from kibitz.engine.base.data import Json
from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.components.declarations import Setting
from kibitz.studio import feedback_summary
from kibitz.studio.bot_baseline import BotGames
from kibitz.studio.feedback_summary import Responses
from kibitz.table.base.auth import Missing
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.storage import finished_games
from kibitz.table.storage.finished_games import Sitting
from kibitz.table.transport.requests import Host, TheLobby

SEPARATORS = {"comma": ",", "semicolon": ";"}
SHEETS = {"answers": feedback_summary.answers_csv, "moments": feedback_summary.moments_csv}

router = APIRouter(prefix="/api/feedback")


@router.get("")
async def overview(lobby: TheLobby, _: Host) -> Json:
    return await asyncio.to_thread(feedback_summary.overview, lobby.settings.data)


@router.get("/versions")
async def versions(lobby: TheLobby, _: Host, game: str) -> Json:
    """A game's rules versions, the latest played first, each with all that was said of it."""
    by_version = defaultdict(list)
    for each in await _responses(lobby, game):
        by_version[each.sitting.conditions.fingerprint].append(each)
    listed = [_version_data(version, found) for version, found in by_version.items()]
    return {"versions": listed, "current": await current_version(lobby, game)}


async def current_version(lobby: Lobby, game: str) -> str | None:
    """None if the game is not in this lobby, or does not load."""
    try:
        return (await lobby.shelf.latest(game)).lid.fingerprint
    except (BadInput, Failure):
        return None


def _version_data(fingerprint: str, found: list[Responses]) -> Json:
    sittings = [each.sitting for each in found]
    return {
        "fingerprint": fingerprint,
        "groups": [group.games[0].table for group in finished_games.grouped(sittings)],
        "tables": [
            {
                "id": sitting.played.table,
                "opened_at": sitting.opened_at,
                "edition": sitting.conditions.config.edition,
                "players": sitting.conditions.config.players,
                "winners": sitting.played.winners,
                "deleted": sitting.is_deleted,
                "forms": [
                    form | {"won": feedback_summary.whether_won(sitting, form)} for form in forms
                ],
                "moments": moments,
            }
            for sitting, forms, moments in found
        ],
    }


@router.get("/figures")
async def figures(request: Request, lobby: TheLobby, _: Host, table: str) -> Json:
    """Of the games that were played as this table's was. While `waiting` for bots, ask again."""
    from kibitz.report.words.people import beside

    row = await lobby.row(table)
    sittings = [each.sitting for each in await _responses(lobby, row.game)]
    this = next((each for each in sittings if each.played.table == table and each.counts), None)
    if this is None:
        raise Missing("People have not finished a game at that table. Reload the page.")
    (group,) = finished_games.grouped(
        each for each in sittings if each.conditions == this.conditions
    )
    bot_games: BotGames = request.app.state.bot_games
    played, trouble = bot_games.like(this)
    shown = (
        await asyncio.to_thread(beside, group, played, await _usual_options(lobby, this))
    ).to_json()
    return shown | {"waiting": played is None and not trouble, "trouble": trouble}


async def _usual_options(lobby: Lobby, sitting: Sitting) -> dict[str, Setting]:
    try:
        box = await lobby.shelf.box(sitting.copy, sitting.game)
        return dict(box.lid.listing["editions"].get(sitting.conditions.config.edition, {}))
    except (BadInput, Failure):
        return {}


@router.get("/{sheet}.csv")
async def export(
    request: Request,
    lobby: TheLobby,
    _: Host,
    sheet: Literal["answers", "moments"],
    game: str,
    separator: Literal["comma", "semicolon"] = "comma",
) -> Response:
    found, address = await _responses(lobby, game), lobby.settings.public_url
    address = address or str(request.base_url).rstrip("/")
    content = await asyncio.to_thread(SHEETS[sheet], found, address, SEPARATORS[separator])
    return Response(content, media_type="text/csv")


async def _responses(lobby: Lobby, game: str) -> list[Responses]:
    if found := await asyncio.to_thread(feedback_summary.responses_to, lobby.settings.data, game):
        return found
    raise Missing("Nobody has finished that game here. Reload the page.")
