"""Who is asking. Only the hash of a token is ever stored."""

import hashlib
import re
import secrets
from typing import NamedTuple

from kibitz.engine.base.errors import BadInput


class Forbidden(BadInput):
    """The asker lacks the token for this."""


class Missing(BadInput):
    """There is no such table, game or picture."""


def is_token(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9_-]{32,64}", text) is not None


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Visitor(NamedTuple):
    """The host also holds whatever was opened from the command line."""

    holder: str
    holders: frozenset[str]
    is_host: bool

    def require_host(self) -> None:
        if not self.is_host:
            raise Forbidden("That is for the host. Open the link that `kibitz serve` printed.")


def identify(token: str, key: str, host_key: str) -> Visitor:
    if not is_token(token):
        raise Forbidden("This browser has no token yet. Reload the page.")
    is_host = is_token(key) and secrets.compare_digest(key, host_key)
    holders = {hashed(token), *([hashed(host_key)] if is_host else [])}
    return Visitor(hashed(token), frozenset(holders), is_host)
