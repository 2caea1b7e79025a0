"""The GraphQL API. Resolvers translate; the rules are all in `domain`."""
