"""Fitting a measure to rated pairs."""

from lexpath.queries.fitting.report import Fit, fit

__all__ = ["Fit", "fit"]
