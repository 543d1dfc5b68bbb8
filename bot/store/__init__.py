"""Tables and queries. Rows hold JSON that the services read; no game logic lives here."""
