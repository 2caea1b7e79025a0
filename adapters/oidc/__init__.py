"""OpenID Connect: the issuers that the operator lists, their keys, and their ID tokens."""
