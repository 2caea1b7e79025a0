"""The one runner: storage, locks, clocks and leaderboards for every game."""
