"""The whole study for one table."""

from .guide import Guide as Guide
