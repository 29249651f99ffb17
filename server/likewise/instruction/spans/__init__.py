"""From noun phrases and predicates to patterns and conditions that fit the text."""
