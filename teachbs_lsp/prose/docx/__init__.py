"""Word files: their text as paragraphs of runs, the prose in that, and tracked changes and comments."""
