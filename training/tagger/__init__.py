"""The tagger: its network, its batches and its fitting."""
