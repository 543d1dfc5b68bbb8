"""Fits the prices of ships to simulated battles, and measures how fair they are: `make prices`."""
