"""From a text to sentences, formulas and trees. Nothing here knows a value."""
