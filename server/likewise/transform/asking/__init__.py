"""A second opinion from the user's own language model. Nothing here opens a connection."""
