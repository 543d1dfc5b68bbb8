"""A season on a map: factions, money, secret orders, and the battles that they lead to."""
