"""Party rounds: a room full of players on one prompt at a time, for points."""
