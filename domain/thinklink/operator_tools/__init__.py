"""What operators do to a corpus that is in play."""
