"""The daily prompt: one free round a UTC day, on the same prompt for everyone."""
