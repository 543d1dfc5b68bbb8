"""The map of a war."""
