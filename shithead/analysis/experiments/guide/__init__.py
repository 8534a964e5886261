"""The whole study for one table."""
