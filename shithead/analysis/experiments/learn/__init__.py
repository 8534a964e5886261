"""Fitting the network to one table."""
