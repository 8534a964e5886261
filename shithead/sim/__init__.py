"""The game itself: cards, rules, records, and the runner that plays them in bulk."""
