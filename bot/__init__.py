"""The Discord bot and the command line: everything that touches the outside world."""
