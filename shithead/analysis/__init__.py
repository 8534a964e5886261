"""Experiments, their estimates, and the store that keeps them."""
