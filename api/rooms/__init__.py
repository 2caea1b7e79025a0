"""What the games that are played in rooms share."""
