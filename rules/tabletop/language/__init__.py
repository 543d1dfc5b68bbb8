"""The order language: the grammar and words that all systems share, to which each adds its own."""
