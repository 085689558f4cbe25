"""Fixed expressions gone wrong. docs/phrases.md describes the notation of the entries."""
