"""The address of a server on this machine."""

from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit


class Loopback(NamedTuple):
    hosts: tuple[str, ...]  # Numeric, to be tried in turn.
    port: int
    path: str


def loopback(url: str) -> Loopback | None:
    """None for any other address. No name is ever looked up, since a resolver could lead anywhere."""
    if not (url.isascii() and url.isprintable()) or any(mark in url for mark in " @?#%\\"):
        return None
    try:
        parts = urlsplit(url)
        hosts = ("127.0.0.1", "::1") if parts.hostname == "localhost" else (parts.hostname or "",)
        if parts.scheme == "http" and parts.port != 0 and ip_address(hosts[0]).is_loopback:
            return Loopback(hosts, parts.port or 80, parts.path.rstrip("/") or "/v1")
    except ValueError:
        pass
    return None
