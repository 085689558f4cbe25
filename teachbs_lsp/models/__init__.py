"""Language models: download, conversion and inference. Nothing here knows documents or findings."""
