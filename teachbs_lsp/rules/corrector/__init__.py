"""Turns the tagger's opinion into corrections, and names the rule that each follows."""
