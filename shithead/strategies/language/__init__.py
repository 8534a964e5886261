"""Conditions and clauses: read, written out, and lowered to a plan for the kernel."""
