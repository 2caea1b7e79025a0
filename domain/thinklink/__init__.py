"""ThinkLink: guess what the crowd said, in any words."""
