"""The category games and their judge."""
