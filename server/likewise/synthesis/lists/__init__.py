"""Searches over lists, whose members may be lines or the fields, words and matches of one line."""
