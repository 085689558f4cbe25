"""Checks read evidence and propose findings. They do not see each other, and every file here is found by itself."""
