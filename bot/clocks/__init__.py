"""Time zones and dates, as people type them."""
