"""Fitting a measure to rated pairs."""

from lexpath.queries.tasks.fitting.fit_ratings import Fit, fit, name_for

__all__ = ["Fit", "fit", "name_for"]
