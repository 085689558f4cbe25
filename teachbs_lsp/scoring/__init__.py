"""The numbers, as pure functions."""
