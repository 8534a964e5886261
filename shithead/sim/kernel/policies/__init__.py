"""How a strategy turns what it may see into a decision."""
