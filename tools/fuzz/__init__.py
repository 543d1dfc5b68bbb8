"""Hostile input for every parser. The tests draw it from Hypothesis, and `python -m tools.fuzz` from atheris."""
