"""Words, noun phrases and predicates: from tokens to what they mean."""
