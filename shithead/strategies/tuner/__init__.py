"""The strategies that a search can reach, and the parts that it can vary or drop."""
