"""Conditions and clauses: their words, how they are read and written, and the tests that they come to."""
