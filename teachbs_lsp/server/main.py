"""The `teachbs-lsp` command."""

import argparse
import asyncio
import logging
import os
import sys

from teachbs_lsp import __version__


def main() -> None:
    parser = argparse.ArgumentParser(prog="teachbs-lsp", description="The TeachBS language server, over stdio.")
    parser.add_argument("--stdio", action="store_true", help="the only transport; accepted because editors pass it")
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version=f"teachbs-lsp {__version__}")
    parser.parse_args()

    # One stray line on standard output makes an editor stop the server, so only the protocol gets the real one.
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    logging.basicConfig(level=logging.INFO, format="teachbs: %(message)s")
    logging.getLogger("pygls").setLevel(logging.CRITICAL + 1)  # Its messages quote the writer's text.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy multiplies no matrices here.
    sys.setswitchinterval(0.001)  # The loop must not wait long for the worker to give up the interpreter.

    from teachbs_lsp.server.handlers import serve

    status = 1
    try:
        status = asyncio.run(serve(os.fdopen(os.dup(0), "rb"), output))
    except KeyboardInterrupt:
        pass
    except Exception:
        logging.exception("stopped")
    # Threads may be blocked on input or inside the model. The converter ends when our end of its pipe closes.
    os._exit(status)
