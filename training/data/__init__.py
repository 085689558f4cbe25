"""Readers of essays, revisions and prose, and the labels that their corrections give."""
