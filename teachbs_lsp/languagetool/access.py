"""Who may use the server: this machine's programs and browser extensions, but no web page."""

import errno
import os
import re
import socket
from collections.abc import Mapping
from http import HTTPStatus

from teachbs_lsp.core.errors import TeachBSError
from teachbs_lsp.languagetool.limits import Refusal

_OWN_HOST = re.compile(r"(?:localhost\.?|127\.0\.0\.1|\[::1\])(?::\d+)?", re.IGNORECASE)
# No page can have these schemes. "null" is missing on purpose: any site gets it from a sandboxed frame.
_PROGRAM = re.compile(
    r"(?:(?:chrome|moz|safari-web|ms-browser)-extension|app|tauri|vscode-file)://[\w.@{}-]+", re.ASCII
)
_BUSY = "is already in use, perhaps by LanguageTool or another `teachbs serve`"


def listen(port: int) -> list[socket.socket]:
    """On both of localhost's addresses, or else another program could take one, and get the writer's text."""
    sockets: list[socket.socket] = []
    for host, family in (("127.0.0.1", socket.AF_INET), ("::1", socket.AF_INET6)):
        try:
            sockets.append(socket.create_server((host, port), family=family))
            port = sockets[0].getsockname()[1]
        except OSError as error:
            is_busy = error.errno == errno.EADDRINUSE
            if sockets and not is_busy:  # The machine has no IPv6.
                break
            for each in sockets:
                each.close()
            problem = _BUSY if is_busy else f"cannot be used ({os.strerror(error.errno or 0)})"
            raise TeachBSError(f"port {port} {problem}; --port chooses another") from error
    return sockets


def admit(headers: Mapping[str, str]) -> None:
    """A site whose name is made to point at this machine gives itself away by `Host`, and any other by the rest."""
    if not _OWN_HOST.fullmatch(headers.get("host", "localhost")):
        raise Refusal("this server answers only as localhost, 127.0.0.1 or [::1]", HTTPStatus.FORBIDDEN)
    if "origin" in headers:
        is_a_page = not _PROGRAM.fullmatch(headers["origin"])
    else:  # A page's image, script or link sends none.
        is_a_page = headers.get("sec-fetch-site", "none") != "none" or headers.get("referer", "").startswith("http")
    if is_a_page:
        raise Refusal("web pages may not use this server; browser extensions and programs may", HTTPStatus.FORBIDDEN)
