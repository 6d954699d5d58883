"""Measures of words whose parameters are fitted to people's ratings."""
