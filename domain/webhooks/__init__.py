"""Telling an operator's backend what happens, as Standard Webhooks."""
