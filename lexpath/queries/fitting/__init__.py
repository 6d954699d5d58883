"""Fitting a measure to rated pairs."""
