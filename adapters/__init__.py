"""The outside world, with no knowledge of any game."""
