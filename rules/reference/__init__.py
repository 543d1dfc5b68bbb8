"""Rules on demand, away from any battle: procedures to resolve, and rulebooks to read."""
