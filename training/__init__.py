"""Rebuilds the weights in `teachbs_lsp/data`. Run `python -m training --help`."""
