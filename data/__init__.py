"""Stock designs and scenarios, as TOML files in one folder a system."""
