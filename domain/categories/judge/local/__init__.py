"""The judge that needs no set-up."""
