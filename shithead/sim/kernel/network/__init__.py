"""The value network: where a move leads, that position as inputs, and its score. All of it is in integers."""
