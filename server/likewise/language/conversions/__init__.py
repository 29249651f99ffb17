"""Conversions: the edits of a captured span that a regex cannot do."""
