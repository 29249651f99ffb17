"""Finds template rules, the kind that a person would write."""
