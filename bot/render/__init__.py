"""Views in, embeds and pictures out."""
