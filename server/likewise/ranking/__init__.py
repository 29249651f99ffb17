"""From candidates to probabilities and doubts."""
