"""Missing, stray and misplaced marks. Only what is certain: the tagger proposes the rest."""
