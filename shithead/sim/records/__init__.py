"""Games as people write them down: moves, positions and records."""
