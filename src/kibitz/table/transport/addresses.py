"""The addresses by which guests reach this computer."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network

import ifaddr
from pydantic import HttpUrl, ValidationError

from kibitz.engine.base.errors import BadInput

LOOPBACK = "127.0.0.1"

# The adapters of virtual machines, containers and VPNs: first by their names on Linux and macOS,
# and then by the descriptions that Windows gives.
_VIRTUAL = re.compile(
    r"^(vboxnet|vmnet|vmenet|vnic|virbr|docker|br-[0-9a-f]{12}|veth|lx[cd]br|incusbr|podman|cni"
    r"|bridge1\d\d|u?tun|tap|wg|zt|feth|ppp|ipsec|ham\d)"
    r"|virtual|vmware|hyper-v|tailscale|zerotier|wireguard|wintun|hamachi|vpn|tunnel|loopback",
    re.IGNORECASE,
)
_VIRTUALBOX, _TAILSCALE = IPv4Network("192.168.56.0/24"), IPv4Network("100.64.0.0/10")


def network_address() -> str:
    """The one on a home or school network, or loopback if there is none."""
    found = [
        IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        if not _VIRTUAL.search(adapter.nice_name)
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return str(min(usable, key=_doubts_about, default=LOOPBACK))


def _doubts_about(ip: IPv4Address) -> tuple[bool, ...]:
    """A network's first address is its router's, so a computer that has it made that network."""
    is_made_here = ip in _VIRTUALBOX or ip in _TAILSCALE or ip.packed[-1] == 1
    return is_made_here, not str(ip).startswith("192.168."), str(ip).startswith("172.")


def checked_address(address: str) -> str:
    """The server listens on IPv4 only."""
    with suppress(ValidationError):
        host = HttpUrl(f"http://{address}").host
        if host and host != "0.0.0.0" and not re.search(r"[:/@?#\\\s]", address):
            return host
    raise BadInput(
        f"--address takes a name or an IPv4 address with no port, such as 192.168.1.20, "
        f"not {address!r}."
    )


def checked_public_url(text: str) -> str:
    """As a browser writes its origin."""
    with suppress(ValidationError):
        url = HttpUrl(text)
        origin = f"https://{url.host}" + ("" if url.port == 443 else f":{url.port}")
        if str(url) == f"{origin}/":
            return origin
    raise BadInput(
        f"--public-url takes an HTTPS address with no path, such as https://games.example.org, "
        f"not {text!r}."
    )
