"""A slow, plain second implementation of the game. It shares no code with the package, so that it can check it."""
