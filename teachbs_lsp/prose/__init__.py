"""Source text to sentences and words, each with its way back to source offsets."""
