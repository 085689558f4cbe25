"""The word tables and the spelling model."""
