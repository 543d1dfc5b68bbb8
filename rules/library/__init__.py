"""Designs and scenarios: the stock ones, and the files that users write."""
