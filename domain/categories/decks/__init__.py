"""Categories and words that are known to fit: what boards are dealt from."""
