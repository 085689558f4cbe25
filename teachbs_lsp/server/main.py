"""The `teachbs-lsp` command."""

import argparse
import asyncio
import gc
import logging
import os
import sys
from typing import BinaryIO

from teachbs_lsp import __version__
from teachbs_lsp.core.errors import missing_runtime


def _take_streams() -> tuple[BinaryIO, BinaryIO]:
    """Give the protocol standard input and output, and leave nobody else a way to them.

    One stray line of output makes an editor stop the server. On Windows, importing numpy stalls while another thread
    is blocked reading descriptor 0.
    """
    while (null := os.open(os.devnull, os.O_RDWR)) <= 2:  # Stands in for each standard stream that is closed.
        os.set_inheritable(null, True)
    source, output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(null, 0)
    os.dup2(2, 1)
    os.close(null)
    return source, output


def main() -> None:
    parser = argparse.ArgumentParser(prog="teachbs-lsp", description="The TeachBS language server, over stdio.")
    parser.add_argument("--stdio", action="store_true", help="the only transport; accepted because editors pass it")
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version=f"teachbs-lsp {__version__}")
    parser.parse_args()

    source, output = _take_streams()
    logging.basicConfig(level=logging.INFO, format="teachbs: %(message)s")
    logging.getLogger("pygls").setLevel(logging.CRITICAL + 1)  # Its messages quote the writer's text.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy multiplies no matrices here.
    gc.set_threshold(700, 10, 100)  # Fewer searches of all memory for cycles: they hold up the start, and keystrokes.
    sys.setswitchinterval(0.001)  # The loop must not wait long for the worker to give up the interpreter.

    status = 1
    try:
        from teachbs_lsp.server.handlers import serve

        status = asyncio.run(serve(source, output))
    except KeyboardInterrupt:
        pass
    except Exception as error:
        logging.exception(missing_runtime(error) or "stopped")
    # Threads may be blocked on input or inside the model. The converter ends when our end of its pipe closes.
    os._exit(status)
