"""The operator schema. No player's token opens any of it."""
