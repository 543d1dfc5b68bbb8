"""Where ships are."""
