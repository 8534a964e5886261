"""Solving an ending: two players, no stock, and both hands known to both. Only the flips are left to chance."""
