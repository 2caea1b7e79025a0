"""Players, accounts and blocks."""
