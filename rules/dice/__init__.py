"""Dice notation, and the sources that dice are drawn from."""
