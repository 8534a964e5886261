"""The public functions: one for each command, with the same words for its arguments."""
