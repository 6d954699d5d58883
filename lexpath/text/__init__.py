"""The one reader of typed words and texts."""
