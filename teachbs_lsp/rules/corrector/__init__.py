"""Turns the tagger's opinion into corrections."""
