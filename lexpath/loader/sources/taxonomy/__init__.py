"""A user's taxonomy: read from SKOS, OBO or a table, checked, and tied to a network's words."""
