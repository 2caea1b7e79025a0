"""The games and what they share: a package a feature, with its rules, tables and commands."""
