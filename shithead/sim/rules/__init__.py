"""A rule set: its settings and powers, and how it is read, explained and encoded."""
