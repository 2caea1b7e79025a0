"""Measurements. Each prints its figures; docs/fairness.md and docs/performance.md hold them."""
