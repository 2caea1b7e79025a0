"""The rules: each game is a value, and what moves and time do to it."""
