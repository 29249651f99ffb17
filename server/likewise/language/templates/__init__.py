"""Rules as a person writes them: text with holes, and what takes its place."""
