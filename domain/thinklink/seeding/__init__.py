"""The corpus to and from CSV files."""
