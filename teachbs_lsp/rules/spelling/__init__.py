"""Spelling: slips that are certain from their form, and strange words that a judge weighs."""
