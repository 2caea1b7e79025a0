"""What the players of one day share."""
