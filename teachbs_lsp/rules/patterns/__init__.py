"""Faults of a fixed shape. The entries are in data/patterns/, and docs/phrases.md describes their notation."""
