"""Named sets of prompts."""
