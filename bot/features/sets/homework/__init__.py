"""/homework: a coach makes a set with buttons in private, sees it with its solutions, and then posts it."""
