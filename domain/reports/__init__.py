"""What players say is wrong: a verdict in any game, or a name."""
