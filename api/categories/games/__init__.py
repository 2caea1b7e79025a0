"""A module for each game: its type, inputs and mutations."""
