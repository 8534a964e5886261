"""Playing one decision at a time."""
