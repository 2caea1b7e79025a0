"""Coins: whole numbers that move only through the ledger."""
