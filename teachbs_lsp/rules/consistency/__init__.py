"""One word written in two ways in a document."""
