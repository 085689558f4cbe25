"""A command does not pay for the imports of another."""

import subprocess
import sys


def test_reading_the_arguments_does_not_import_rephrasing():
    program = (
        "import sys; from teachbs_lsp.cli.main import build_parser; build_parser(); "
        "print('teachbs_lsp.rephrase' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
