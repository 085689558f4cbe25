"""Missing capitals that no pattern can describe."""
