"""Sync Think: players converge on one word."""
