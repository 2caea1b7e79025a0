"""What every feature's resolvers share."""
