"""From a text to its findings, redoing only what changed."""
