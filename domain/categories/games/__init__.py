"""A module for each game: its rules, its settings and its entries in the catalog."""
