"""Two rounds on one snapshot and one clock."""
