"""What every request must pass: its host, its origin, its size and its rate."""

import ipaddress
import socket
import time
from collections import defaultdict
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kibitz.table.base import limits

TOO_FAST = f"Slow down: over {limits.MESSAGES_A_SECOND} messages a second are not taken."
POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
HEADERS = {
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
    "content-security-policy": POLICY,
}
MOST_CLIENTS = 10_000


class Allowance:
    """A token bucket."""

    def __init__(self) -> None:
        self.left, self._at = float(limits.MESSAGE_BURST), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        earned, self._at = (now - self._at) * limits.MESSAGES_A_SECOND, now
        self.left = max(min(self.left + earned, limits.MESSAGE_BURST) - 1, -limits.MESSAGE_BURST)
        return self.left >= 0


def is_our_host(host: str, share: bool) -> bool:
    """Another site's name may point at this computer, but an address cannot belong to one."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return False
    try:
        return ipaddress.ip_address(name).is_loopback or share
    except ValueError:
        own = socket.gethostname().lower()
        return name == "localhost" or (share and name in (own, f"{own}.local"))


class Guard:
    def __init__(self, app: ASGIApp, share: bool) -> None:
        self.app, self.share = app, share
        self._allowances: defaultdict[str, Allowance] = defaultdict(Allowance)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if (refusal := self._refusal(scope)) is None:
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await JSONResponse({"error": refusal[1]}, refusal[0])(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not is_our_host(host, self.share):
            return 400, "Open the table by the address that `kibitz serve` printed."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "Only the table's own pages may use it."
        if scope.get("method", "GET") not in ("GET", "HEAD") or scope["path"].endswith("/frame"):
            if len(self._allowances) > MOST_CLIENTS:
                self._allowances.clear()
            if not self._allowances[(scope.get("client") or [""])[0]].take():
                return 429, TOO_FAST
        return None
