"""Measuring how fairly guesses are judged, on answers that people gave."""
