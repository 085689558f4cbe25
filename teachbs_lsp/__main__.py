import sys

from teachbs_lsp.cli.main import main

sys.exit(main())
