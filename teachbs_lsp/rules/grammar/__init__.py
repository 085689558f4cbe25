"""The checks that read the tagger: its edits, word choice, fragments and run-ons."""
