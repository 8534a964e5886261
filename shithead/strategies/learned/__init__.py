"""Learned players: their weights, those weights under a rule set, and how they are trained."""
