"""The Discord shell. Each command and control parses, calls one service, and returns a message."""
