"""From a unit's one source to its solution notebook and its student notebook."""
