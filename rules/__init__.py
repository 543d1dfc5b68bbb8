"""The games themselves. Nothing here knows of Discord, a database, the clock or global randomness."""
