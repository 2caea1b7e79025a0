"""Games in progress, with their seats, deadlines and versions."""
