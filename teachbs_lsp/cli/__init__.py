"""The `teachbs` command: a file per command and per report format."""
