"""The model behind the local judge."""
