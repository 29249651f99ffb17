"""The notation: a program as text that a person can read, type and correct."""
