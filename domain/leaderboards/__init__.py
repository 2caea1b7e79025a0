"""Scores by board and period, for any game."""
