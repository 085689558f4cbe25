"""Rewrites of whole sentences: the user's own language model proposes, and our guard and scores decide."""
