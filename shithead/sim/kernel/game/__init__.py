"""The rules as a state machine. Nothing here knows of a strategy."""
