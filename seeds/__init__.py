"""Model-written prompts and answers, and words newer than the dictionaries."""
