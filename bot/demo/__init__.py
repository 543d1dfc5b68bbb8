"""The real bot on a simulated Discord, and a page that shows it in a browser."""
