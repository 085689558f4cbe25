"""The most that the server takes on, and how it says no. docs/serve.md states each limit."""

from http import HTTPStatus

from teachbs_lsp.core.errors import TeachBSError

MAX_BODY_BYTES = 2_000_000
MAX_TEXT_CHARACTERS = 100_000
MAX_CONNECTIONS = 128
MAX_WAITING_REQUESTS = 64
MAX_WAITING_CHARACTERS = 500_000
TRANSFER_SECONDS = 10  # To send a request, and again to read its reply.


class Refusal(TeachBSError):
    """The message goes to the client."""

    def __init__(self, message: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(message)
        self.status = status
