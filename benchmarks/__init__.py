"""Timings and accuracy. Run `python -m benchmarks --help`."""
