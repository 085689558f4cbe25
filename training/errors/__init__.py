"""Generators of made-up errors."""
