"""One player, one prompt, one snapshot."""
