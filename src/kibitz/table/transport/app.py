"""The web application."""

import mimetypes
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from html import escape

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from kibitz.engine.base.errors import BadInput, Failure
from kibitz.engine.base.package import ROOT
from kibitz.table.base.auth import Forbidden, Missing
from kibitz.table.lobby.lobby import Lobby
from kibitz.table.storage.database import Damaged, NotSaved
from kibitz.table.transport import game_routes, playtest_routes, sockets, table_routes
from kibitz.table.transport.guards import Guard
from kibitz.table.transport.requests import TooLarge

STATIC = ROOT / "table/static"
# Windows' registry may say otherwise, and a browser would then refuse the file.
STATIC_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
PAGES = (
    "/",
    "/tables/{table}",
    "/replays/{table}",
    "/playtests/{playtest}",
    "/feedback",
    "/lab",
    "/cards",
)
STATUSES: dict[type, int] = {
    Forbidden: 403,
    Missing: 404,
    TooLarge: 413,
    NotSaved: 507,
    Damaged: 507,
}


def make_app(lobby: Lobby, shared_address: str | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        try:
            lobby.start_workers()
            yield
        finally:
            await app.state.closing.aclose()
            lobby.close()

    for suffix, media_type in STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.lobby, app.state.shared_address = lobby, shared_address
    app.state.sockets, app.state.arrivals = Counter(), Counter()
    app.state.closing = AsyncExitStack()
    for routes in (game_routes, table_routes, playtest_routes, sockets):
        app.include_router(routes.router)
    for page in PAGES:
        app.add_api_route(page, _page)
    app.mount("/static", StaticFiles(directory=STATIC))
    for kind in (BadInput, Failure, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(Guard, settings=lobby.settings)
    return app


async def _page() -> FileResponse:
    return FileResponse(STATIC / "index.html")


async def _explain(request: Request, error: Exception) -> Response:
    message, status = str(error), STATUSES.get(type(error), 400)
    if isinstance(error, HTTPException):
        message, status = "There is nothing at that address. Check the link.", error.status_code
    elif isinstance(error, RequestValidationError):
        message = "That address is not complete. Check the link."
    elif isinstance(error, Failure):
        message = "This game's rules cannot be loaded. The host can run `kibitz check` on it."
    if "text/html" in request.headers.get("accept", ""):  # A person has followed a link.
        page = (STATIC / "notice.html").read_text("utf-8")
        return HTMLResponse(page.replace("MESSAGE", escape(message)), status)
    return JSONResponse({"error": message}, status)
