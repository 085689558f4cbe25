"""Reads the parameters of our own methods and commands, which lsprotocol does not check."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from teachbs_lsp.server.document import Document
from teachbs_lsp.server.session import Session


def field(params: Any, name: str, kind: type) -> Any:
    value = params.get(name) if isinstance(params, dict) else None
    if type(value) is not kind:
        raise JsonRpcInvalidParams(f"{name!r} is missing, or is not of type {kind.__name__}")
    return value


def named_document(session: Session, params: Any) -> Document | None:
    return session.documents.get(field(params, "uri", str))


def named_offset(document: Document, params: Any, name: str) -> int:
    position = field(params, name, dict)
    line, character = (min(max(field(position, part, int), 0), 2**31 - 1) for part in ("line", "character"))
    return document.offset(types.Position(line, character))


def named_range(document: Document, params: Any) -> tuple[int, int]:
    start, end = (named_offset(document, field(params, "range", dict), name) for name in ("start", "end"))
    return min(start, end), max(start, end)
