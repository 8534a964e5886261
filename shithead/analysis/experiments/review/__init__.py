"""Where was the game lost?"""
