"""Prompts, rounds and challenges."""
