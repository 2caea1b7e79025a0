"""Sync Think."""
