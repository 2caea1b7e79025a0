"""Plays every game while things break, and then checks that nothing was lost."""
