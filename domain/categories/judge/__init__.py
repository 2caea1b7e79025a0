"""Whether words fit a category, and whether the category is a fair one."""
