"""Senses in context: which synset each word of a text means."""
