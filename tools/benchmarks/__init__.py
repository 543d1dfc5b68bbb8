"""Timings, reported as ratios taken in one run."""
