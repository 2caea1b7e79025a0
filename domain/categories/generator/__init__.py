"""Coalition boards that one chat model writes, and that rules and another model check."""
