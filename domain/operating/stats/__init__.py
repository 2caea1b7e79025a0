"""Totals that jobs keep up, so that reading them costs the same at any size."""
