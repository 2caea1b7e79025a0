"""Places where players gather by a code, for any game."""
