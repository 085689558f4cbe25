"""Settings, dictionaries, dismissed findings, house style and caches."""
