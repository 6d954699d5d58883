"""Texts compared word by word: the workings of `align` and `align-neural`."""
