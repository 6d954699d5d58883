"""Fitting a measure to rated pairs."""

from lexpath.queries.tasks.fitting.report import Fit, fit

__all__ = ["Fit", "fit"]
