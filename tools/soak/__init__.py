"""The real bot, through discord.py's real HTTP client and gateway, against a stand-in for Discord on loopback."""
