"""Ten games in which a model judges whether words fit a category."""
