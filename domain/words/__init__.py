"""Players' text: its shape, its spelling, its meaning and its manners."""
