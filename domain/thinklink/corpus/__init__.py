"""Prompts, the crowd's answers to them, and the ideas that those answers form."""
