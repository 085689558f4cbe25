"""Missing, stray and misplaced marks that no pattern can describe."""
