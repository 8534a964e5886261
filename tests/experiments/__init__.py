"""The experiments, their statistics and the result store."""
