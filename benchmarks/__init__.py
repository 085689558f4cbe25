"""Accuracy and speed measurements. Run `python -m benchmarks.accuracy` or `python -m benchmarks.speed`."""
