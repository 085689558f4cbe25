"""Facts about English words, shared by the checks and by training."""
