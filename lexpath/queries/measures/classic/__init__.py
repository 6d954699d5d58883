"""The measures that NLTK has."""
