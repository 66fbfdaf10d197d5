"""What every request must pass: its host, its origin, its size and its rate."""

import ipaddress
import socket
import time
from collections import defaultdict
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kibitz.table.base import limits
from kibitz.table.base.settings import Settings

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


def _name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def is_our_host(host: str, share: bool) -> bool:
    """Another site's name may point at this computer, but an address cannot belong to one."""
    name = _name_in(host)
    try:
        return ipaddress.ip_address(name).is_loopback or share
    except ValueError:
        own = socket.gethostname().lower()
        return name == "localhost" or (share and name in (own, f"{own}.local"))


def client_of(scope: Scope) -> str:
    """What one guest's limits are counted by. With IPv6, one home has a whole network."""
    client: str = (scope.get("client") or [""])[0]
    with suppress(ValueError):
        address = ipaddress.IPv6Address(client)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return client


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app, self.settings = app, settings
        self._given_names = {urlsplit(settings.public_url or "").hostname, settings.address} - {
            None
        }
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
        is_given = _name_in(host) in self._given_names
        if not (is_given or is_our_host(host, self.settings.share)):
            return 400, "Open the table by the address that `kibitz serve` printed."
        public = self.settings.public_url
        # A proxy may pass on the public name, or put its own target in its place.
        origins = [public] if public and is_given else [public, f"http://{host}"]
        if "origin" in headers and headers["origin"] not in origins:
            return 403, "Only the table's own pages may use it."
        if self._is_counted(scope):
            if len(self._allowances) > MOST_CLIENTS:
                self._allowances.clear()
            if not self._allowances[client_of(scope)].take():
                return 429, TOO_FAST
        return None

    def _is_counted(self, scope: Scope) -> bool:
        """A page loads its scripts and pictures all at once, so those never are."""
        path: str = scope["path"]
        if self.settings.public_url and (path.startswith("/api/") or path.endswith("/rulebook")):
            return True
        return scope.get("method", "GET") not in ("GET", "HEAD") or path.endswith("/frame")
